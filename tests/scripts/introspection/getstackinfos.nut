function inner(depth) {
  suspend(depth)
}
let worker = newthread(function outer(label) {
  inner(2)
  return label
})
println(worker.getstackinfos(0)) // expect: null
worker.call("job")
let top = worker.getstackinfos(0)
println(top.func, top.line, top.locals.depth) // expect: inner 2 2
let below = worker.getstackinfos(1)
println(below.func, below.line, below.locals.label) // expect: outer 5 job
println(worker.getstackinfos(2), worker.getstackinfos(-1)) // expect: null null

// A thread that is waiting for another one still has its frames.
local waiting = null
waiting = newthread(function caller() {
  newthread(@() println(waiting.getstackinfos(0).func, waiting.getstackinfos(1).func)).call() // expect: call caller
})
waiting.call()
