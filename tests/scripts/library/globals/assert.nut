// The message of `assert` may be a function, called only on failure.
from "../fixtures/show.nut" import fails

println(assert(1), assert(true, @() println("not called"))) // expect: null null
fails(@() assert(0)) // expect: assertion failed
fails(@() assert(null, "why")) // expect: why
fails(@() assert(false, @() 6 * 7)) // expect: 42
fails(@() assert(false, function() { throw "ignored" })) // expect: assertion failed
fails(@() assert(false, 1)) // expect: parameter 2 of 'assert' has an invalid type 'integer' ; expected: 'string|function|function'
fails(@() assert()) // expect: wrong number of parameters passed to native closure 'assert' (1 passed, at least 2 required)
