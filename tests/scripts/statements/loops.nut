from "../fixtures/errors.nut" import rejection

function shown(loop) {
  let seen = []
  loop(@(value) seen.append(value))
  return " ".join(seen)
}

println(shown(function(see) { local n = 0; while (n < 3) see(n++) })) // expect: 0 1 2
println(shown(function(see) { local n = 5; do { see(n) } while (n < 3) })) // expect: 5
println(shown(function(see) { for (local a = 0, b = 5; a < b; a++, b--) see(a * b) }))
// expect: 0 4 6
println(shown(function(see) { for (local x = 0.5; x <= 2; x += 1) see(x) })) // expect: 0.5 1.5
println(shown(function(see) { local n = 0; for (;;) { if (++n > 2) break; see(n) } }))
// expect: 1 2
println(shown(function(see) { for (local n = 0, end = 9; n < end; n++) see(end -= 2) }))
// expect: 7 5 3
println(shown(function(see) {
  for (local row = 0; row < 3; row++) {
    for (local column = 0; column < 3; column++) {
      if (column == row) continue
      if (column > row) break
      see($"{row}{column}")
    }
  }
})) // expect: 10 20 21
println(rejection("break")) // expect: ERROR: 'break' has to be in a loop block
println(rejection("while (true) { let f = function() { continue } }"))
// expect: ERROR: 'continue' has to be in a loop block
