from "../fixtures/errors.nut" import thrown

::score <- 1
::score += 2
println(::score, getroottable().score) // expect: 3 3
println(thrown(@() ::absent)) // expect: the index 'absent' (type='string') does not exist

function whose() { return this.name }
let owner = { name = "owner", whose, function indirectly() { return whose() } }
println(owner.whose(), owner.indirectly(), whose.call({ name = "given" }))
// expect: owner owner given
let other = { name = "bound" }
owner.bound <- whose.bindenv(other)
println(owner.bound()) // expect: bound
