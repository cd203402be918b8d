// Files in each mode, with the methods of streams.
from "../fixtures/show.nut" import show, fails
from "io" import file

let path = $"{::__argv.top()}/notes é.bin"
let contents = @() file(path, "rb").readblob(99).as_string()

local notes = file(path, "w")
show(typeof notes, notes.writestring("hello"), notes.tell(), notes.len(), notes.flush(), notes.close()) // expect: 'file' 5 5 5 1 null
fails(@() notes.len()) // expect: the stream is invalid
notes = file(path, "a")
show(notes.tell(), notes.writen('!', 'b'), notes.close(), contents()) // expect: 5 null null 'hello!'
notes = file(path, "r+")
show(notes.readn('b'), notes.seek(0, 'c'), notes.writestring("a"), notes.flush(), contents()) // expect: 104 0 1 1 'hallo!'
show(notes.eos(), notes.seek(-1, 'e'), notes.readblob(9).as_string(), notes.eos()) // expect: null 0 '!' 1
fails(@() notes.readn('b')) // expect: io error
fails(@() file(path, "r").writestring("x")) // expect: io error
fails(@() clone notes) // expect: this object cannot be cloned
notes = file(path, "wb+")
notes.writeobject({ a = [1, "b"] })
notes.writeobject(2)
notes.seek(0)
show(notes.readobject(), notes.readobject(), notes.eos()) // expect: {a=[1 'b']} 2 1
fails(@() file($"{path}.absent", "r")) // expect: cannot open file
fails(@() file(path, "z")) // expect: invalid file mode

// Files that are never closed lose nothing, and do not use up the descriptors.
file(path, "w")
for (local turn = 0; turn < 1100; turn++)
  file(path, "a").writen(turn, 'b')
show(file(path, "r").len()) // expect: 1100
