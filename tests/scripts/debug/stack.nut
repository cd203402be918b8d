let { getstackinfos, getlocals, get_stack_top } = require("debug")
let names = @(table) ",".join(table.keys().sort())

function describe() {
  let found = []
  for (local level = 0; level < 4; level++) {
    let { func, line } = getstackinfos(level)
    found.append($"{func}:{line}")
  }
  println(" ".join(found))
}
;[1].each(function visit(_) { describe() }) // expect: getstackinfos:-1 describe:7 visit:12 each:-1
println(getstackinfos(0).src, getstackinfos(-1), getstackinfos(99)) // expect: NATIVE null null

function callers() { let found = getlocals(2); return found }
function sample(parameter, ...) {
  local shared = parameter + 1
  let bump = @() shared++
  bump()
  { local gone = parameter; gone++ }
  println(names(callers()), callers().shared) // expect: bump,callers,getlocals,getstackinfos,names,parameter,shared 3
  println(getlocals(1, true).vargv[0], "this" in getstackinfos(1).locals) // expect: extra true
}
sample(1, "extra")
println(getlocals(99).len(), get_stack_top()) // expect: 0 1
