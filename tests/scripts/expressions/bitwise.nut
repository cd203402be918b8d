from "../fixtures/errors.nut" import thrown

local six = 6, minus = -8, half = 0.5
println(six & 3, six | 3, six ^ 3, ~six) // expect: 2 7 5 -7
println(six << 2, minus >> 1, minus >>> 60) // expect: 24 -4 15
println(six << 64, minus >> 64, minus >>> 64) // expect: 0 -1 0
println(six << -1, six >> -1, minus << -64, minus >> -64) // expect: 3 12 -1 -1
println(thrown(@() six & half)) // expect: bitwise op between 'integer' and 'float'
println(thrown(@() ~half)) // expect: attempt to perform a bitwise op on a float
