// Each conversion of `format`, with flags, width and precision.
from "../fixtures/show.nut" import show, fails
from "string" import format

let least = -9223372036854775807 - 1
println(format("plain, 100%%"), format("%s|%5s|%-5s|%.2s|", "a", "b", "c", "long")) // expect: plain, 100% a|    b|c    |lo|
println(format("%d|%i|%5d|%-5d|%05d|%+d|% d|%.3d|%.0d|", 1, -2, 3, 4, -5, 6, 7, 8, 0)) // expect: 1|-2|    3|4    |-0005|+6| 7|008||
println(format("%d %u %d %d", least, -1, 2.9, true)) // expect: -9223372036854775808 18446744073709551615 2 1
println(format("%o|%#o|%x|%#x|%X|%#08X|%#x|", 8, 8, 255, 255, 255, 255, 0)) // expect: 10|010|ff|0xff|FF|0X0000FF|0|
println(format("%o %x", -1, least), format("%c%c|%3c|", 'o', 'k', '!')) // expect: 1777777777777777777777 8000000000000000 ok|  !|
println(format("%f|%.2f|%8.3f|%-8.1f|%08.2f|%+.0f|%#.0f|", 1.5, 0.126, -2, 3.25, -1.5, 7.7, 3)) // expect: 1.500000|0.13|  -2.000|3.2     |-0001.50|+8|3.|
println(format("%.0f %.0f %.1f %.2f %.2f %.20f", 0.5, 1.5, 0.25, 2.675, 0.999, 0.1)) // expect: 0 2 0.2 2.67 1.00 0.10000000000000000555
println(format("%e|%.1E|%12.2e|%#.0e|", 12345.678, 0.00012, -1e100, 5)) // expect: 1.234568e+04|1.2E-04|  -1.00e+100|5.e+00|
println(format("%g|%g|%g|%g|%G|%.3g|%#g|%.0g|", 100000, 1e6, 0.0001, 0.00001, 1e-10, 1234.5, 1, 25)) // expect: 100000|1e+06|0.0001|1e-05|1E-10|1.23e+03|1.00000|2e+01|
println(format("%f|%05f|%+G|", "inf".tofloat(), "-inf".tofloat(), "nan".tofloat())) // expect: inf| -inf|+NAN|
println(format("%f", 1e300).len()) // expect: 308
println(format("%s", "a\0b").escape()) // expect: a\0b
fails(@() format("%d")) // expect: not enough parameters for the given format string
fails(@() format("%d", "1")) // expect: integer expected for the specified format
fails(@() format("%f", null)) // expect: float expected for the specified format
fails(@() format("%s", 1)) // expect: string expected for the specified format
fails(@() format("%y", 1)) // expect: invalid format
fails(@() format("%", 1)) // expect: invalid format
fails(@() format("%100d", 1)) // expect: width format too long
fails(@() format("%.100f", 1)) // expect: precision format too long
