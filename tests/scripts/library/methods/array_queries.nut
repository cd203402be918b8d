// The methods that only read an array.
#forbid-clone-operator
from "../fixtures/show.nut" import show, fails

let digits = [0, 1, 2, 3, 4]
show(digits.slice(), digits.slice(2), digits.slice(-2), digits.slice(1, -1)) // expect: [0 1 2 3 4] [2 3 4] [3 4] [1 2 3]
show(digits.slice(3, 1), digits.slice(-99, 99), digits.slice(1.9, 3.9), [].slice(1)) // expect: [] [0 1 2 3 4] [1 2] []
fails(@() digits.slice("a")) // expect: parameter 1 of 'slice' has an invalid type 'string' ; expected: 'integer|float'
show(digits.indexof(3), digits.indexof(3.0), digits.indexof("3")) // expect: 3 3 null
show(digits.contains(4), digits.contains(5), [null].hasvalue(null), [[]].hasvalue([])) // expect: true false true false
show(digits.hasindex(0), digits.hasindex(5), digits.hasindex(-1), digits.hasindex(4.5)) // expect: true false false true
show([["a", 1], ["b", 2]].totable(), ["a", 1, true].totable(), [].totable()) // expect: {a=1 b=2} {1=1 a='a' true=true} {}
fails(@() [["a", 1], ["b"]].totable()) // expect: totable() expected array of pairs [[key, value], ...], size of the each pair array must be exactly 2 elements
fails(@() [["a", 1], "b"].totable()) // expect: totable() expected array of pairs [[key, value], ...] or array of simple types ["key1", "key2", ...]
fails(@() [{}].totable()) // expect: totable() expected array of pairs [[key, value], ...] or array of simple types ["key1", "key2", ...]
fails(@() digits.len(1)) // expect: wrong number of parameters passed to native closure 'len' (2 passed, 1 required)
show(digits.$clone(), digits.$clone() == digits, digits.is_frozen(), freeze(digits).is_frozen()) // expect: [0 1 2 3 4] false false true
