let first = persist("state", @() { n = 1 })
println(persist("state", @() { n = 2 }) == first, persist("other", @() []) == first) // expect: true false

function attempt(f: function) { try { f() } catch (e) { println(e) } }
attempt(@() persist("count", @() 0)) // expect: Persist 'count' is not mutable, probably an error
attempt(@() persist("count", function() { throw "no" })) // expect: Failed to call initializer
println(persist("count", @() [3])[0]) // expect: 3
