// Every form of async function gives a future, and runs after the script that called it.
from "async" import Future

async function statement(n: int): int { return n + 1 }
let expression = async function(...) { return vargv.len() }
let lambda = async @(f, extra = 100) await f + extra
class Counter {
  count = 10
  async function add(f) { this.count += await f; return this.count }
  static async function zero() { return 0 }
}
let record = { name = "record", async function get() { return this.name } }

async function main() {
  println(await statement(1), await expression(1, 2, 3)) // expect: 2 3
  println(await lambda(statement(0))) // expect: 101
  println(await Counter().add(statement(4)), await Counter.zero()) // expect: 15 0
  println(await record.get()) // expect: record
  try { statement(await lambda(0.5)) } catch (e) {
    println(e) // expect: parameter 1 of 'statement' has an invalid type 'float' ; expected: 'integer'
  }
}
let task = main()
assert(task instanceof Future && task.getState() == "pending")
