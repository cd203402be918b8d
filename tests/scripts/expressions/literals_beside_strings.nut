from "../fixtures/errors.nut" import thrown

// An integer literal behaves as a variable of the same value does.
local text = "a"
println(1 + text) // expect: 1a
println(thrown(@() text - 1)) // expect: arith op - between 'string' and 'integer'
