// Scripts that keep all that they make, one to a paragraph. `N` is a size that the test supplies.

// one array
let kept = []
for (;;) kept.append(0)

// one table
let kept = {}
for (local i = 0; ; i++) kept[i] <- i

// one table with string keys
let kept = {}
for (local i = 0; ; i++) kept[i.tostring()] <- i

// one class
let Kept = class {}
for (local i = 0; ; i++) Kept[i] <- i

// one blob
let kept = require("iostream").blob(), text = "".join(array(100, "0123456789"))
for (;;) kept.writestring(text)

// a string that doubles
for (local text = "ab"; ; ) text += text

// a string that grows by half
for (local text = "ab"; ; ) text = $"{text}{text.slice(text.len() / 2)}"

// an array that doubles
let kept = [0]
for (;;) kept.extend(kept)

// a blob that doubles
let kept = require("iostream").blob(1)
for (;;) kept.writeblob(kept)

// a request for a huge array
array(0x7FFF_FFFF_FFFF_FFFF)

// a request for a huge resize
array(1).resize(0x1_0000_0001)

// a request for a huge blob
require("iostream").blob(0x7FFF_FFFF_FFFF_FFFF)

// a huge join
"".join(array(N, "".join(array(N, "ab"))))

// a huge replacement
let text = "".join(array(N, "a"))
text.replace("a", text)

// a huge substitution
let text = "".join(array(N, "{0}"))
text.subst(text)

// a huge format
let text = "".join(array(N, "%s"))
require("string").format.acall(array(N + 2, text))

// escaping again and again
for (local text = "\\"; ; ) text = text.escape()

// splitting ever more
for (local text = "ab,"; ; text += text) text.split(",")

// empty tables
let kept = []
for (;;) kept.append({})

// a list of tables
for (local kept = null; ; ) kept = { kept }

// tables that outgrow their first form
for (local kept = null; ; ) kept = { kept, a = 1, b = 1, c = 1, d = 1, e = 1, f = 1, g = 1, h = 1 }

// nested arrays
for (local kept = null; ; ) kept = [kept]

// short strings
let kept = []
for (local i = 0; ; i++) kept.append(i.tostring())

// strings of a page
let kept = [], page = "".join(array(4097, "a"))
for (local i = 0; ; i++) kept.append(page + i)

// closures
for (local kept = null; ; ) { let inner = kept; kept = @() inner }

// captured variables
for (local kept = null; ; ) { local inner = kept; kept = function() { inner = null } }

// bound functions
for (local kept = null; ; ) kept = type.bindenv({ kept })

// instances
let Link = class { next = null; constructor(next) { this.next = next } }
for (local kept = null; ; ) kept = Link(kept)

// a line of classes
for (local Kept = class {}; ; ) Kept = class (Kept) {}

// generators
function hold(value) { yield value }
for (local kept = null; ; ) kept = hold(kept)

// suspended threads
for (local kept = null; ; ) { let thread = newthread(@(held) suspend() ?? held); thread.call(kept); kept = thread }

// threads with deep stacks
function dive(n) { return 1 + (n ? dive(n - 1) : suspend()) }
let kept = []
for (;;) { kept.append(newthread(dive)); kept.top().call(20000) }

// compiled functions
let kept = []
for (;;) kept.append(compilestring("return @(a, b) a.b + b.a"))

// compiled functions with long names
let name = "".join(array(N, "name"))
let kept = []
for (;;) kept.append(compilestring("", name))

// compiled functions with many lines
let source = "".join(array(N, "\n")) + "return @() 1"
let kept = []
for (;;) { kept.append(compilestring(source)()); try { kept.top()(1) } catch (_) {} }

// ever longer source
for (local source = "type([1]);"; ; source += source) compilestring(source)

// ever more functions in one source
for (local source = "type(@() 1);"; ; source += source) compilestring(source)

// an ever longer literal
for (local text = "a"; ; text += text) compilestring($"return \"{text}\"")

// constants that double
local source = "const C0 = \"ab\"\n"
for (local i = 1; i < 60; i++) source += $"const C{i} = C{i - 1} + C{i - 1}\n"
compilestring(source)

// one long constant, read many times
getconsttable().BOX <- { text = "".join(array(N, "0123456789")) }
compilestring("".concat("const ALL = [", "".join(array(600, "BOX.text,")), "]"))
array(1 << 40)

// global constants
for (local i = 0; ; i++) compilestring($"global const C{i} = [{i}, {i}, {i}, {i}, {i}, {i}, {i}, {i}]")

// patterns
let { regexp } = require("string")
let kept = []
for (;;) kept.append(regexp("(?:a|b)+c*[d-f]{2,3}"))

// the stack of a match
let pattern = require("string").regexp("(a|b)*c")
for (local text = "ab"; ; text += text) pattern.match(text)

// blobs
let { blob } = require("iostream")
let kept = []
for (;;) kept.append(blob(1))

// serialized data that expands
let { blob } = require("iostream")
let list = [[]]
for (;; list.extend(list)) { let data = blob(); data.writeobject(list); data.seek(0); data.readobject() }

// deduplicating ever more
let list = [[]]
for (;; list.extend(list)) deduplicate_object(list)

// sorting ever more
let list = [1, 2.5]
for (;; list.extend(list)) list.sort()

// pairs of ever more
let table = {}
for (local size = 1; ; size *= 2) { while (table.len() < size) table[table.len()] <- 0; table.topairs() }

// ever more arguments
let list = [0]
for (;; list.extend(list)) (@(...) vargv).acall(list)

// keepref
for (;;) keepref([])

// persist
for (local i = 0; ; i++) persist(i.tostring(), @() [])

// small objects, and then large ones
local kept = null
for (local i = 0; i < N * 2; i++) kept = [kept]
kept = []
for (local i = 0; ; i++) kept.append(array(20000, i))

// behind a catch
let kept = []
for (;;) try { kept.append(array(1000)) } catch (_) { kept.pop() }

// tasks that never start
async function idle() {}
for (;;) idle()

// tasks that wait
let never = require("async").Future()
async function wait() { wait(); await never }
wait()

// failed tasks that quote a long source
let source = "(" + "".join(array(N, " ")), kept = []
async function fail() { kept.append(fail()); kept.top().markHandled(); compilestring(source) }
fail().markHandled()

// waits on one future
let { Future } = require("async")
let inputs = array(1000, Future())
async function gather() { for (;;) { Future.race(inputs); await 0 } }
gather()

// compilations inside each other
let source = "const function [pure] f() { ::dive() }\nconst C = f()\n" + "".join(array(N / 2, "type(1);"))
::dive <- @() compilestring(source)
::dive()
