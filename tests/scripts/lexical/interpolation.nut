from "../fixtures/errors.nut" import rejection

let name = "Ada", count = 3
println($"{name} has {count + 1} of {1.5} {null} {true}") // expect: Ada has 4 of 1.5 null true
println($"outer {$"inner {count} {$"{name}"}"}") // expect: outer inner 3 Ada
println($"{count > 2 ? "many" : "few"}, { {a = 7}.a }") // expect: many, 7
println($"\{name\} is {name}") // expect: {name} is Ada
println($"plain", $"".len(), type($"{count}")) // expect: plain 0 string
local step = 0
println($"{step++} {step++} {step}") // expect: 0 1 2
println(rejection("return $\"{}\"")) // expect: ERROR: expected 'expression'
