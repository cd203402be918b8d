from "../fixtures/errors.nut" import thrown

// A weak reference in a slot reads back as its target.
let target = { id = 1 }
let holder = { link = target.weakref() }
println(type(target.weakref()), holder.link == target, [target.weakref()][0].id)
// expect: weakref true 1

// The frozen mark belongs to the reference, and passes to what is read through it.
let data = { inner = [1] }
let view = freeze(data)
data.inner.append(2)
println(view == data, view.is_frozen(), data.is_frozen(), view.inner.len())
// expect: true true false 2
println(thrown(function() { view.extra <- 1 })) // expect: trying to modify immutable 'table'
println(thrown(function() { view.inner[0] = 5 })) // expect: trying to modify immutable 'array'
