// Data of a size `N` that the test supplies, and functions whose work is in proportion to it.
let { blob } = require("iostream")
let { deep_hash } = require("math")
let { format, regexp } = require("string")
let repeated = @(piece) "".join(array(N, piece))

let list = array(N).map(@(_, i) i * 7919 % N)
let words = list.map(@(n) $"word {n}"), floats = array(N, 0.1), table = list.totable()
let text = repeated("0123456789"), other = text + "x", spaces = repeated("          ")
let bytes = blob(N * 10), pattern = regexp(@"^\d+x"), code = repeated("type(1)\n")
let long = compilestring("local x = 0\n" + repeated("if (x < 0) x++; x = x * 3 + 1\n"))
let complainer = (class { function _get(_) { throw text } })()
local Last = class {}
for (local i = 0; i < N; i++) Last = class (Last) {}
let last = Last(), Other = class {}
getconsttable().TEXT <- text

return [
  @() (clone list).reverse().sort(),
  @() (clone words).sort(),
  @() (clone list).sort(@(a, b) b <=> a),
  @() list.contains(-1),
  @() list.reverse(),
  @() list.slice(0),
  @() clone list,
  @() [].extend(list),
  @() [].resize(N),
  @() array(N),
  @() list.insert(0, list.remove(0)),
  @() list.totable(),
  @() list.map(@(v) v),
  @() list.filter(@(v) v),
  @() list.reduce(@(a, b) b),
  @() list.apply(@(v) v),
  @() list.each(type),
  @() (@(...) 0).acall(list),
  @() ",".join(list),
  @() ",".join(words),
  @() ",".join(floats),
  @() clone table,
  @() table.keys(),
  @() table.topairs(),
  @() table.hasvalue(-1),
  @() table.__merge(table),
  @() table.__update(table),
  @() ({}).replace_with(table),
  @() deduplicate_object(list),
  @() text + "x",
  @() $"{text}{text}",
  @() text < other,
  @() text.indexof("9x"),
  @() text.contains("0123456789x"),
  @() text.replace("1", "22"),
  @() text.split("5"),
  @() text.split_by_chars("5"),
  @() text.toupper(),
  @() text.slice(1),
  @() text.escape(),
  @() text.subst(1),
  @() text.startswith(text),
  @() spaces.strip(),
  @() text.tofloat(),
  @() text.tointeger(),
  @() print(text),
  @() format("%s", text),
  @() format(text),
  @() pattern.search(text),
  @() pattern.match(text),
  @() deep_hash(list),
  @() deep_hash(table),
  @() blob(N),
  @() clone bytes,
  @() bytes.swap2(),
  @() bytes.as_string(),
  @() blob().writestring(text),
  @() blob().writeobject(list),
  @() blob().writeobject(table),
  @() compilestring(spaces),
  @() compilestring(code),
  @() long(),
  @() last instanceof Other,
  function() { try { throw last } catch (Other _) {} catch (_) {} },
  function() { try { complainer.key } catch (_) {} },
  @() compilestring("TEXT == 1"),
]
