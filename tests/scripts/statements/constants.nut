from "math" import max
from "../fixtures/errors.nut" import thrown, rejection, run

const SIDE = 3
const AREA = SIDE * SIDE + (SIDE > 2 ? 1 : 0)
const LIMITS = { sizes = [1, AREA], name = "a" + "b" }
const function [pure] cube(n) { return n * n * n }
const LARGEST = max(cube(SIDE), LIMITS.sizes[1])
println(AREA, LIMITS.name, LARGEST, cube(2)) // expect: 10 ab 27 8
println(thrown(function() { LIMITS.sizes.append(1) })) // expect: Cannot modify immutable object

enum Colour { RED, GREEN, NAMED = "name", HALF = 0.5, BLUE }
println(Colour.RED, Colour.GREEN, Colour.NAMED, Colour.HALF, Colour.BLUE) // expect: 0 1 name 0.5 2

global const SHARED = 12
global enum Mode { FAST = -1 }
println(run("return SHARED + Mode.FAST"), getconsttable().SHARED) // expect: 11 12
println(rejection("return SIDE")) // expect: ERROR: Unknown variable [SIDE]
println(rejection("return Mode.SLOW")) // expect: ERROR: Field 'SLOW' not found in constant object
println(rejection("const A = 1; A = 2")) // expect: ERROR: can't assign to expression
println(rejection("const A = 1; const A = 2"))
// expect: ERROR: Constant name 'A' conflicts with existing constant/enum/import
println(rejection("local n = 1; const A = n"))
// expect: ERROR: Identifier 'n' is not a compile-time constant
println(rejection("const A = print(1)"))
// expect: ERROR: Only calls to pure functions are allowed in constant expressions
println(rejection("local n = 1; const function f() { return n }"))
// expect: ERROR: const function cannot have outer variables
