#allow-delete-operator
from "../fixtures/errors.nut" import thrown, rejection

local n = 5
println(n++, n, ++n, n--, --n) // expect: 5 6 7 7 5
let table = { count = 1.5, inner = [0] }
println(table.count++, --table.inner[0], table.count) // expect: 1.5 -1 2.5
println(typeof 1, typeof 1.0, typeof "", typeof null, typeof [], typeof {}, typeof print)
// expect: integer float string null array table function
let copy = clone table
copy.count = 0
println(table.count, copy.inner == table.inner, clone 3) // expect: 2.5 true 3
println(delete copy.count, "count" in copy) // expect: 0 false
println(thrown(@() delete copy.count)) // expect: the index 'count' (type='string') does not exist
println(thrown(@() delete table.inner[0])) // expect: attempt to delete a slot from a array
println(rejection("let n = 1; n++"))
// expect: ERROR: argument of inc/dec operation is not assignable
println(rejection("++1")) // expect: ERROR: argument of inc/dec operation is not assignable
