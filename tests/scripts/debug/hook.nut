let { setdebughook } = require("debug")

function countDown(n) {
  while (n > 0) n--
  return n
}
let events = []
setdebughook(function(event, _source, line, name) {
  if (name == "countDown") events.append($"{event.tochar()}{line}")
})
newthread(function() { countDown(2); countDown(0) }).call()
setdebughook(null)
countDown(1)
println(" ".join(events)) // expect: c4 l4 l5 r5 c4 l4 l5 r5

// A hook may remove itself.
local calls = 0
setdebughook(function(...) { calls++; setdebughook(null) })
countDown(3)
println(calls) // expect: 1
