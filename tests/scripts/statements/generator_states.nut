from "../fixtures/errors.nut" import thrown

function three() { yield 1; yield null; yield 3 }
function rest(generator) {
  let all = []
  foreach (index, value in generator)
    all.append($"{index}={value}")
  return $"[{" ".join(all)}]"
}
let started = three()
println(resume started, rest(started), started.getstatus(), rest(started))
// expect: 1 [0=null 1=3] dead []

local nosy
nosy = (function() { yield nosy.getstatus(); yield thrown(@() resume nosy) })()
println(resume nosy, resume nosy) // expect: running resuming active generator

// Arguments are checked at the call, and unpacked at the first step.
function unpack(_n: int, { key }) { yield key }
println(thrown(@() unpack("1", {})))
// expect: parameter 1 of 'unpack' has an invalid type 'string' ; expected: 'integer'
let lazy = unpack(1, {})
println(lazy.getstatus(), thrown(@() resume lazy), lazy.getstatus())
// expect: suspended the index 'key' (type='string') does not exist dead

// A suspended `try` catches nothing.
let guarded = (function() { try { yield 1; yield 2 } catch (_error) { yield "caught" } })()
println(thrown(function() { resume guarded; throw "outside" }), resume guarded) // expect: outside 2
