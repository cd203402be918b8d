// Calling and binding functions.
#forbid-clone-operator
from "../fixtures/show.nut" import show, fails

function add(n) { return this.start + n }
let from1 = { start = 1 }
show(add.call(from1, 2), add.pcall(from1, 3), add.acall([from1, 4]), add.pacall([from1, 5])) // expect: 3 4 5 6
show(add.bindenv(from1)(6), add.bindenv(from1).call({ start = 100 }, 6), add.$clone() == add) // expect: 7 7 true
show(type.call(null, 1), type.acall([null, 1.5]), (@(...) vargv.len()).acall(array(1000))) // expect: 'integer' 'float' 999
fails(@() add.bindenv(1)) // expect: parameter 1 of 'bindenv' has an invalid type 'integer' ; expected: 'table|class|instance'
fails(@() (function() { throw "inside" }).pcall(null)) // expect: inside
fails(@() (function() { throw "inside" }).pacall([null])) // expect: inside
fails(@() add.acall([])) // expect: wrong number of parameters: 'this' is missing
show(add.tostring().startswith("(function : 0x"), add.weakref().ref() == add) // expect: true true
