class Counter {
  log = null
  constructor() { this.log = ["made"] }
  function _call(caller, a, b) { return $"{caller.name} asked for {a + b}" }
  function _cloned(original) { this.log = [].extend(original.log, ["cloned"]) }
  function _typeof() { return "Counter" }
  function _tostring() { return "/".join(this.log) }
}
let counter = Counter()
println({ name = "table", counter }.counter(1, 2)) // expect: table asked for 3
println(clone counter, counter) // expect: made/cloned made
println(typeof counter, type(counter)) // expect: Counter instance
println($"<{counter}>", "" + counter, counter.tostring()) // expect: <made> made made
