local zero = 0, one = 1, two = 2, three = 3, none = null

println(zero ?? one || two, none ?? zero || two) // expect: 0 2
println(one || zero && zero, zero && one | two) // expect: 1 0
println(one | three ^ three, one ^ three & two) // expect: 1 3
println(one & (three == three).tointeger(), one < two == true) // expect: 1 true
println(one << two < three, one << one + one) // expect: false 4
println(one + two * three, (one + two) * three) // expect: 7 9
println(three - two - one, 12 / three / two, 7 % three * two) // expect: 0 2 2
println(one <=> two == -1, "a" in { a = 1 } == true) // expect: true true
println(-two * -three, !zero == true, ~one + one) // expect: 6 true -1
println(zero ? "a" : one ? "b" : "c") // expect: b
