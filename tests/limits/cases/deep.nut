// Scripts that nest `N` deep or without end, one to a paragraph. Each may succeed, or fail with an
// error that it can catch.

// calls
function dive() { return 1 + dive() }
dive()

// constructors
let Deep = class { constructor() { this.getclass()() } }
Deep()

// generators under foreach
function walk() { foreach (v in walk()) yield v }
resume walk()

// generators under resume
function walk() { yield resume walk() }
resume walk()

// threads
function dive() { newthread(dive).call() }
dive()

// threads that wake each other
local next = null
for (local i = 0; i < N / 10; i++) { let inner = next; next = newthread(function() { suspend(); inner?.wakeup() }); next.call() }
next.wakeup()

// pcall
function dive() { dive.pcall(null) }
dive()

// acall
function dive() { dive.acall([null]) }
dive()

// acall of acall
let list = [print.acall]
list.append(list)
print.acall.acall(list)

// map
function dive(_) { array(1).map(dive) }
dive(0)

// reduce
function dive(_a, _b) { array(2).reduce(dive) }
dive(0, 0)

// sort
function dive(_a, _b) { array(1000).sort(dive) }
dive(0, 0)

// the filter of join
function dive(_) { "".join([1], dive) }
dive(0)

// the message of an assertion
function dive() { assert(false, dive) }
dive()

// _tostring under interpolation
$"{(class { function _tostring() { return $"{this}" } })()}"

// _tostring under subst
"{0}".subst((class { function _tostring() { return "{0}".subst(this) } })())

// _tostring under print
print((class { function _tostring() { print(this); return "" } })())

// _get
let Deep = class { function _get(key) { return this[key] } }
Deep().key

// _set
let Deep = class { function _set(key, value) { this[key] = value } }
Deep().key = 1

// _call
let Deep = class { function _call(_) { this() } }
Deep()()

// _cmp
let Deep = class { function _cmp(other) { return this <=> other } }
Deep() < Deep()

// _cloned
clone (class { function _cloned(_) { clone this } })()

// _nexti
foreach (_ in (class { function _nexti(_) { foreach (_v in this) {} } })()) {}

// _lock
let Deep = class { function _lock() { this() } }
Deep()

// a bound constructor
let Deep = class {}
Deep.constructor <- (@() Deep()).bindenv({})
Deep()

// compiling
::dive <- @() compilestring("::dive(); return")()
::dive()

// constants that compile
::dive <- @() compilestring("const function [pure] f() { return ::dive() }\nconst C = f()")
::dive()

// persist
function dive() { persist("key", dive) }
dive()

// an error handler
let { seterrorhandler } = require("debug")
function dive(_) { seterrorhandler(dive); newthread(function() { throw 1 }).call() }
dive(0)

// __getstate
let classes = {}
let { blob } = require("iostream")
classes.Deep <- class { function __getstate() { blob().writeobject([[[[this]]]], classes) } }
blob().writeobject(classes.Deep(), classes)

// arrays, hashed
local nest = []
for (local i = 0; i < N; i++) nest = [nest]
require("math").deep_hash(nest)

// tables, serialized
local nest = {}
for (local i = 0; i < N; i++) nest = { nest }
require("iostream").blob().writeobject(nest)

// keys, serialized
local nest = {}
for (local i = 0; i < N; i++) nest = { [nest] = 1, [[]] = 2 }
require("iostream").blob().writeobject(nest)

// arrays, read
let data = require("iostream").blob()
data.writestring("\xEA" + "".join(array(N, "\x51\x01")))
data.seek(0)
data.readobject()

// arrays, deduplicated
local nest = []
for (local i = 0; i < N; i++) nest = [nest]
deduplicate_object(nest)

// tables, thrown
local nest = {}
for (local i = 0; i < N; i++) nest = { nest }
throw nest

// closures, generators and threads, collected
function hold(value) { yield value }
local nest = null
for (local i = 0; i < N; i++) { let inner = hold(nest); nest = newthread(@() inner) }
require("debug").collectgarbage()

// classes, derived
local Last = class {}
for (local i = 0; i < N; i++) Last = class (Last) {}
Last() instanceof Last

// tasks that await each other, and fail
async function dive(n) { if (n) await dive(n - 1); throw "bottom" }
dive(N)

// futures of futures
let { Future } = require("async")
let first = Future()
local last = first
for (local i = 0; i < N; i++) last = Future.race([last])
first.reject("bottom")

// groups in a pattern
require("string").regexp("".join(array(N, "(")) + "a" + "".join(array(N, ")")))

// turns of a pattern
require("string").regexp("(a|b)*").match("".join(array(N, "a")))

// source, a pattern and data, at every depth of callbacks
let { regexp } = require("string")
let { blob } = require("iostream")
let { deep_hash } = require("math")
let pattern = "".join(array(199, "(")) + "a" + "".join(array(199, ")"))
let source = "return " + "".join(array(150, "@() [")) + "".join(array(150, "]"))
local nest = []
for (local i = 0; i < 198; i++) nest = [nest]
function dive(_) {
  foreach (job in [@() regexp(pattern), @() compilestring(source), @() blob().writeobject(nest), @() deep_hash(nest)])
    try { job() } catch (_e) {}
  array(1).each(dive)
}
dive(0)
