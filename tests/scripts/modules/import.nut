import "math"
import "fixtures/shapes.nut" as shapes
import "fixtures/answer.nut" as answer
from "fixtures/shapes.nut" import Square, SIDES as sides
from "fixtures/tools.nut" import *
from "string" import format, strip as trim

// expect: loading shapes
println(math.abs(-1), answer) // expect: 1 42
println(Square(3).area(), sides, shapes.unit() instanceof Square) // expect: 9 4 true
println(twice(LIMIT), format("%02d", 7), trim(" x ")) // expect: 6 07 x

// Imported names are constants.
const PERIMETER = sides * 5
println(PERIMETER) // expect: 20
