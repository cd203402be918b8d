// The bits of numbers, and each code of `readn` and `writen`.
from "../fixtures/show.nut" import show, fails
from "iostream" import blob, castf2i, casti2f, swap2, swap4, swapfloat

show(castf2i(1.0), casti2f(castf2i(-2.5)), swap2(0x1234), swap4(0x12345678)) // expect: 4607182418800017408 -2.5 13330 2018915346
show(castf2i(swapfloat(0.1)), swapfloat(swapfloat(0.1))) // expect: 4591870180083734937 0.1

function through(value, code) {
  let bytes = blob()
  bytes.writen(value, code)
  bytes.seek(0)
  return [bytes.len(), bytes.readn(code)]
}

show(through(200, 'c'), through(-1, 'b'), through(40000, 's'), through(-1, 'w')) // expect: [1 -56] [1 255] [2 -25536] [2 65535]
show(through(0x180000000, 'i'), through(-0x180000000, 'l'), through(2.9, 'i')) // expect: [4 -2147483648] [8 -6442450944] [4 2]
show(through(0.1, 'f')[1] == 0.1, through(0.1, 'd')[1] == 0.1, through(3, 'f'), through(3, 'd')) // expect: false true [4 3] [8 3]
fails(@() through(1, 'x')) // expect: invalid format
fails(@() blob(3).readn('i')) // expect: io error
