// A closure and its generator share one variable across every `yield`.
function meter() {
  local total = 10
  let bump = function(n) { total += n; return total }
  yield bump(1)
  total += 100
  yield bump(2)
  yield total
}
foreach (value in meter())
  println(value)
// expect: 11
// expect: 113
// expect: 113
