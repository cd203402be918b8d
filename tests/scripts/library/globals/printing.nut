// `print` and `println` put a space between their arguments.

print("a", 1)
println("", 2.5, null, true) // expect: a 1 2.5 null true
println((class { function _tostring() { return "mine" } })()) // expect: mine
println("x", (class { function _tostring() { throw "broken" } })()) // expect: x < _tostring() call error >
error("to", "stderr")
errorln()
println("only stdout is compared") // expect: only stdout is compared
