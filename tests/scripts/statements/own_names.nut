from "../fixtures/errors.nut" import rejection

println(rejection("function f() { return f }")) // expect: no error
println(rejection("function f() { return @() f }")) // expect: ERROR: Unknown variable [f]
println(rejection("class A { function make() { return A() } }"))
// expect: ERROR: Unknown variable [A]
println(rejection("function f() { local f = 1 }"))
// expect: ERROR: Local variable name 'f' conflicts with function name
