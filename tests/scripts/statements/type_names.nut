from "../fixtures/errors.nut" import thrown, rejection, run

class Thing {}
let samples = [
  1, 1.5, true, "", null, {}, [], @() 1, print, (function() { yield })(), newthread(@() 1),
  Thing, Thing(),
]
function accepted(name) {
  let check = run($"return function(_value: {name}) \{\}")
  let fitting = samples.filter(@(it) thrown(@() check(it)) == "no error")
  return $"{name}:" + ",".join(fitting.map(@(it) type(it)))
}
let all = @(names) " ".join(names.split(" ").map(accepted))

println(all("int float number bool string null"))
// expect: int:integer float:float number:integer,float bool:bool string:string null:null
println(all("table array function generator thread"))
// expect: table:table array:array function:function,function generator:generator thread:thread
println(all("class instance userdata userpointer"))
// expect: class:class instance:instance userdata: userpointer:
println(accepted("any").split(",").len()) // expect: 13
println(run("return @(link: weakref) link.ref()")(Thing.weakref()) == Thing) // expect: true
println(rejection("local n: whole = 1") != "no error") // expect: true
