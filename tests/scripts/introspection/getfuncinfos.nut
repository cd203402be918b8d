local low = 1, high = 2
function clamp(n: int, fallback: string|null = "none", step = 5): int {
  @@"Keeps n in range"
  return n < low ? low : high
}
let info = clamp.getfuncinfos()
println(info.name, info.line, info.native, info.src == __FILE__, info.doc) // expect: clamp 2 false true Keeps n in range
println(",".join(info.parameters), ",".join(info.defparams)) // expect: this,n,fallback,step none,5
println(",".join(info.typecheck), info.return_type_mask) // expect: 49313,2,17,-1 2
println(info.required_params, info.varargs, info.freevars, info.pure) // expect: 2 false 2 false
println(",".join(clamp.bindenv({}).getfuncinfos().defparams)) // expect: none,5

let rest = (@[pure, nodiscard] (first, ...: float) first).getfuncinfos()
println(",".join(rest.parameters), rest.varargs, rest.varargs_type_mask) // expect: this,first true 4
println(rest.pure, rest.nodiscard) // expect: true true

let native = array.getfuncinfos()
println(native.name, native.native, native.paramscheck, native.src) // expect: array true -2 null
println(",".join(native.parameters), native.defparams.len()) // expect: this,size,default_value 1
println("".len.getfuncinfos().paramscheck, "".len.getfuncinfos().typecheck[0]) // expect: 1 16

// An object is described by its _call.
class Callable { function _call(_this, amount) { return amount } }
class Plain {}
println(Callable.getfuncinfos().name, Callable().getfuncinfos().parameters[2]) // expect: _call amount
println(Plain.getfuncinfos(), Plain().getfuncinfos(), { _call = clamp }.getfuncinfos()) // expect: null null null
