from "../fixtures/errors.nut" import thrown

let twice = newthread(@(n = 4) n * 2)
println(twice.call(), twice.call(5), twice.getstatus()) // expect: 8 10 idle
println(thrown(@() twice.wakeup())) // expect: cannot wakeup a idle thread
println(thrown(@() suspend(1))) // expect: cannot suspend the root vm
println(thrown(@() newthread(print))) // expect: newthread expects a non-native closure
println(newthread(@() this).call() == getroottable()) // expect: true

local nosy
nosy = newthread(@() $"{nosy.getstatus()}, {thrown(@() nosy.wakeup())}")
println(nosy.call()) // expect: running, cannot wakeup a running thread

// An error leaves a thread idle, and it can start again.
let fragile = newthread(function() { suspend("ready"); throw "broken" })
println(fragile.call(), thrown(@() fragile.wakeup()), fragile.getstatus(), fragile.call())
// expect: ready broken idle ready
println(thrown(@() fragile.wakeupthrow("from outside")), fragile.getstatus())
// expect: from outside idle
