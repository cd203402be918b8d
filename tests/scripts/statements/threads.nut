function ask(question) { return suspend(question) }
let worker = newthread(function(start) {
  let answer = ask(start + 1)
  try { ask(answer * 2) } catch (error) { return $"stopped by {error}" }
})
println(worker.getstatus(), worker.call(1), worker.getstatus()) // expect: idle 2 suspended
println(worker.wakeup(10), worker.wakeupthrow("the caller"), worker.getstatus())
// expect: 20 stopped by the caller idle
