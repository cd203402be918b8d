from "../fixtures/errors.nut" import thrown, rejection

function greet(name, greeting = "hello") { return $"{greeting} {name}" }
function count(first, ...) { return $"{first}+{vargv.len()}" }
function nothing() {}
println(greet("Ada"), greet("Ada", null), count(1), count(1, 2, 3), nothing())
// expect: hello Ada null Ada 1+0 1+2 null
println(thrown(@() greet()).endswith("(1 passed, 3 required)")) // expect: true
println(thrown(@() nothing(1)).endswith("(2 passed, 1 required)")) // expect: true

// A default is evaluated once, when the closure is made.
function collect(item, into = []) { return into.append(item).len() }
println(collect(1), collect(2)) // expect: 1 2

function [pure, nodiscard] square(n) { return n * n }
println(square(3), square.getfuncinfos().pure) // expect: 9 true
println(rejection("function [fast] f() {}")) // expect: ERROR: expected 'valid attribute name'
println(rejection("function f(a = 1, b) {}")) // expect: ERROR: expected '='

function counter() {
  local n = 0
  return { next = @() ++n, read = @() @() n }
}
let one = counter(), other = counter()
one.next(); one.next(); other.next()
println(one.read()(), other.read()()) // expect: 2 1
