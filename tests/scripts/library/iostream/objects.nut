// `writeobject` and `readobject`, with the hooks of classes.
from "../fixtures/show.nut" import show, fails
from "iostream" import blob

function through(value, classes = null) {
  let bytes = blob()
  bytes.writeobject(value, classes)
  bytes.seek(0)
  return bytes.readobject(classes)
}

show(through(null), through([true, -1, 300, 2.5, "", "a", "a"]), through({ a = { b = [] }, [1] = false })) // expect: null [true -1 300 2.5 '' 'a' 'a'] {1=false a={b=[]}}
let long = "".join(array(5000, "xy"))
show(through([1, long, 2, long]).map(@(item) item == long ? "long" : item)) // expect: [1 'long' 2 'long']
show(through(array(500).map(@(_, at) { [$"k{at}"] = at }))[499]) // expect: {k499=499}

let Point = class {
  x = 0
  function __getstate() { return [this.x] }
  function __setstate(state, classes) { this.x = [state[0], classes.len()] }
}
let point = Point()
point.x = 7
show(through([point, point], { Point }).map(@(it) [it instanceof Point, it.x])) // expect: [[true [7 1]] [true [7 1]]]
fails(@() through(point)) // expect: Unsupported class for serialization
fails(@() through(print)) // expect: Unsupported object type for serialization
let Bare = class {}
fails(@() through(Bare(), { Bare })) // expect: Instance must have __getstate method for serialization
let cycle = []
cycle.append(cycle)
fails(@() through(cycle)) // expect: Maximum serialization depth exceeded

// Reading stops exactly at the end of a value, and a hook finds the stream where its state ends.
let bytes = blob()
let Nosy = class {
  at = null
  function __getstate() { return 1 }
  function __setstate(_) { this.at = bytes.tell() }
}
bytes.writeobject([Nosy(), "after"], { Nosy })
bytes.writeobject(9)
bytes.seek(0)
show(bytes.readobject({ Nosy })[0].at, bytes.tell(), bytes.readobject(), bytes.eos()) // expect: 10 18 9 1
