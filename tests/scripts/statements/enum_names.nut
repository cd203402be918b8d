// A parameter hides an enum, also before a dot.
enum Mode { FAST }
function read(Mode) { return Mode.FAST + Mode.other }
println(read({ FAST = 5, other = 1 }), Mode?.SLOW) // expect: 6 null
