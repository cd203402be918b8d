from "../fixtures/errors.nut" import thrown

// Beside a number, null counts as zero.
local none = null, five = 5
println(none + five, none - 1, five * none, 2.5 - none, five | none) // expect: 5 -1 0 2.5 5
println(thrown(@() five / none)) // expect: integer division by zero
println(thrown(@() none + none)) // expect: arith op + between 'null' and 'null'
println(thrown(@() -none)) // expect: attempt to negate a null
println(none == 0, none < 0, none <=> five) // expect: false true -1
