// The methods of classes and instances.
#forbid-clone-operator
from "../fixtures/show.nut" import show, fails

let Base = class { x = 1; y = 2; function _add(_) { return 0 } }
let Point = class(Base) { constructor(x) { this.x = x } }
show(Point.getbase() == Base, Base.getbase(), Point.rawget("x"), Point.rawin("y"), Point.hasindex("z")) // expect: true null 1 true false
show(Point.newmember("z", 3) == Point, Point.rawset("w", 4) == Point, Point.newmember("s", 5, true).s) // expect: true true 5
show(Point.instance().x, Point.call(null, 5).x, Point.pcall(null, 6).x) // expect: 1 5 6
show(Point.acall([null, 7]).x, Point.pacall([null, 8]).x) // expect: 7 8
show(type(Point.getmetamethod("_add")), Point.getmetamethod("_sub"), Point.is_frozen()) // expect: 'function' null false
fails(@() Point.getmetamethod("add")) // expect: Unknown metamethod
fails(@() Point.rawget("none")) // expect: the index doesn't exist
fails(@() Point.$clone()) // expect: cloning a class
let Open = class { a = 1 }
show(Open.__merge({ b = 2 })().b, Open.rawin("b"), Open.__update({ c = 3 }).c, Open.lock() == Open) // expect: 2 false 3 true
fails(@() Open.newmember("d", 4)) // expect: trying to modify a class that has already been instantiated, inherited or is locked manually
show(Open.weakref().ref() == Open, Open.tostring().slice(0, 6)) // expect: true '(class'

let point = Point(9)
show(point.getclass() == Point, point.rawget("x"), point.rawin("z"), point.hasindex("none")) // expect: true 9 true false
show(point.rawset("x", 0).x, point.swap("x", "y").x, point.y, point.$clone().x, point.is_frozen()) // expect: 0 2 0 2 false
fails(@() point.rawset("none", 1)) // expect: the index 'none' (type='string') does not exist
fails(@() point.swap("x", "none")) // expect: the index doesn't exist
fails(@() point.swap("x", "s")) // expect: the index doesn't exist
show(point.x, type(point.getmetamethod("_add")), point.tostring().slice(0, 9)) // expect: 2 'function' '(instance'
let weak = point.weakref()
show(type(weak), weak.ref() == point, weak.$clone() == weak, type(weak.weakref()), weak.tostring().slice(0, 8)) // expect: 'weakref' true true 'weakref' '(weakref'
show(Base.call(null, 1).x, Base.acall([null, 1, 2]).x, Base.pcall().x) // expect: 1 1 1
