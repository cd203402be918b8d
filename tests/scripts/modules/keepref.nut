from "debug" import collectgarbage

let weak = { kept = null, dropped = null }
function fill() {
  weak.kept = keepref({}).weakref()
  weak.dropped = {}.weakref()
}
fill()
collectgarbage()
println(type(weak.kept), type(weak.dropped)) // expect: table null
