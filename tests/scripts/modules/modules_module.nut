from "modules" import get_native_module_names, on_module_unload, reset_static_memos

println(" ".join(get_native_module_names().sort()))
// expect: async datetime debug io iostream math modules string system types
println(require("quirrel.native_modules").len()) // expect: 10

local evaluations = 0
let next = @() ++evaluations
let memo = @() static(next())
println(memo(), memo()) // expect: 1 1
reset_static_memos()
println(memo(), memo()) // expect: 2 2

try { on_module_unload(@(_a, _b) null) } catch (e) { println(e) }
// expect: Function accepts 'this' + optional argument, but provided function requires 3 args
