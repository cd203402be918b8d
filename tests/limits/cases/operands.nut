// Gives the built-ins that need no files or processes, and a function that makes odd operands.
let { blob } = require("iostream")
let { regexp } = require("string")
let { Future } = require("async")

let builtins = []
function gather(prefix, holder) {
  foreach (name, member in holder)
    if (type(member) == "class") gather(name, member)
    else if (type(member) == "function" && !name.startswith("set")) builtins.append([$"{prefix}.{name}", member, holder])
}
gather("root", getroottable())
foreach (module in ["types", "math", "string", "iostream", "async", "debug", "datetime", "modules"])
  gather(module, require(module))

function operands() {
  let list = [3, 1.5, "a", null, [0, 1]], table = { a = 1, [0] = list }, bytes = blob(3)
  let thread = newthread(function(...) { suspend(); return table })
  thread.call()
  // Each of these empties whatever is being worked on.
  let wreck = function(...) { list.clear(); table.clear(); bytes.resize(0); array(9, {}); return 1 }
  let Wrecker = class { _tostring = wreck; _cmp = wreck; _get = wreck; _cloned = wreck; __getstate = wreck }
  list.append(Wrecker(), Wrecker())
  let high = 0x7FFF_FFFF_FFFF_FFFF, infinity = 1e308 * 10
  return [0, 1, -1, 2, 'l', 'e', 1 << 32, high, -high - 1, 0.5, -0.0, 1e300, infinity, infinity - infinity,
    null, true, "", "a", "%s%d{0}{a}", "\xff\0(", "-9223372036854775809", list, [], [list, table], [Wrecker(), Wrecker()],
    table, {}, wreck, @(a, b) a <=> b, print, Wrecker, Wrecker(), bytes, blob.instance(), regexp("(a*)*"), Future(),
    thread, (function() { yield })()]
}

// `this` is mostly of the built-in's own class, since anything else is refused at once.
function attempt(builtin, holder, picks) {
  let all = operands(), own = type(holder) == "class" ? all.filter(@(it) it instanceof holder) : []
  let chosen = picks.map(@(pick) all[pick % all.len()])
  if (own.len() && picks[0] % 8) chosen[0] = own[picks[0] / 8 % own.len()]
  builtin.acall(chosen)
}

return [builtins.sort(@(a, b) a[0] <=> b[0]), attempt]
