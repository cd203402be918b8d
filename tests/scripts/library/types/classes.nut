// Each built-in type has a class, which no script can change.
import "types" as types
from "../fixtures/show.nut" import fails

let Mine = class {}
let samples = {
  Array = [], Bool = true, Class = Mine, Float = 1.5, Function = print, Integer = 1, Null = null
  String = "", Table = {}, Generator = (function() { yield 1 })(), Thread = newthread(@() 1)
}
println(samples.findindex(@(value, name) types.classof(value) != types[name])) // expect: null
println(samples.findindex(@(value, name) !(value instanceof types[name]))) // expect: null
println(types.classof(Mine()) == Mine, types.classof(Mine.weakref()) == types.WeakRef, 1 instanceof types.Float) // expect: true true false
println(types.Array.len.call([1, 2]), "getclass" in types.Instance, "is_frozen" in types.UserData) // expect: 2 true true
fails(@() class(types.Array) {}) // expect: Cannot inherit from built-in type 'array'
fails(function() { types.classof([]).contains <- @(_) true }) // expect: trying to modify immutable 'class'
