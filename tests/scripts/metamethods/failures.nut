from "../fixtures/errors.nut" import thrown

function with(name, method) { return (class { [name] = method })() }
let fail = function(...) { throw "failed" }

println(thrown(@() with("_add", fail) + 1), thrown(@() -with("_unm", fail)))
// expect: failed failed
println(thrown(@() with("_call", fail)()), thrown(@() clone with("_cloned", fail)))
// expect: failed failed
println(thrown(@() typeof with("_typeof", fail)), thrown(@() "" + with("_tostring", fail)))
// expect: failed failed
println(thrown(@() with("_lock", fail)), thrown(@() with("_newslot", fail).key <- 1))
// expect: failed failed
println(thrown(@() with("_get", fail)?.key)) // expect: Error in '_get' metamethod: failed
println(thrown(@() with("_get", function(_key) { throw 5 }).key))
// expect: Error in '_get' metamethod: '5' (type='integer')
println(thrown(function() { with("_set", fail).key = 1 }))
// expect: Error in '_set' metamethod: failed
println(thrown(function() { foreach (_ in with("_nexti", @(_previous) "key")) {} }))
// expect: _nexti returned an invalid idx
println(thrown(@() with("_add", 1) + 1)) // expect: arith op + between 'instance' and 'integer'
println(thrown(@() with("_add", function(other) { return this + other }) + 1))
// expect: Native stack overflow
