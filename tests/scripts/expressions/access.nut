from "../fixtures/errors.nut" import thrown

let table = { list = [10, 20], twice = @(n) n * 2, ["odd key"] = 1 }
println(table.list[1], table["odd key"], table["twice"](4), "abc"[1], "abc"[-1])
// expect: 20 1 8 98 99
println(thrown(@() table.absent)) // expect: the index 'absent' (type='string') does not exist
println(thrown(@() table.list[2])) // expect: the index '2' (type='integer') does not exist
println(thrown(@() table.list[-1])) // expect: the index '-1' (type='integer') does not exist
println(thrown(@() table.list())) // expect: attempt to call 'array'

// One null-safe link covers the rest of the chain.
let none = null
println(none?.a.b[0](), table?.absent.deeper, table?.list[5], none?[0], none?(1))
// expect: null null null null null
println(table?.twice(2), table.twice?(3), table?.absent(1)) // expect: 4 6 null
println(thrown(@() (none?.a).b)) // expect: the index 'b' (type='string') does not exist
