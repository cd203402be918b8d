from "../fixtures/errors.nut" import thrown, rejection

local seven = 7, two = 2, zero = 0, largest = 9223372036854775807, text = "a"

println(seven + two, seven - two, seven * two, seven / two, seven % two) // expect: 9 5 14 3 1
println(-seven / two, -seven % two, seven % -two) // expect: -3 -1 1
println(seven / 2.0, 7.5 % two, seven + 0.5, type(two * 1.0)) // expect: 3.5 1.5 7.5 float
println(largest + 1, largest * two, -largest - two)
// expect: -9223372036854775808 -2 9223372036854775807
println(text + 1, 1.5 + text, text + null, true + text, seven + text)
// expect: a1 1.5a anull truea 7a
println(thrown(@() seven / zero)) // expect: integer division by zero
println(thrown(@() seven % zero)) // expect: integer modulo by zero
println(thrown(@() 1.5 / zero)) // expect: float division by zero
println(thrown(@() 1.5 % zero)) // expect: float modulo by zero
println(thrown(@() (-largest - 1) / -1), (-largest - 1) % -1) // expect: integer overflow 0
println(thrown(@() text * two)) // expect: arith op * between 'string' and 'integer'
println(thrown(@() [] + two)) // expect: arith op + between 'array' and 'integer'
println(thrown(@() true + two)) // expect: arith op + between 'bool' and 'integer'
println(thrown(@() -text)) // expect: attempt to negate a string
println(rejection("return 1 / 0")) // expect: ERROR: integer division by zero
