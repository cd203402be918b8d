from "../fixtures/errors.nut" import thrown

class Echo {
  function _add(other) { return $"add {other}" }
  function _sub(other) { return $"sub {other}" }
  function _mul(other) { return $"mul {other}" }
  function _div(other) { return $"div {other}" }
  function _modulo(other) { return $"modulo {other}" }
  function _unm() { return "negated" }
}
class Child(Echo) {}
local echo = Child(), two = 2
println(echo + two, echo - two, echo * two, echo / 0, echo % 0.5, -echo)
// expect: add 2 sub 2 mul 2 div 0 modulo 0.5 negated
println(thrown(@() two * echo)) // expect: arith op * between 'integer' and 'instance'
println(thrown(@() two + echo)) // expect: arith op + between 'integer' and 'instance'
echo -= 1
println(echo) // expect: sub 1
