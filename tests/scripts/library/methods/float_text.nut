// A float prints with six significant digits, and an exponent if it is large or small.

println(0.0, -0.0, 1.0, -2.5, 100.0, 0.1 + 0.2, 1.0 / 3, 2.0 / 3) // expect: 0 -0 1 -2.5 100 0.3 0.333333 0.666667
println(999999.0, 999999.4, 999999.5, 1e6, 123456789.0, 1e100) // expect: 999999 999999 1e+06 1e+06 1.23457e+08 1e+100
println(0.0001, 0.00009999999, 0.00001, 0.000123456789, 1.5e-300) // expect: 0.0001 0.0001 1e-05 0.000123457 1.5e-300
println(9.999995, 99999.95, 100000.5, 100001.5, 1.000005) // expect: 10 99999.9 100000 100002 1.00001
println("inf".tofloat(), "-inf".tofloat(), "nan".tofloat()) // expect: inf -inf nan
