from "../fixtures/errors.nut" import thrown, rejection

class Animal { legs = 4; function sound() { return $"{this.legs} legs" } }
class Bird(Animal) {
  legs = 2
  function keyed() { return base["sound"]() }
  function inherited() { return base.legs }
  function optional() { return base?.absent() }
  function nested() { return (@() base)() }
}
Bird.added <- function() { return base.sound() }
let bird = Bird()
println(bird.keyed(), bird.inherited(), bird.optional(), bird.nested(), bird.added())
// expect: 2 legs 4 null null 2 legs
println(rejection("class A {}\nclass B(A) { function f() { base.x = 1 } }"))
// expect: ERROR: can't assign to expression
println(thrown(@() (class { ["constructor"] = 1 })())) // expect: no error
println(thrown(@() clone Bird)) // expect: cloning a class
println(thrown(@() class(require("types").Table) {}))
// expect: Cannot inherit from built-in type 'table'
