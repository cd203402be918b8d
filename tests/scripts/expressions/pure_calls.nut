// Only `static` and `const` make a call run once.
function [pure] noisy() { print("ran "); return 1 }
let each = @() noisy(), once = @() static noisy()
println(each() + each(), once() + once()) // expect: ran ran ran 2 2

local list = []
let memo = static list
println(memo.is_frozen(), list.is_frozen()) // expect: true false
