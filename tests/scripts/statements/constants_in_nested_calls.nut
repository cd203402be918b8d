const CEILING = 12
let settings = freeze({ floor = 2 })
function inner(n) { return n > CEILING ? CEILING : n < settings.floor ? settings.floor : n }
function outer(n) { return inner(n) }
println(outer(99), outer(0)) // expect: 12 2
