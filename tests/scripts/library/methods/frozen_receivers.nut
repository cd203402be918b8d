// No method changes a frozen receiver.
from "../fixtures/show.nut" import show, fails

let list = freeze([2, 1])
fails(@() list.append(0)) // expect: Cannot modify immutable object
fails(@() list.extend([])) // expect: Cannot modify immutable object
fails(@() list.pop()) // expect: Cannot modify immutable object
fails(@() list.insert(0, 0)) // expect: Cannot modify immutable object
fails(@() list.remove(0)) // expect: Cannot modify immutable object
fails(@() list.resize(2)) // expect: Cannot modify immutable object
fails(@() list.reverse()) // expect: Cannot modify immutable object
fails(@() list.clear()) // expect: Cannot modify immutable object
fails(@() list.swap(0, 1)) // expect: Cannot modify immutable object
fails(@() list.sort()) // expect: Cannot modify immutable object
fails(@() list.apply(@(v) v)) // expect: Cannot modify immutable object
fails(@() list.replace_with([])) // expect: Cannot modify immutable object
let table = freeze({ a = 1, b = 2 })
fails(@() table.rawset("a", 0)) // expect: Cannot modify immutable object
fails(@() table.rawdelete("a")) // expect: Cannot modify immutable object
fails(@() table.clear()) // expect: Cannot modify immutable object
fails(@() table.swap("a", "b")) // expect: Cannot modify immutable object
fails(@() table.__update({})) // expect: Cannot modify immutable object
fails(@() table.replace_with({})) // expect: Cannot modify immutable object
let Kind = freeze(class { a = 1 })
fails(@() Kind.rawset("a", 0)) // expect: Cannot modify immutable object
fails(@() Kind.newmember("b", 0)) // expect: trying to modify immutable 'class'
fails(@() Kind.lock()) // expect: trying to modify immutable 'class'
fails(@() freeze(Kind()).rawset("a", 0)) // expect: Cannot modify immutable object
show(list, table, Kind.a) // expect: [2 1] {a=1 b=2} 1
