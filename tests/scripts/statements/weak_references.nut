from "debug" import collectgarbage

let kept = { name = "kept" }
let [strong, holder] = (function() {
  let lost = { name = "lost" }, cycle = {}
  cycle.self <- cycle
  return [kept, { kept = kept.weakref(), lost = lost.weakref(), cycle = cycle.weakref() }]
})()
collectgarbage()
println(holder.kept == strong, holder.lost, holder.cycle, holder.len(), "lost" in holder)
// expect: true null null 3 true

// Only a slot reads as the target.
let link = kept.weakref()
println(type(link), link.ref().name, link == kept.weakref(), link == kept)
// expect: weakref kept true false
println((@(it) type(it))(link), (@(...) type(vargv[0]))(link)) // expect: weakref table
foreach (key, value in { [link] = link })
  println(type(key), type(value)) // expect: weakref table
println(type((1).weakref()), type(true.weakref())) // expect: integer bool
