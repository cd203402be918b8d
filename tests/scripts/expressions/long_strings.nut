// A long string is the same key however it was put together.
local grown = "", mismatches = 0
let pieces = []
for (local i = 0; i < 400; i++) {
  pieces.append($"{i * i},")
  grown += pieces.top()
  let keyed = { [grown] = i }
  let others = ["".join(pieces), $"<{grown}>".slice(1, -1), "".concat(grown.slice(0, 600), grown.slice(600))]
  mismatches += others.filter(@(other) other != grown || other not in keyed).len()
}
println(grown.len(), mismatches) // expect: 2337 0
println("-".concat(grown, 1, 2).slice(-6)) // expect: 1,-1-2
