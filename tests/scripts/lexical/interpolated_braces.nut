// An escaped brace is text, even around a number.
let value = "x"
println($"{value} \{0\}") // expect: x {0}
