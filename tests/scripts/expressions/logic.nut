function noisy(value) {
  print($"<{value}>")
  return value
}

println(noisy(0) && noisy(1)) // expect: <0>0
println(noisy(2) && noisy(3)) // expect: <2><3>3
println(noisy(0) || noisy(null) || noisy("last")) // expect: <0><null><last>last
println(noisy(false) ?? noisy(1)) // expect: <false>false
println(noisy(null) ?? noisy(0) ?? noisy(1)) // expect: <null><0>0
println(noisy(1) ? noisy("then") : noisy("else")) // expect: <1><then>then
println(!null, !false, !0, !0.0, !"", ![], !{}) // expect: true true true true false false false
