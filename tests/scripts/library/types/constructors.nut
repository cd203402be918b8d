// Calling the class of a type converts to that type.
from "types" import Array, Bool, Float, Function, Integer, Null, String, Table, WeakRef
from "../fixtures/show.nut" import fails

println(Integer(), Integer(2.9), Integer("12"), Integer("ff", 16), Integer(true)) // expect: 0 2 12 255 1
fails(@() Integer("x")) // expect: cannot convert string to Integer
fails(@() Integer(null)) // expect: cannot convert to Integer
println(type(Float()), Float(2), Float("1.5"), Float(true)) // expect: float 2 1.5 1
fails(@() Float("x")) // expect: cannot convert string to Float
fails(@() Float([])) // expect: cannot convert to Float
println(Bool(), Bool(0), Bool(""), String(1.5), String(null), Null(), Null(1)) // expect: false false true 1.5 null null null
println(Array(2).len(), Array(2.5, 7)[1], Table().len()) // expect: 2 7 0
let target = {}
println(WeakRef(target).ref() == target) // expect: true
fails(@() Function()) // expect: built-in type 'function' has no constructor
