// Building strings from values.
from "../fixtures/show.nut" import show, fails

let Named = class { function _tostring() { return "named" } }
let Broken = class { function _tostring() { throw "broken" } }
show(", ".join([1, 2.5, null, true, "s", Named()]), ",".join([]), ",".join([""])) // expect: '1, 2.5, null, true, s, named' '' ''
show(",".join(["a", "", null, 0], true), ",".join(["a", "", null], false)) // expect: 'a,0' 'a,,null'
show(",".join([1, 2, 3], @(v) v != 2)) // expect: '1,3'
fails(@() ",".join([Broken()])) // expect: Failed to convert array item to string
fails(@() ",".join([], true, 1)) // expect: Too many arguments
fails(@() ",".join([], 1)) // expect: parameter 2 of 'join' has an invalid type 'integer' ; expected: 'bool|function|function'
show("-".concat(1, "a", Named()), "-".concat(1)) // expect: '1-a-named' '1'
fails(@() "".concat(Broken())) // expect: Failed to convert array item to string
show("{1}{0}{1}".subst("a", 2), "{name} is {age}".subst({ name = "Rex" }, { name = "x", age = 3 })) // expect: '2a2' 'Rex is 3'
show("{} {2} {x} {0 {{0}} }".subst("v"), "{0}".subst("{0}"), "{0}!".subst(Named()), "{7}".subst({ ["7"] = 1 })) // expect: '{} {2} {x} {0 {v} }' '{0}' 'named!' '1'
fails(@() "{0}".subst(Broken())) // expect: subst: Failed to convert value to string
