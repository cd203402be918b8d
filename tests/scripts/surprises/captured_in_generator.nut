// A closure and the generator that made it share one variable across every yield.
function meter() {
  local total = 10
  let bump = function(n) { total += n; return total }
  yield bump(1)
  total += 100
  yield bump(2)
  yield total
}
foreach (v in meter())
  println(v)
// expect: 11
// expect: 113
// expect: 113
