// Scripts that never end, one to a paragraph. `N` is a size that the test supplies.

// an empty do-while
do {} while (true)

// a counted loop that never arrives
for (local i = 0; i != -1; i += 2) {}

// continue
while (true) continue

// tail calls
function spin(n) { return spin(n + 1) }
spin(0)

// calls that branch
function both(n) { if (n > 0) { both(n - 1); both(n - 1) } }
both(100)

// throwing and catching
for (;;) try { throw 1 } catch (_) {}

// catching an error of the VM
for (;;) try { ({}).absent } catch (_) {}

// catching an error of a built-in
for (;;) try { [].remove("x") } catch (_) {}

// catching a stack overflow
function dive() { dive(); dive() }
for (;;) try { dive() } catch (_) {}

// recursing from the catch of a stack overflow
function dive() { try { dive() } catch (_) { dive() } }
dive()

// recursing from the catch of too many callbacks
function dive(_) { try { [1].each(dive) } catch (_e) { [1].each(dive) } }
for (;;) try { dive(0) } catch (_) {}

// a loop in a catch
try { for (;;) {} } catch (_) { for (;;) {} }

// pcall
for (;;) try { (function() { for (;;) {} }).pcall(null) } catch (_) {}

// short pcalls
let f = @() 1
for (;;) f.pcall(null)

// a thread
for (;;) try { newthread(function() { for (;;) {} }).call() } catch (_) {}

// new threads
for (;;) newthread(@() suspend()).call()

// waking a thread
let thread = newthread(function() { for (;;) suspend() })
thread.call()
for (;;) thread.wakeup()

// a thread whose error is dropped
let thread = newthread(function() { try { suspend() } catch (_) { for (;;) {} } })
thread.call()
thread.wakeupthrow("stop", false)

// a generator that never yields
function stuck() { for (;;) {} yield 1 }
for (;;) try { resume stuck() } catch (_) {}

// a generator that never ends
function count() { for (;;) yield 1 }
foreach (_ in count()) {}

// an iterator that never ends
foreach (_ in (class { function _nexti(_) { return 0 } function _get(_) { return 0 } })()) {}

// an array that grows as it is walked
let list = [0]
foreach (_ in list) list.append(0)

// a comparator
let pair = [2, 1]
pair.sort(function(_a, _b) { for (;;) {} })

// a callback of map, which drops some errors
array(1).map(function(_) { for (;;) {} })

// a _tostring under print, which drops its errors
print((class { function _tostring() { for (;;) {} } })())

// the message of an assertion
try { assert(false, function() { for (;;) {} }) } catch (_) {}

// a _get under in
"key" in (class { function _get(_) { for (;;) {} } })()

// a _lock
try { (class { function _lock() { for (;;) {} } })() } catch (_) {}

// metamethods
let value = (class { function _add(_) { return this } function _get(_) { return this } })()
for (;;) (value + value).next

// a constant
const function [pure] spin() { for (;;) {} }
const NEVER = spin()

// a constant in compiled text
try { compilestring("const function [pure] spin() { for (;;) {} }\nconst NEVER = spin()") } catch (_) {}

// a static expression
try { static((function() { for (;;) {} })()) } catch (_) {}

// the initializer of persist
try { persist("key", function() { for (;;) {} }) } catch (_) {}

// a hook of writeobject
let Stuck = class { function __getstate() { for (;;) {} } }
try { require("iostream").blob().writeobject(Stuck(), { Stuck }) } catch (_) {}

// compiling
for (;;) compilestring("return 1")

// failing to compile
for (;;) try { compilestring("return unknown") } catch (_) {}

// failing to compile among many constants
let stem = "".join(array(60, "name"))
for (local i = 0; i < 1000; i++) getconsttable()[$"{i}{stem}"] <- i
for (;;) try { compilestring($"return x{stem}") } catch (_) {}

// missing modules
for (;;) try { require("absent") } catch (_) {}

// loaded modules
for (;;) require("math")

// listing modules
for (;;) require("quirrel.native_modules")

// printing
for (;;) print("")

// making tables
for (local i = 0; ; i++) { let _ = { a = i, b = [i], c = @() i } }

// making larger tables
for (local i = 0; ; i++) { let _ = { a = i, b = i, c = i, d = i, e = i, f = i, g = i, h = i, j = i, k = i } }

// making classes
for (;;) { let _ = class { x = 0; function f() {} } }

// making instances
let Point = class { x = 0; constructor(x) { this.x = x } }
for (;;) Point(1)

// making strings
for (local i = 0; ; i++) { let _ = "item " + i }

// writing floats
for (local x = 0.1; ; x += 0.1) { let _ = $"{x}" }

// writing objects
let table = {}
for (;;) table.tostring()

// formatting floats
let { format } = require("string")
for (;;) format("%99.99f", 1e308)

// making patterns
let { regexp } = require("string")
for (;;) regexp(@"\w\W\d")

// making blobs
let { blob } = require("iostream")
for (;;) blob(1).writeobject(1)

// asking for absent members
let one = [1]
for (;;) one?.absent

// adding and removing a key
let table = array(100).map(@(_, i) i).totable()
for (local i = 100; ; i++) { table[i] <- i; table.rawdelete(i - 100) }

// a long loop body
compilestring("".concat("local x = 0\nfor (;;) {", "".join(array(N / 10, "x = x * 3 + 1\n")), "}"))()

// a long function
let long = compilestring("".concat("local x = 0\n", "".join(array(N / 10, "x = x * 3 + 1\n"))))
for (;;) long()

// a throw past many handlers
compilestring("".concat("local x = 0\nif (x) {", "".join(array(N / 10, "try { x++ } catch (_) {}\n")), "}\nfor (;;) try { throw 1 } catch (_) {}"))()

// a long chain of call
let call = print.call
for (;;) try { call.acall(array(N, call)) } catch (_) {}

// instanceof along a long line of classes
local Last = class {}
for (local i = 0; i < N / 10; i++) Last = class (Last) {}
let last = Last(), Other = class {}
for (;;) last instanceof Other

// a typed catch along a long line of classes
local Last = class {}
for (local i = 0; i < N / 10; i++) Last = class (Last) {}
let last = Last(), Other = class {}
for (;;) try { throw last } catch (Other _) {} catch (_) {}

// a field of a wide instance
let Wide = class {}
for (local i = 0; i < N / 4; i++) Wide[$"f{i}"] <- i
Wide.last <- 0
let wide = Wide()
for (;;) wide.last += 1

// making wide instances
let Wide = class {}
for (local i = 0; i < N / 4; i++) Wide[i] <- i
for (;;) clone Wide()

// walking a table that was emptied from both ends
let table = {}
for (local i = 0; i < N; i++) table[i] <- i
for (local i = 0; i < N / 2; i++) table.rawdelete(i)
for (local i = N - 1; i > N / 2; i--) table.rawdelete(i)
for (;;) foreach (_ in table) {}

// peeking into a table that lost its older half
let table = {}
for (local i = 0; i < N; i++) table[i] <- i
for (local i = 0; i < N / 2 - 50; i++) table.rawdelete(i)
for (local i = N; ; i++) { table[i] <- i; foreach (_ in table) break; if (i % 64 == 0) for (local k = 0; k < 64; k++) table.rawdelete(i - k) }

// a long error from a metamethod
let text = "".join(array(N, "0123456789")), value = (class { function _get(_) { throw text } })()
for (;;) try { value.key } catch (_) {}

// an error that quotes a long name
let f = compilestring("return @() 1", "".join(array(N, "0123456789")))()
for (;;) try { f(1) } catch (_) {}

// a long constant used many times
getconsttable().TEXT <- "".join(array(N, "0123456789"))
let source = "".join(array(500, "TEXT == 1\n"))
for (;;) compilestring(source)

// garbage beside much live data
let live = array(N * 3).map(@(_) {})
for (;;) { let _ = [] }

// hashing shared data
local tree = [0]
for (local i = 0; i < 100; i++) tree = [tree, tree]
require("math").deep_hash(tree)

// serializing shared data
local tree = []
for (local i = 0; i < 100; i++) tree = [tree, tree]
require("iostream").blob().writeobject(tree)

// a pattern that backtracks
let pattern = require("string").regexp("(a*)*b"), text = "".join(array(60, "a"))
for (;;) try { pattern.search(text) } catch (_) {}

// a task that never awaits
async function stuck() { for (;;) try { for (;;) {} } catch (_) {} }
stuck()

// a task that always awaits
async function spin() { for (;;) await 1 }
spin()

// tasks that start tasks
async function relay() { relay() }
relay()

// a task that awaits a stuck one, and tries again
async function stuck() { for (;;) {} }
async function retry() { for (;;) try { await stuck() } catch (_) {} }
retry()

// tasks that fail
async function fail() { throw 1 }
async function retry() { for (;;) try { await fail() } catch (_) {} }
retry()

// an error handler
require("debug").seterrorhandler(function(_) { for (;;) {} })
throw 1

// an error handler for tasks, which starts another
async function fail() { throw 1 }
require("debug").seterrorhandler(function(_error, _trace) { fail() })
fail()

// a debug hook
require("debug").setdebughook(function(_event, _source, _line, _name) { for (;;) {} })
print("")

// a loop under a debug hook
require("debug").setdebughook(@(_event, _source, _line, _name) null)
for (;;) {}

// kicking the watchdog
let debug = require("debug")
debug.set_script_watchdog_timeout_msec(1_000_000)
for (;;) debug.script_watchdog_kick()

// collecting
let { collectgarbage } = require("debug")
let live = array(N).map(@(_) [])
for (;;) collectgarbage()

// listing a deep stack
let { format_call_stack_string } = require("debug")
function dive(n) { if (n) dive(n - 1); for (;;) format_call_stack_string() }
dive(N / 10)

// describing a function
let f = @(a, b = 1) a
for (;;) f.getfuncinfos()
