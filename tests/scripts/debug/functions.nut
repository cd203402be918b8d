let debug = require("debug")

function [pure] scale(n: int, unit: string|null = null, by = 2): number {
  @@"Scales a count"
  return n * by
}
function [nodiscard] gather(first, ...: int) { return [first, vargv] }

println(debug.get_function_decl_string(scale))
// expect: pure (table|userdata|instance|class|null).scale(n: int, [unit: string|null, by]): number
println(debug.get_function_decl_string(gather))
// expect: nodiscard (table|userdata|instance|class|null).gather(first, ...: int): any
println(debug.get_function_decl_string(debug.getlocals))
// expect: getlocals([level: int, include_internal: bool]): table

let info = debug.get_function_info_table(scale)
println(info.functionName, info.requiredArgs, info.native, info.pure) // expect: scale 1 false true
println(",".join(info.argNames), ",".join(info.argTypeMask), info.returnTypeMask) // expect: n,unit,by 2,17,-1 6
println(debug.get_function_info_table(gather).ellipsisArgTypeMask) // expect: 2
println(debug.get_function_info_table(print).native) // expect: true

println(" ".join([-1, 6, 256, 0x10011].map(debug.type_mask_to_string))) // expect: any number function string|weakref|null

class Shape {
  @@"A shape"
}
let settings = {
  @@"Settings"
}
println(debug.doc(scale), "/", debug.doc(gather)) // expect: Scales a count / null
println(debug.doc(Shape), "/", debug.doc(Shape()), "/", debug.doc(settings)) // expect: A shape / A shape / Settings
println(type(debug.doc(debug.getlocals))) // expect: string
