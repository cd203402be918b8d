// Nothing runs, because the whole script is compiled first.
println("ran")
println(123456789012345678901234567890)
// expect error: oversized_integer.nut:3:
