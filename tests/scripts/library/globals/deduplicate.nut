// `deduplicate_object` shares equal leaves, and freezes the references below the root.
from "../fixtures/show.nut" import fails

let data = { a = [1, "x"], b = [1, "x"], c = [1.0, "x"], deep = [{ k = 1 }, { k = 1 }, { k = 2 }] }
data.cycle <- data
println(deduplicate_object(data), deduplicate_object(null)) // expect: null null
println(data.a == data.b, data.a == data.c, data.deep[0] == data.deep[1], data.deep[0] == data.deep[2]) // expect: true false true false
println(data.is_frozen(), data.a.is_frozen(), data.deep.is_frozen()) // expect: false true true
fails(@() deduplicate_object(freeze([]))) // expect: trying to modify immutable 'array'
