// The functions on numbers.
import "math" as math
from "../fixtures/show.nut" import fails

println(math.sqrt(16), math.pow(2, 10), math.exp(1), math.log(10), math.log10(1000), math.log(0)) // expect: 4 1024 2.71828 2.30259 3 -inf
println(math.sin(1), math.cos(1), math.tan(1), math.atan(1), math.atan2(1, -1)) // expect: 0.841471 0.540302 1.55741 0.785398 2.35619
println(math.asin(0.5), math.acos(0.5), math.asin(2), math.acos(-2)) // expect: 0.523599 1.0472 1.5708 3.14159
println(math.floor(-1.5), math.ceil(-1.5), math.round(2.5), math.round(-2.5), type(math.floor(1))) // expect: -2 -1 3 -3 float
println(math.abs(-3), type(math.abs(-3)), math.abs(-3.5), type(math.fabs(-3))) // expect: 3 integer 3.5 float
println(math.min(2, 1), math.min(3, 2.5, 4), math.max(1, 2, 3), type(math.max(1, 1.0))) // expect: 1 2.5 3 integer
println(math.clamp(5, 0, 3), math.clamp(-1, 0.5, 3), math.clamp(2, 0, 3)) // expect: 3 0.5 2
let nan = "nan".tofloat()
println(math.min(nan, 1), math.min(1, nan), math.max(nan, 1), math.max(1, nan), math.clamp(nan, 0, 1)) // expect: nan 1 1 nan 1
println(math.abs(-9223372036854775807 - 1)) // expect: -9223372036854775808
fails(@() math.clamp(1, 2, 0)) // expect: Invalid clamp range: min>max
fails(@() math.min.call(null, 1, 2, "3")) // expect: parameter 3 of 'min' has an invalid type 'string' ; expected: 'integer|float'
fails(@() math.sqrt.call(null, "4")) // expect: parameter 1 of 'sqrt' has an invalid type 'string' ; expected: 'integer|float'
println(math.PI, math.FLT_MAX, math.FLT_MIN, math.RAND_MAX) // expect: 3.14159 3.40282e+38 1.17549e-38 2147483647
