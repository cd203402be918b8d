let { collectgarbage, resurrectunreachable, getbuildinfo } = require("debug")

function cycle() {
  let node = {}
  node.next <- node
  return node.weakref()
}
let weak = cycle()
let freed = collectgarbage()
println(type(freed), weak.ref()) // expect: integer null
println(resurrectunreachable()) // expect: null

let { version, charsize, intsize, floatsize, gc } = getbuildinfo()
println(version, charsize, intsize, floatsize, gc) // expect: 4.38.0 1 8 8 enabled
