from "../fixtures/errors.nut" import thrown

local one = 1, text = "abc"
println(one == 1.0, one != 1.0, one == "1", one == true, null == false)
// expect: true false false false false
println(one < 1.5, one <= 1, one > 0.5, one >= 2) // expect: true true true false
println(one <=> 2, one <=> 1.0, 2.5 <=> one) // expect: -1 0 1
println(text < "abd", text > "ab", text == "ab" + "c") // expect: true true true
println([] == [], {} != {}, false < true) // expect: false true true
println(thrown(@() one < text))
// expect: comparison between '1' (type='integer') and 'abc' (type='string')
let keys = { [1] = "integer", [1.0] = "float" }
println(keys.len(), keys[1], keys[1.0]) // expect: 2 integer float
