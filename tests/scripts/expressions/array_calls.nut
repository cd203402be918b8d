// `len` and `append` have shortcuts, which must serve arrays and strings alone.
let list = []
let imitation = { len = @() "own len", append = @(x) $"own append {x}" }
foreach (target in [list, imitation, list]) {
  let result = target.append(list.append(target.len()).len())
  println(result == list ? "the array" : result)
}
// expect: the array
// expect: own append 3
// expect: the array
println(", ".join(list)) // expect: 0, 1, own len, 3, 4
println("four".len(), { a = 1 }.len()) // expect: 4 1
try
  freeze(list).append(1)
catch (_)
  println(list.len()) // expect: 5
