from "../fixtures/errors.nut" import rejection

println(rejection("function f(f) { return f }"))
// expect: ERROR: variable name 'f' conflicts with function name
println(rejection("let a = 1; function f() { const a = 2 }"))
// expect: ERROR: Constant name 'a' conflicts with outer local variable
println(rejection("let print = 1"))
// expect: ERROR: Named binding name 'print' conflicts with existing constant/enum/import
println(rejection("return await 1"))
// expect: ERROR: 'await' can only be used inside an async function
println(rejection("async function f() { yield }"))
// expect: ERROR: 'yield' is not allowed inside an async function; use 'await'
println(rejection("function f(): int { yield }"))
// expect: ERROR: Yield type differs from the declared type
println(rejection("async function f() {}\nlet n: int = f()"))
// expect: ERROR: call to async function returns a Future, not 'int'; did you mean 'await f(...)'?
println(rejection("#relaxed\nlocal a; delete a")) // expect: ERROR: can't delete an (outer) local
println(rejection("#relaxed\ndelete 1")) // expect: ERROR: can't delete an expression
println(rejection("enum E { A }; E.B")) // expect: ERROR: invalid enum [no 'B' field in 'enum']
println(rejection("const A = this"))
// expect: ERROR: Identifier 'this' is not a compile-time constant
println(rejection("const A = clone []"))
// expect: ERROR: this unary expression is not allowed in constant
println(rejection("const A = ::a"))
// expect: ERROR: root table access expression is not allowed in constant
println(rejection("const A = ~1.5"))
// expect: ERROR: attempt to perform a bitwise op on a non-integer
println(rejection("const A = 1 instanceof 2")) // expect: ERROR: checking instance with non-class
println(rejection("const A = -\"a\"")) // expect: ERROR: attempt to negate a string
println(rejection("const A = [1][2]")) // expect: ERROR: integer slot 2 not found in constant object
println(rejection("const A = { a = 1 }[\"b\"]"))
// expect: ERROR: string slot b not found in constant object
println(rejection("const A = type?(1)"))
// expect: ERROR: Nullable calls are not supported in constant expressions
println(rejection("const F = @[pure](x) x.y; const A = F(1)"))
// expect: ERROR: Failed to evaluate constant initializer call
