from "../fixtures/errors.nut" import rejection

println(rejection("let if = 1")) // expect: ERROR: expected 'IDENTIFIER'
println(rejection("let a = * 2")) // expect: ERROR: expected 'expression'
println(rejection("if (1 {}")) // expect: ERROR: expected ')'
println(rejection("function f() {")) // expect: ERROR: expected 'expression'
println(rejection("return [1")) // expect: ERROR: expected 'expression'
println(rejection("return { a = 1")) // expect: ERROR: expected 'IDENTIFIER'
println(rejection("return { \"a\" = 1 }")) // expect: ERROR: expected ':'
println(rejection("let a = 1 .. 2")) // expect: ERROR: invalid token '..'
println(rejection("let t = {}; t. a"))
// expect: ERROR: Separate access operator '.' with its following name is forbidden
println(rejection("let t = {\n a = 1\n [2] = 3 }"))
// expect: ERROR: cannot break deref/or comma needed after [exp]=exp slot declaration
println(rejection("global let a = 1"))
// expect: ERROR: global can be applied to const and enum only
println(rejection("enum E { A = x }")) // expect: ERROR: scalar expected : integer, float, or string
println(rejection("enum E { A = -\"a\" }")) // expect: ERROR: scalar expected : integer, float
println(rejection("enum E { A, A }")) // expect: ERROR: duplicate key 'A'
println(rejection("if (local a) {}")) // expect: ERROR: Initialization required
println(rejection("if (let a = 1, b = 2) {}"))
// expect: ERROR: Only single variable declaration is allowed here
println(rejection("foreach (a, a in []) {}"))
// expect: ERROR: foreach() key and value names are the same: 'a'
println(rejection("try {} return")) // expect: ERROR: expected 'catch'
println(rejection("class A {}\ntry {} catch (A e) {} catch (A e) {}"))
// expect: ERROR: duplicate catch type 'A'
println(rejection("let f = async 1")) // expect: ERROR: expected function or @
println(rejection("async f() {}")) // expect: ERROR: expected function
println(rejection("class A { async constructor() {} }"))
// expect: ERROR: 'async constructor' is not allowed: a constructor must return the new instance, not a Future
println(rejection("class A { async function _get(k) {} }"))
// expect: ERROR: 'async' is not allowed on metamethod
println(rejection("function [pure, pure] f() {}")) // expect: ERROR: duplicate attribute 'pure'
println(rejection("function f(a b) {}")) // expect: ERROR: expected ') or ,'
println(rejection("function f(a = 1, ...) {}"))
// expect: ERROR: function with default parameters cannot have variable number of parameters
println(rejection("local a: 1")) // expect: ERROR: expected 'TYPE_NAME'
println(rejection("local a: Int")) // expect: ERROR: Invalid type name 'Int', did you mean 'int'?
println(rejection("local a: integer"))
// expect: ERROR: Invalid type name 'integer', did you mean 'int'?
println(rejection("local a: whole")) // expect: ERROR: Invalid type name 'whole'
println(rejection("return 1e-400")) // expect: ERROR: float constant underflow
println(rejection("return \"\\ud800\"")) // expect: ERROR: invalid unicode escape
println(rejection("#pos:x")) // expect: ERROR: expected line number after #pos:
println(rejection("import math")) // expect: ERROR: expected 'module name string'
println(rejection("from \"math\" import * as all")) // expect: ERROR: cannot rename *
println(rejection("return \x01")) // expect: ERROR: unexpected character '(control)'
