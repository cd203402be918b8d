// A variable never holds a value that its annotation refuses.
local n: int = 1
try { n = (@() "text")() } catch (_error) {}
try { n += 0.5 } catch (_error) {}
println(n) // expect: 1
