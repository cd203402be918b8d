function caught(name: string): string {
  try { require(name) } catch (e) { return e }
  return "loaded"
}
println(caught("absent.nut")) // expect: Script file absent.nut (absent.nut) not found
println(caught("fixtures/throws.nut").split(" (")[0]) // expect: Failed to run script fixtures/throws.nut
println(caught("fixtures/cycle.nut").split(" (")[0]) // expect: Failed to run script fixtures/cycle.nut
println(caught(__filename__).contains("possible circular require() call")) // expect: true
