// Words built with `+`, counted, ranked by a string sort and compared by edit distance.
from "math" import min

const ROUNDS = 14

local seed = 99
function word(): string {
  local text = ""
  do {
    seed = seed * 16807 % 2147483647
    text += ('a' + seed % 7).tochar()
  } while (text.len() < 3 + seed % 5)
  return text
}

function distance(a: string, b: string): int {
  local above = array(b.len() + 1).map(@(_: null, i: int): int i)
  foreach (i, left in a) {
    let row = [i + 1]
    foreach (j, right in b)
      row.append(min(min(row[j], above[j + 1]) + 1, above[j] + (left == right ? 0 : 1)))
    above = row
  }
  return above.top()
}

local sum = 0
for (local round = 0; round < ROUNDS; round++) {
  let counts = {}
  for (local i = 0; i < 8000; i++) {
    let next = word()
    counts[next] <- (counts?[next] ?? 0) + 1
  }
  let ranked = counts.keys().sort(@(a: string, b: string): int counts[b] <=> counts[a] || a <=> b)
  local report = ""
  foreach (known in ranked.slice(0, 60)) {
    foreach (rare in ranked.slice(-40))
      sum += distance(known, rare)
    report += known + ":" + counts[known] + " "
  }
  sum += report.len()
}
println($"spell_check {sum}")
