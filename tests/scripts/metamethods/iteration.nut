class Squares {
  function _nexti(previous) { return previous == null ? 1 : previous < 3 ? previous + 1 : null }
  function _get(index) { return index * index }
}
foreach (index, square in Squares())
  print($"{index}:{square};")
println("") // expect: 1:1;2:4;3:9;

// In `map`, `throw null` drops the element.
println(",".join([1, 2, 3].map(function(n) { if (n == 2) throw null; return n * 2 })))
// expect: 2,6
