// Conversions between numbers, booleans and strings.
#forbid-clone-operator
from "../fixtures/show.nut" import show, fails

show((2.9).tointeger(), (-2.9).tointeger(), (7).tointeger(), true.tointeger(), false.tofloat()) // expect: 2 -2 7 1 0
show(type((7).tofloat()), (65).tochar(), (66.5).tochar(), (256 + 67).tochar(), true.tochar().len()) // expect: 'float' 'A' 'B' 'C' 1
show((7).tostring(), (0.1).tostring(), true.tostring(), (7).$clone(), (7).weakref()) // expect: '7' '0.1' 'true' 7 7
show((1e6).tostring(), (123456.0).tostring(), (1234567.0).tostring(), (999999.5).tostring()) // expect: '1e+06' '123456' '1.23457e+06' '1e+06'
show((0.0001).tostring(), (0.00001).tostring(), (100000.5).tostring(), (-1.5e300).tostring()) // expect: '0.0001' '1e-05' '100000' '-1.5e+300'
show((0.1234565).tostring(), (2.5e-324).tostring(), (-0.0).tostring(), (9.9999996).tostring()) // expect: '0.123456' '4.94066e-324' '-0' '10'
show("42".tointeger(), " -42px".tointeger(), "+7".tointeger(), "2.9".tointeger(), "1e3".tointeger()) // expect: 42 -42 7 2 1000
show("ff".tointeger(16), "0x1e".tointeger(16), "101".tointeger(2), "z".tointeger(36)) // expect: 255 30 5 35
show("017".tointeger(0), "0x10".tointeger(0), "0x".tointeger(16), "12 eggs".tointeger()) // expect: 15 16 0 12
show("99999999999999999999".tointeger(), "-99999999999999999999".tointeger()) // expect: 9223372036854775807 -9223372036854775808
fails(@() "".tointeger()) // expect: cannot convert the string to integer
fails(@() "x1".tointeger()) // expect: cannot convert the string to integer
fails(@() "1".tointeger(37)) // expect: cannot convert the string to integer
show("1.5".tofloat(), " +1.5kg".tofloat(), ".5".tofloat(), "1.".tofloat(), "1e".tofloat(), "2E-2".tofloat()) // expect: 1.5 1.5 0.5 1 1 0.02
show("-Infinity".tofloat(), "nan".tofloat(), "1e999".tofloat(), "0x1.8p1".tofloat(), "0xg".tofloat()) // expect: -inf nan inf 3 0
fails(@() ".".tofloat()) // expect: cannot convert the string to float
fails(@() "--1".tofloat()) // expect: cannot convert the string to float
fails(@() "one".tofloat()) // expect: cannot convert the string to float
