// The globals that make and inspect values.
from "../fixtures/show.nut" import fails

println(array(0).len(), array(2)[1], array(3, "x")[2]) // expect: 0 null x
fails(@() array(-1)) // expect: array size must be non-negative
fails(@() array.call(null, 1.5)) // expect: parameter 1 of 'array' has an invalid type 'float' ; expected: 'integer'
println(type(null), type(1), type(1.5), type(""), type([]), type({}), type(type), type(class {})) // expect: null integer float string array table function class
println(type((class { function _typeof() { return "mine" } })())) // expect: instance
let open = { inner = [] }
let shut = freeze(open)
println(shut == open, getobjflags(open), getobjflags(shut), getobjflags(shut.inner), SQOBJ_FLAG_IMMUTABLE) // expect: true 0 1 1 1
fails(@() freeze("text")) // expect: Cannot freeze string
println((@(n) n < 2 ? 1 : n * callee()(n - 1))(5)) // expect: 120
getroottable().answer <- 42
println(::answer, type(getroottable().print), getconsttable().SQOBJ_FLAG_IMMUTABLE) // expect: 42 function 1
fails(@() newthread(print)) // expect: newthread expects a non-native closure
fails(@() suspend()) // expect: cannot suspend the root vm
