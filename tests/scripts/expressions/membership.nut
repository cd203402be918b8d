from "../fixtures/errors.nut" import thrown

class Animal { legs = 4; function speak() {} }
class Dog(Animal) {}
let table = { present = null }
println("present" in table, "absent" in table, "absent" not in table, "len" in table)
// expect: true false true false
println(0 in [5], 5 in [5], 1 in "ab", "a" in null) // expect: true false true false
println("legs" in Dog, "speak" in Dog(), "wings" in Dog()) // expect: true true false
println(Dog() instanceof Animal, Animal() instanceof Dog, 1 instanceof Dog)
// expect: true false false
println(thrown(@() Dog() instanceof table))
// expect: cannot apply instanceof between a table and a instance
