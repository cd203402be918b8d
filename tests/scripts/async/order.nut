// Steps run first in, first out, and every await takes one.
from "async" import Future

let log = []
let gate = Future()
async function stepper(name) { foreach (i in [0, 1]) { log.append($"{name}{i}"); await null } }
async function waiter(name) { log.append(name + await gate) }
async function opener() { await null; gate.resolve("!"); log.append("opened") }

let tasks = [waiter("x"), stepper("a"), waiter("y"), opener(), stepper("b")]
log.append("script")

async function report() {
  await Future.all(tasks)
  println(" ".join(log)) // expect: script a0 b0 a1 opened b1 x! y!
}
report()
