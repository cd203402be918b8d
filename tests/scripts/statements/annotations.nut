from "../fixtures/errors.nut" import thrown, rejection

function hidden(value) { return value }
function scale(n: number, by: (int | null) = null): float { return hidden(n * (by ?? 1)) }
function join(...: string): string { return "".join(vargv) }

println(scale(1.5, 2), join("a", "b")) // expect: 3 ab
println(thrown(@() scale("1")))
// expect: parameter 1 of 'scale' has an invalid type 'string' ; expected: 'integer|float'
println(thrown(@() scale(1))) // expect: type 'integer' differs from the declared type 'float'
println(thrown(@() join("a", 2)))
// expect: parameter 2 of 'join' has an invalid type 'integer' ; expected: 'string'
println(thrown(function() { local _n: int = hidden(1.5) }))
// expect: type 'float' differs from the declared type 'int'
println(thrown(function() { local n: int|string = 1; n = hidden(null) }))
// expect: type 'null' differs from the declared type 'int|string'
println(thrown(function() { local n: int = 1; n += 0.5 }))
// expect: type 'float' differs from the declared type 'int'
println(rejection("local n: int = \"text\""))
// expect: ERROR: expression of type 'string' cannot be assigned to type 'int'
println(rejection("local n: int"))
// expect: ERROR: Assigned null type differs from the declared type
println(rejection("let half = 0.5; let n: int = half * 2"))
// expect: ERROR: expression of type 'float' cannot be assigned to type 'int'
println(rejection("function f(): string { return 1 < 2 }"))
// expect: ERROR: expression of type 'bool' cannot be assigned to type 'string'
println(rejection("function f(): int { return }"))
// expect: ERROR: Return type differs from the declared type
println(rejection("function f(): int { return 1 }\nlet s: string = f()"))
// expect: ERROR: expression of type 'int' cannot be assigned to type 'string'
println(rejection("function f(...): table { return vargv }"))
// expect: ERROR: expression of type 'array' cannot be assigned to type 'table'
