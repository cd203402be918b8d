// The methods of `regexp`.
from "../fixtures/show.nut" import show, fails
from "string" import regexp

let pair = regexp(@"(\a+)=(\d+)?")
show(typeof pair, pair.subexpcount(), pair.match("key=12"), pair.match("key=12;")) // expect: 'regexp' 3 true false
show(pair.search("; key=12"), pair.search("a=1 b=2", 2), pair.search("none")) // expect: {begin=2 end=8} {begin=4 end=7} null
show(pair.capture(" key=12"), pair.capture("none")) // expect: [{begin=1 end=7} {begin=1 end=4} {begin=5 end=7}] null
show(pair.capture(" key=")) // expect: [{begin=1 end=5} {begin=1 end=4} {begin=0 end=0}]
show(regexp("^b").search("ab", 1), regexp("$").search("ab"), regexp("a*").search("b")) // expect: {begin=1 end=2} {begin=2 end=2} {begin=0 end=0}
fails(@() pair.search("a", 2)) // expect: start index out of range
fails(@() pair.capture("a", -1)) // expect: start index out of range
show((clone pair).match("a=1"), regexp("a.b").match("a\0b")) // expect: true true
fails(@() regexp.instance().match("a")) // expect: invalid regexp object
