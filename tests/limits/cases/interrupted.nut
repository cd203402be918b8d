// Scripts to stop at every point, one to a paragraph. Each may change the table `state`, whose
// `list` always holds the numbers from 0 to 39 in some order.

// containers
let table = {}
foreach (n in state.list) table[$"key {n}"] <- [n, { n }]
foreach (key, _ in table) if (key.len() % 2) table.rawdelete(key)
state.result <- table.__merge({ a = 1 }).topairs().len() + (clone table).values().len()

// sorting
state.list.sort(@(a, b) b <=> a).reverse().sort().swap(0, 39)
state.result <- state.list.map(@(n) n.tostring()).sort().filter(@(it) it.len() > 1).top()

// strings
let { format, regexp } = require("string")
let text = ",".join(state.list.map(@(n) format("%03d", n)).sort())
state.result <- "{0} {1}".subst(text.split(",").len(), regexp(@"(\d+,)+").capture(text)[1].end) + text.replace("0", "zero")

// classes
class Base { n = 0; constructor(n) { this.n = n } function _add(other) { return this.getclass()(this.n + other.n) } }
class Derived (Base) { function _tostring() { return $"<{this.n}>" } function _get(_) { throw null } }
state.result <- $"{state.list.map(@(n) Derived(n)).reduce(@(a, b) a + b)}{Derived(0)?.absent}"

// generators, threads and errors
function numbers(list) { foreach (n in list) try { if (n % 2) throw n; yield n } catch (odd) { yield -odd } }
let thread = newthread(function(source) { foreach (n in source) suspend(n); return 0 })
local total = thread.call(numbers(state.list))
while (thread.getstatus() == "suspended") total += thread.wakeup()
state.result <- total

// tasks
let { Future } = require("async")
async function half(n) { if (await n % 2) throw "odd"; return n / 2 }
async function guarded(n) { try { return await half(n) } catch (_) { return 0 } }
async function main() { state.result <- (await Future.all([1, 2, 3, 4].map(guarded))).reduce(@(a, b) a + b) }
main()

// serializing and compiling
let data = require("iostream").blob()
data.writeobject({ list = state.list, name = "state" })
data.seek(0)
state.result <- compilestring("const K = [1, 2].len(); return @(it) it.list.len() * K")()(data.readobject())
