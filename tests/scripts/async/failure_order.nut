// A failure passes at once through the tasks that await outside any try, nearest first.
from "async" import Future

let log = []
let gate = Future()
async function pass(f) { await f }
async function guard(f) { try { await f } catch (Future never) {} }
async function watch(name, f) { try { await f } catch (e) { log.append(name + e) } }

let far = pass(pass(gate))
let guarded = guard(gate)
let watchers = [watch("far", far), watch("guarded", guarded), watch("near", pass(gate)), watch("direct", gate)]

async function main() {
  gate.reject("!")
  println(far.getState(), guarded.getState()) // expect: faulted pending
  await Future.all(watchers)
  println(" ".join(log)) // expect: direct! near! far! guarded!
}
main()
