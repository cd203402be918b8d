// `_cmp` orders instances, but `==` compares their identity.
class Rank {
  n = 0
  constructor(n) { this.n = n }
  function _cmp(other) { return this.n <=> other.n }
}
let a = Rank(2), b = Rank(2)
println($"{a <=> b} {a <= b} {a == b} {a == a}")
// expect: 0 true false true
