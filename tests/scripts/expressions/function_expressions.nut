let add = function(a, b) { return a + b }
let factorial = function product(n) { return n < 2 ? 1 : n * product(n - 1) }
let adder = @(a) @(b) a + b
let Point = class { x = 7 }
println(add(1, 2), factorial(5), adder(3)(4), Point().x, (@() "at once")())
// expect: 3 120 7 7 at once

let double = async @(n) n * 2
let report = async function(n) { println("awaited", await double(n)) }
report(4)
println("started") // expect: started
// expect: awaited 8
