from "../fixtures/errors.nut" import thrown

class Used {}
class Inherited {}
Used.early <- 1
let instance = Used()
class _Derived(Inherited) {}
println(instance.early, thrown(function() { Used.late <- 2 }))
// expect: 1 trying to modify a class that has already been instantiated, inherited or is locked manually
println(thrown(function() { Inherited.late <- 2 }) != "no error") // expect: true

// Methods can still be added.
Used.method <- @() this.early + 1
println(instance.method()) // expect: 2
