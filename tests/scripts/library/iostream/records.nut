// Tables that share all, some or none of their keys are each saved with their own.
from "../fixtures/show.nut" import show
from "iostream" import blob

let saved = blob()
saved.writeobject([{ a = 1, b = 2 }, { b = 4, a = 3 }, { a = 5, c = { a = 6, b = 7 } }, {}, { a = 8 }])
saved.seek(0)
show(saved.readobject()) // expect: [{a=1 b=2} {a=3 b=4} {a=5 c={a=6 b=7}} {} {a=8}]
