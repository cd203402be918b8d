// A repeated group goes on to its minimum count, even after a turn that matched nothing.
from "string" import regexp

let [whole, last] = regexp("^(a?|b){2,}$").capture("bb")
println(whole.end, last.begin, last.end) // expect: 2 2 2
println(regexp("(^a?|b){2}c").match("bc")) // expect: true
