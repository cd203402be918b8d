let results = @(closures) " ".join(closures.map(@(closure) closure()))

let shared = [], fresh = [], inner = []
for (local n = 0; n < 3; n++) {
  local copy = n
  shared.append(@() n)
  inner.append(@() copy += 10)
}
foreach (index, value in ["a", "b"])
  fresh.append(@() $"{index}{value}")

println(results(shared)) // expect: 3 3 3
println(results(fresh)) // expect: 0a 1b
println(results(inner), results(inner)) // expect: 10 11 12 20 21 22
