// Any output would fail this test: nothing may run.
println("ran")
println(123456789012345678901234567890)
// expect error: oversized_integer.nut:3:
