from "../fixtures/errors.nut" import thrown, rejection

// `.$` never reaches a slot.
let table = { size = 1 }
println(thrown(@() table.$size)) // expect: the index 'size' (type='string') does not exist
println(table?.$size) // expect: null
println(rejection("let t = { len = 1 }; t.$len = 3"))
// expect: ERROR: can't assign to expression
