from "debug" import doc
from "../fixtures/errors.nut" import rejection

function area(side) {
  @@"The area of a square."
  return side * side
}
class Shape {
  @@"Something flat."
  sides = 0
}
let limits = {
  @@"Upper bounds."
  most = 3
}
println(doc(area), area(3)) // expect: The area of a square. 9
println(doc(Shape)) // expect: Something flat.
println(doc(limits)) // expect: Upper bounds.
println(rejection("function f() { @@\"one\"\n@@\"two\" }"))
// expect: ERROR: multiple docstrings in a single block
