from "../fixtures/errors.nut" import thrown

let table = { a = 1 }
#forbid-implicit-type-methods
println(thrown(@() table.len()), table?.len, table.$len())
// expect: the index 'len' (type='string') does not exist null 1
#allow-implicit-type-methods
println(table.len()) // expect: 1
