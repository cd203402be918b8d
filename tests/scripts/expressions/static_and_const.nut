from "../fixtures/errors.nut" import thrown, rejection

local made = 0
function settings() { return static { number = ++made } }
println(settings().number, settings() == settings(), made) // expect: 1 true 1
println(thrown(function() { settings().number = 2 })) // expect: trying to modify immutable 'table'
let sizes = @() const [1, 2 + 3]
println(sizes()[1], sizes() == sizes(), sizes().is_frozen()) // expect: 5 true true
println(rejection("local n = 1; return const [n]"))
// expect: ERROR: Identifier 'n' is not a compile-time constant
