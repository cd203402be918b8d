from "../fixtures/errors.nut" import thrown

function steps(from) {
  yield from
  yield
  try { yield from + 1; throw "inside" } catch (error) { yield error }
  return "end"
}
let walk = steps(1)
println(type(walk), walk.getstatus()) // expect: generator suspended
println(resume walk, resume walk, resume walk, resume walk, resume walk, walk.getstatus())
// expect: 1 null 2 inside end dead
println(thrown(@() resume walk)) // expect: resuming dead generator
println(thrown(@() resume 1))
// expect: trying to resume a 'integer', only genenerator can be resumed

let failing = (function() { yield 1; throw "broken" })()
println(resume failing, thrown(@() resume failing)) // expect: 1 broken
