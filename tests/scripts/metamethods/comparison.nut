from "../fixtures/errors.nut" import thrown

class Rank {
  n = 0
  constructor(n) { this.n = n }
  function _cmp(other) { return this.n <=> other.n }
}
let a = Rank(2), b = Rank(2), top = Rank(9)

// Equality is identity, whatever `_cmp` says.
println(a <=> b, a <= b, a == b, a == a) // expect: 0 true false true
println(a < top, a > top, top >= a, [top, a].sort()[0].n) // expect: true false true 2
class Vague { function _cmp(_other) { return "maybe" } }
println(thrown(@() Vague() < Vague())) // expect: _cmp must return an integer
