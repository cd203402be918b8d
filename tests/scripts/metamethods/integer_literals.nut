from "../fixtures/errors.nut" import thrown

// With an integer literal, `_add` alone is enough for either side and for subtraction.
class Adder { function _add(other) { return $"add {other}" } }
local adder = Adder(), one = 1
println(1 + adder, adder - 1) // expect: add 1 add -1
println(thrown(@() adder - one)) // expect: arith op - between 'instance' and 'integer'

class Both(Adder) { function _sub(other) { return $"sub {other}" } }
println(Both() - 1) // expect: sub 1
