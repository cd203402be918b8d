#allow-switch-statement
function classify(value) {
  local result = ""
  switch (value) {
    case 1:
    case "one":
      result += "one,"
    case 2:
      result += "small"
      break
    case null:
      return "nothing"
    default:
      result = "other"
  }
  return result
}
println(classify(1), classify("one"), classify(2.0), classify(null), classify([]))
// expect: one,small one,small small nothing other

for (local n = 0; n < 3; n++) {
  switch (n) { case 1: continue }
  print(n)
}
println("") // expect: 02
