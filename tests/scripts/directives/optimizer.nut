#disable-optimizer
function plain(n) { local sum = 2 * 3; for (local i = 0; i < n; i++) sum += i; return sum }
#enable-optimizer
function fused(n) { local sum = 2 * 3; for (local i = 0; i < n; i++) sum += i; return sum }
println(plain(10), fused(10)) // expect: 51 51
