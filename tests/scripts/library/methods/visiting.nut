// The methods that call a function for each element of an array or a table.
from "../fixtures/show.nut" import show, fails

let list = [5, 6, 7]
let scores = { a = 1, b = 2, c = 3 }
let seen = []
show(list.each(@(v, i, all) seen.append([v, i, all == list])), seen) // expect: null [[5 0 true] [6 1 true] [7 2 true]]
show(list.map(@() 0), list.map(@(v) v * 2), list.map(@(v, i) i), list.map(type)) // expect: [0 0 0] [10 12 14] [0 1 2] ['integer' 'integer' 'integer']
show(scores.map(@(v, k) $"{k}{v}"), scores.map(@(_v, _k, all) all == scores)) // expect: {a='a1' b='b2' c='c3'} {a=true b=true c=true}
function odd(v) { if (v % 2 == 0) throw null; return v }
show(list.map(odd), scores.map(odd)) // expect: [5 7] {a=1 c=3}
fails(@() list.map(function(_) { throw "stop" })) // expect: stop
show(list.filter(@(v) v != 6), scores.filter(@(_, k) k != "b"), [].filter(@(_) true)) // expect: [5 7] {a=1 c=3} []
show(list.reduce(@(sum, v) sum + v), list.reduce(@(text, v, i) $"{text}{i}{v}", "")) // expect: 18 '051627'
show([].reduce(@(a, _) a), [].reduce(@(a, _) a, 4), [9].reduce(@(_a, _b) 0)) // expect: null 4 9
show(scores.reduce(@(sum, v) sum + v), scores.reduce(@(sum, _, k) sum + k.len(), 10), {}.reduce(@(a) a)) // expect: 6 13 null
show(list.findindex(@(v) v > 5), list.findindex(@(v) v > 9), scores.findindex(@(v) v == 2)) // expect: 1 null 'b'
show(list.findvalue(@(v) v > 5), list.findvalue(@(v) v > 9), scores.findvalue(@(v) v > 9, "none")) // expect: 6 null 'none'
fails(@() list.findvalue(@(v) v, 1, 2)) // expect: Too many arguments for findvalue()
fails(@() list.each(1)) // expect: parameter 1 of 'each' has an invalid type 'integer' ; expected: 'function|function'
show([1, 2].apply(@(v, i) v * 10 + i)) // expect: [10 21]
fails(@() [1].apply(function(_) { throw null })) // expect: null

// The function may change the container.
show([1, 2, 3, 4].map(function(v, _, all) { all.pop(); return v })) // expect: [1 2]
show([1, 2, 3, 4].filter(@(_v, _i, all) all.clear())) // expect: [1]
show([1, 2].reduce(function(sum, v, _, all) { all.append(v); return sum + v }, 0)) // expect: 3
show([1, 2].apply(function(v, _, all) { all.append(0); return -v })) // expect: [-1 -2 0 0]
show([[1]].filter(function(v, i, all) { v = null; all[i] = null; return [true] })) // expect: [[1]]
show({ a = 1, b = 2 }.map(function(v, k, all) { all[$"{k}{k}"] <- 0; return v })) // expect: {a=1 b=2}
