from "../fixtures/errors.nut" import thrown

function drive(body) {
  let thread = newthread(body), seen = [thread.call()]
  while (thread.getstatus() == "suspended")
    seen.append(thread.wakeup(seen.len() * 10))
  return " ".join(seen)
}

class Slow {
  answer = null
  constructor() { this.answer = suspend("constructing") }
  function _add(_other) { return suspend("adding") }
}
function asking() { yield suspend("generating"); yield 1 }

println(drive(@() Slow().answer)) // expect: constructing 10
println(drive(function() { local sum = 0; foreach (n in asking()) sum += n; return sum }))
// expect: generating 11
println(drive(@() drive(@() suspend("inner")) + "/" + suspend("outer")))
// expect: outer inner 10/10
println(drive(function() { try { throw suspend("trying") } catch (error) { return error + 1 } }))
// expect: trying 11
println(thrown(@() drive(@() Slow() + 1)))
// expect: cannot suspend through native calls/metamethods
println(thrown(@() drive(@() [1].each(@(n) suspend(n)))))
// expect: cannot suspend through native calls/metamethods

// A closure shares a variable with a suspended thread.
let counter = newthread(function() { local n = 5; suspend(@() n++); return n })
let bump = counter.call()
println(bump(), bump(), counter.wakeup()) // expect: 5 6 7
