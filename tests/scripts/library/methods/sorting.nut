// `sort` orders by `<=>` or by a function, and is stable.
from "../fixtures/show.nut" import show, fails

show([3, -1, 2].sort(), [2.5, -0.5, -7.0, 0.0].sort(), [2, 1.5, null, 1].sort(), [].sort()) // expect: [-1 2 3] [-7 -0.5 0 2.5] [null 1 1.5 2] []
show(["pear", "", "peach", "a long common start 2", "a long common start 1"].sort()) // expect: ['' 'a long common start 1' 'a long common start 2' 'peach' 'pear']
show([1, 3, 2].sort(@(a, b) b <=> a), [true, false].sort()) // expect: [3 2 1] [false true]
let Rank = class {
  n = 0
  constructor(n) { this.n = n }
  function _cmp(other) { return this.n <=> other.n }
}
show([Rank(2), Rank(1)].sort().map(@(rank) rank.n)) // expect: [1 2]
fails(@() [1, 2].sort(@(_a, _b) "less")) // expect: numeric value expected as return value of the compare function
fails(@() [1, 2].sort(function(_a, _b) { throw "stop" })) // expect: stop
fails(@() [1, 2].sort(function(_a, _b) { throw 1 })) // expect: compare func failed
fails(@() [{}, {}].sort()) // expect: comparison between table and table
let shrinking = [3, 2, 1]
fails(@() shrinking.sort(function(a, b) { shrinking.clear(); return a <=> b })) // expect: array resized during sort operation

show(["bb", "a", "aa", "b", "cc"].sort(@(a, b) a.len() - b.len())) // expect: ['a' 'b' 'bb' 'aa' 'cc']
show([1.0, 1, 0, 0.0].sort().map(type)) // expect: ['integer' 'float' 'float' 'integer']
show([0.0, -0.0, 0.0].sort()) // expect: [0 -0 0]
show([0.5, 0.25].sort(@(a, b) a - b)) // expect: [0.25 0.5]
show([3, 1, 2].sort(@(_a, _b) 1).sort()) // expect: [1 2 3]

// A sort that fails leaves the array as it was.
let kept = [3, 1, 2, "x"]
try { kept.sort() } catch (_) {}
show(kept) // expect: [3 1 2 'x']

let many = array(70000, 0)
foreach (i, _ in many)
  many[i] = i * 7919 % 70000
local misplaced = 0
foreach (i, v in many.sort())
  misplaced += i == v ? 0 : 1
show(misplaced) // expect: 0
