// `compilestring` makes a function of source text.
from "../fixtures/show.nut" import fails

println(compilestring("return 1 + 2")(), compilestring("return __FILE__", "mine")()) // expect: 3 mine
println(compilestring("return __FILE__")(), compilestring("return n * 2", "f", { n = 4 })()) // expect: unnamedbuffer 8
println(compilestring("return type(vargv)")()) // expect: array
getconsttable().LIMIT <- 9
println(compilestring("return LIMIT")()) // expect: 9
fails(@() compilestring("return unknown")) // expect: ERROR: Unknown variable [unknown]
fails(@() compilestring("let = 1")) // expect: ERROR: expected 'IDENTIFIER'
fails(@() compilestring(1)) // expect: parameter 1 of 'compilestring' has an invalid type 'integer' ; expected: 'string'
