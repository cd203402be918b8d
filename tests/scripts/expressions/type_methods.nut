let table = { len = "a slot", keys = 2 }
println(table.len, table.$len(), table?.$len()) // expect: a slot 2 2
let none = null
println(none?.$len(), [1, 2, 3].$len(), (5).$tofloat()) // expect: null 3 5
