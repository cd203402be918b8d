from "../fixtures/errors.nut" import thrown, rejection

local n = 10
n += 5; n -= 3; n *= 4; n /= 5; n %= 7
println(n, n += 1) // expect: 2 3
let table = {}, list = [1, 2]
table.a <- 1; table["b"] <- 2; table.a = 5; table.b *= 3; list[1] += 5
println(table.a, table.b, list[1], table.c <- 9) // expect: 5 6 7 9
println(thrown(function() { table.absent = 1 }))
// expect: the index 'absent' (type='string') does not exist
println(thrown(function() { list[2] = 1 })) // expect: the index '2' (type='integer') does not exist
println(thrown(function() { list[0] <- 1 })) // expect: indexing array with integer
println(thrown(function() { "abc"[0] = 1 })) // expect: trying to set 'string'
println(rejection("local a; if (a = 1) {}")) // expect: ERROR: '=' inside 'if' is forbidden
println(rejection("local a; while (a = 1) {}"))
// expect: ERROR: '=' inside 'loop condition' is forbidden
println(rejection("local a; print(a = 1)"))
// expect: ERROR: '=' inside 'function argument' is forbidden
println(rejection("local a; let b = [a = 1]"))
// expect: ERROR: '=' inside 'array element' is forbidden
println(rejection("local a, b; a = b = 1")) // expect: ERROR: '=' inside 'expression' is forbidden
println(rejection("local a; a <- 1")) // expect: ERROR: can't 'create' a local slot
println(rejection("print() = 1")) // expect: ERROR: can't assign to expression
