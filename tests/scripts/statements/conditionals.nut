from "../fixtures/errors.nut" import rejection

function sign(n) {
  if (n < 0) return "negative"
  else if (n == 0) return "zero"
  else { return "positive" }
}
println(sign(-1), sign(0), sign(1)) // expect: negative zero positive

function describe(table) {
  if (let name = table?.name)
    return name
  else if (local size: int = table.len(); size > 0)
    return $"{size} slots, name {name}"
  return "empty"
}
println(describe({ name = "a" }), describe({ b = 1 }), describe({}))
// expect: a 1 slots, name null empty
println(rejection("if (let a = 1) {}\nreturn a")) // expect: ERROR: Unknown variable [a]
println(rejection("{ let inner = 1 }\nreturn inner")) // expect: ERROR: Unknown variable [inner]
