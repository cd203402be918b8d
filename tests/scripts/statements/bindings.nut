from "../fixtures/errors.nut" import rejection

local unset, counter = 1
let fixed = counter + 1, next = fixed + 1
println(unset, counter, fixed, next) // expect: null 1 2 3

let isOdd
function isEven(n) { return n == 0 || isOdd(n - 1) }
isOdd = @(n) n != 0 && isEven(n - 1)
println(isEven(10), isOdd(10)) // expect: true false

local function replaceable() { return 1 }
let function kept() { return 2 }
local class Replaceable {}
let class Kept {}
replaceable = kept
Replaceable = Kept
println(replaceable(), Replaceable == Kept) // expect: 2 true

println(rejection("return unknown")) // expect: ERROR: Unknown variable [unknown]
println(rejection("let a = 1; a = 2"))
// expect: ERROR: can't assign to binding 'a' (probably declaring using 'local' was intended, but 'let' was used)
println(rejection("function f() {}\nf = 2"))
// expect: ERROR: can't assign to binding 'f' (probably declaring using 'local' was intended, but 'let' was used)
println(rejection("let a = 1; let a = 2"))
// expect: ERROR: Named binding name 'a' conflicts with existing local variable
println(rejection("local a = 1; { local a = 2 }"))
// expect: ERROR: Local variable name 'a' conflicts with existing local variable
println(rejection("local a = 1; function f() { local a = 2 }")) // expect: no error
println(rejection("let a")) // expect: ERROR: forward declaration 'a' is never defined
println(rejection("let a; print(a); a = 1"))
// expect: ERROR: binding 'a' cannot be used before its definition
println(rejection("let a; a = 1; a = 2"))
// expect: ERROR: binding 'a' is already defined; a 'let' binding accepts a single assignment (declare it with 'local' to allow more)
println(rejection("let a; if (true) { a = 1 }"))
// expect: ERROR: forward declaration 'a' must be initialized in its declaring scope
