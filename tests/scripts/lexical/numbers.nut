from "../fixtures/errors.nut" import rejection

println(0, 42, 1_000_000, 9223372036854775807) // expect: 0 42 1000000 9223372036854775807
println(0xff, 0XAb, 0xdead_beef, 0xFFFFFFFFFFFFFFFF) // expect: 255 171 3735928559 -1
println('a', '\n', '\'', '\x41') // expect: 97 10 39 65
println(1.5, 1e3, 1.e2, 25E-1, 1_0.2_5, 1e+20) // expect: 1.5 1000 100 2.5 10.25 1e+20
println(type(1.), type(1e0), type('a')) // expect: float float integer
println(true, false, null) // expect: true false null
println(__LINE__, __FILE__.endswith("numbers.nut")) // expect: 9 true
println(rejection("return 017"))
// expect: ERROR: leading 0 is not allowed, octal numbers are not supported
println(rejection("return 0b11")) // expect: ERROR: malformed number
println(rejection("return 0x")) // expect: ERROR: expected hex digits after '0x'
println(rejection("return 0x1_0000_0000_0000_0000"))
// expect: ERROR: too many digits for a hex number
println(rejection("return 1e")) // expect: ERROR: exponent expected
println(rejection("return 1e999")) // expect: ERROR: float constant overflow
println(rejection("return 1.2.3")) // expect: ERROR: malformed number
println(rejection("return 9223372036854775808")) // expect: ERROR: integer constant overflow
println(rejection("return ''")) // expect: ERROR: empty constant
println(rejection("return 'ab'")) // expect: ERROR: constant too long
