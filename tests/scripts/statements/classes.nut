from "../fixtures/errors.nut" import thrown

class Shape {
  static unit = "cm"
  name = "shape"
  tags = []
  constructor(name) { this.name = name }
  function area() { return 0 }
  function describe() { return $"{this.name} of {this.area()} {this.unit}" }
}
class Square(Shape) {
  side = 0
  constructor(side) {
    base.constructor("square")
    this.side = side
  }
  function area() { return this.side * this.side }
}
class Tile(Square) {
  function describe() { return $"tiled {base.describe()}" }
}
println(Shape("dot").describe(), "/", Tile(3).describe())
// expect: dot of 0 cm / tiled square of 9 cm
println(Shape.unit, Square.side, Tile.getbase() == Square, Tile(1).getclass() == Tile)
// expect: cm 0 true true
println(Square(1).tags == Square(2).tags) // expect: true

let square = Square(1)
println(thrown(function() { square.unit = "m" }))
// expect: the index 'unit' (type='string') does not exist
println(thrown(function() { square.extra <- 1 }))
// expect: class instances do not support the new slot operator
println(thrown(function() { Shape.name = "x" })) // expect: trying to set 'class'
println(thrown(@() (class {})(1))) // expect: cannot call default constructor with arguments
println(thrown(@() class(square) {})) // expect: trying to inherit from a instance
