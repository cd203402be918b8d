// The methods of generators and threads.
#forbid-clone-operator
from "../fixtures/show.nut" import show, fails

local counter = null
counter = (function() { yield counter.getstatus() })()
show(counter.getstatus(), resume counter, resume counter, counter.getstatus()) // expect: 'suspended' 'running' null 'dead'
show(counter.$clone() == counter, counter.weakref().ref() == counter, counter.tostring().slice(0, 10)) // expect: true true '(generator'

local worker = null
worker = newthread(function(a, b) {
  let reply = suspend(a + b)
  try { suspend($"{reply} {worker.getstatus()}") } catch (error) { return $"caught {error}" }
})
show(worker.getstatus(), worker.call(1, 2), worker.getstatus()) // expect: 'idle' 3 'suspended'
show(worker.wakeup("still"), worker.wakeupthrow("it"), worker.getstatus()) // expect: 'still running' 'caught it' 'idle'
fails(@() worker.wakeup()) // expect: cannot wakeup a idle thread
fails(@() worker.wakeupthrow("it", false)) // expect: cannot wakeup a idle thread
show(worker.$clone() == worker, worker.weakref().ref() == worker, worker.tostring().slice(0, 7)) // expect: true true '(thread'

let fragile = newthread(@() suspend(1, 2))
show(fragile.call(), fragile.wakeup()) // expect: 2 null
fails(function() { fragile.call(); fragile.wakeupthrow("through") }) // expect: through
show(fragile.call(), fragile.wakeupthrow("dropped", false), fragile.getstatus()) // expect: 2 null 'idle'
