// Deeper than any call stack may grow.
function countDown(n) {
  if (n == 0)
    return "done"
  return countDown(n - 1)
}
println(countDown(250000)) // expect: done

function sum(n, total, ...) {
  return n == 0 ? total + vargv.len() : sum(n - 1, total + n, "extra")
}
println(sum(100, 0)) // expect: 5051

function guarded(action) {
  try { return action() } catch (error) { return $"caught {error}" }
}
println(guarded(function() { throw "it" })) // expect: caught it
