// A blob as a stream and as a sequence of bytes.
from "../fixtures/show.nut" import show, fails
from "iostream" import blob, stream

let bytes = blob()
show(typeof bytes, bytes instanceof stream, bytes.len(), bytes.eos(), blob(3).len(), blob(3).eos()) // expect: 'blob' true 0 1 3 null
show(bytes.writestring("abcdef"), bytes.tell(), bytes.flush(), bytes.tostring().startswith("(instance")) // expect: 6 6 1 true
show(bytes.seek(1), bytes.seek(2, 'c'), bytes.tell(), bytes.seek(-1, 'e'), bytes.tell(), bytes.seek(2, 'b')) // expect: 0 0 3 0 5 0
show(bytes.seek(7), bytes.seek(-1), bytes.seek(1, 'e'), bytes.tell()) // expect: -1 -1 -1 2
fails(@() bytes.seek(0, 'x')) // expect: invalid origin
let part = bytes.readblob(2)
show(part.as_string(), part.tell(), bytes.readblob(99).as_string(), bytes.eos()) // expect: 'cd' 0 'ef' 1
fails(@() bytes.readblob(1)) // expect: no data left to read
bytes.seek(-1, 'e')
show(bytes.writeblob(part), bytes.as_string()) // expect: 2 'abcdecd'
fails(@() bytes.writeblob((class {})())) // expect: invalid parameter
bytes.swap2()
show(bytes.as_string()) // expect: 'badcced'
bytes.swap4()
show(bytes.as_string()) // expect: 'cdabced'
bytes.resize(2)
bytes.resize(3)
bytes[0] = 0x1FF
let copy = clone bytes
copy[1] = 7
let seen = []
foreach (index, byte in bytes)
  seen.append([index, byte])
show(seen, copy[0], copy[1], bytes.tell()) // expect: [[0 255] [1 100] [2 0]] 255 7 2
fails(@() bytes[3]) // expect: Error in '_get' metamethod: index out of range
fails(@() bytes[1.0]) // expect: Error in '_get' metamethod: parameter 1 of '_get' has an invalid type 'float' ; expected: 'integer'
fails(function() { bytes[-1] = 0 }) // expect: Error in '_set' metamethod: index out of range
fails(@() blob(-1)) // expect: cannot create blob with negative size
fails(@() bytes.resize(-1)) // expect: resize failed, cur size=3, requested=-1
fails(@() blob.instance().len()) // expect: the stream is invalid
show((class(blob) { constructor() { base.constructor(5) } })().len()) // expect: 5
part.seek(1)
part.writeblob(part)
show(part.as_string()) // expect: 'ccd'
fails(@() freeze(bytes).writen(1, 'b')) // expect: trying to modify immutable 'instance'
