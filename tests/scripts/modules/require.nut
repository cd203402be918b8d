println("before") // expect: before
let shapes = require("fixtures/shapes.nut") // expect: loading shapes
shapes.made.append(1)
println(require("./fixtures/shop/../shapes.nut").made.len()) // expect: 1

let { sibling, above } = require("fixtures/shop/till.nut")
println(sibling, above) // expect: prices 42
println(require_optional("fixtures/answer.nut"), require_optional("absent.nut")) // expect: 42 null
println(require_optional("fixtures"), require_optional("math") == require("math")) // expect: null true
