// What is found inside a frozen function or thread is frozen.
function attempt(f) { try { f(); println("written") } catch (e) { println(e) } }

let data = { n = 0 }
local reassigned = null
reassigned = data
let worker = newthread(function(held) { suspend(); return held })
worker.call(data)
let config = freeze({
  captures = @() [data, reassigned]
  defaults = @(x = data) x
  callable = class { function _call(_this, x = data) { return x } }
  worker
})

attempt(function() { config.captures.getfreevar(0).value.n = 1 }) // expect: trying to modify immutable 'table'
attempt(function() { config.captures.getfreevar(1).value.n = 1 }) // expect: trying to modify immutable 'table'
attempt(function() { config.captures.bindenv({}).getfreevar(0).value.n = 1 }) // expect: trying to modify immutable 'table'
attempt(function() { config.defaults.getfuncinfos().defparams[0].n = 1 }) // expect: trying to modify immutable 'table'
attempt(function() { config.callable.getfuncinfos().defparams[0].n = 1 }) // expect: trying to modify immutable 'table'
attempt(function() { config.worker.getstackinfos(0).locals.held.n = 1 }) // expect: trying to modify immutable 'table'
println(data.n) // expect: 0
attempt(function() { (@() data).getfreevar(0).value.n = 1 }) // expect: written
