// Hashes have fixed values, whatever the order of a table.
from "math" import hash, deep_hash
from "../fixtures/show.nut" import fails

println(hash(null), hash(true), hash(-1), hash(1.5), hash("é text")) // expect: 590702050579580475 598318617642003847 8630965108249925139 5110294402231046633 2610883769777483347
println(hash([1]), hash({ a = 1 }), hash(class {}), hash((class {})())) // expect: 3414471366042589339 3414506536892533116 3432554481883695875 3450569419839782505
println(deep_hash([1, [2.5, "x"]]), deep_hash([1, [2]], 2), deep_hash({ a = [1] }), deep_hash({})) // expect: 1789747121633376524 122624564051038712 3026655279150509056 3414506536892533116
println(deep_hash({ a = 1, b = 2 }) == deep_hash({ b = 2, a = 1 })) // expect: true
println(deep_hash({ a = 1, b = 2 }) == deep_hash({ a = 2, b = 1 })) // expect: false
let cycle = []
cycle.append(cycle)
println(deep_hash(cycle)) // expect: 5873518400796968133
fails(@() hash(hash)) // expect: unsupported type for hashing
fails(@() deep_hash([hash])) // expect: unsupported type for hashing
fails(@() deep_hash([], 0)) // expect: hashing depth must be between 1 and 200
fails(@() deep_hash([], 201)) // expect: hashing depth must be between 1 and 200
