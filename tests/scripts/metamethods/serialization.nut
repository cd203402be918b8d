from "iostream" import blob

class Point {
  x = 0
  function __getstate() { return [this.x] }
  function __setstate(state) { this.x = state[0] + 100 }
}
let point = Point(), stream = blob()
point.x = 5
stream.writeobject(point, { Point })
stream.seek(0)
let copy = stream.readobject({ Point })
println(copy instanceof Point, copy.x) // expect: true 105
