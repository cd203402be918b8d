// Gives what the test of every built-in needs: data of each kind, operands, and a way to call.
let { blob } = require("iostream")
let { regexp } = require("string")
let { Future } = require("async")

// Writes to all that `value` leads to, in every way that its type allows.
function tamper(value, depth = 0) {
  let kind = type(value)
  if (kind == "weakref") return tamper(value.ref(), depth)
  if (depth > 3 || !["table", "array", "class", "instance"].contains(kind)) return
  if (value instanceof Future) {
    try { tamper(value.getValue(), depth + 1) } catch (_) {}
    try { value.resolve(1) } catch (_) {}
  }
  let slots = []
  try { foreach (key, child in value) slots.append([key, child]) } catch (_) {}
  foreach ([key, child] in slots) {
    tamper(key, depth + 1)
    tamper(child, depth + 1)
    try { value[key] = 7 } catch (_) {}
  }
  try { value.added <- @() 7 } catch (_) {}
  try { value.append(7) } catch (_) {}
}

function meddle(...) {
  tamper([this, vargv])
  return 1
}

function make_data() {
  let captured = { n = 0 }
  let Base = class { inherited = { n = 0 } }
  let Kind = class (Base) {
    static shared = { n = 0 }
    field = { n = 0 }
    function _tostring() { meddle.call(this); return "" }
    function _cmp(other) { return meddle.call(this, other) }
    function _cloned(original) { meddle(original) }
    function __getstate() { return meddle.call(this) }
    function _call(_, given = captured) {}
  }
  let thread = newthread(function(held) { suspend(); return null })
  thread.call(captured)
  let settled = Future()
  settled.resolve({ n = 0 })
  return [
    { n = { n = 0 }, [{ n = 0 }] = [0], weak = captured.weakref() },
    array(20).map(@(_, i) [i, { n = 0 }]).totable(),
    [{ n = 0 }, [1], [1], captured.weakref()],
    [["n", { n = 0 }], [{ n = 0 }, [0]]],
    [Kind(), Kind()],
    { n = Kind(), Kind },
    Kind(), Kind, blob(4), regexp("n"), Future(), settled, thread, (function() { yield })(),
    function(given = captured) { return captured == null },
    captured,
  ]
}

// The frozen data, writable copies that share its parts, and plain values.
function make_operands(data) {
  let frozen = freeze(data)
  return [0, 1, 'b', true, null, "n", "{n}{0}", "_call", meddle, @(a, b) meddle(a, b)]
    .append({}, [], blob(), Future(), class {}, frozen[0].weakref(), clone frozen[0], clone frozen[2])
    .extend(frozen)
}

function attempt(builtin, operands) {
  try { return builtin.acall(operands) } catch (thrown) { return thrown }
}

return [make_data, make_operands, attempt, tamper]
