// A closure keeps its variables when an error leaves their block.
local read
try {
  local kept = "kept"
  read = @() kept
  throw "gone"
} catch (_error) {}
println(read()) // expect: kept

try { throw null } catch (error) { println(error) } // expect: null
