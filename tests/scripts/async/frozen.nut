// A frozen future cannot be settled by a script, and what it gives is frozen.
from "async" import Future

function attempt(f) { try { f(); println("written") } catch (e) { println(e) } }
let source = Future()
let view = freeze(source)
attempt(@() view.resolve(1)) // expect: trying to modify immutable 'instance'
attempt(@() view.reject(1)) // expect: trying to modify immutable 'instance'
attempt(@() Future.all <- null) // expect: trying to modify immutable 'class'
source.resolve({ n = 0 })
attempt(function() { view.getValue().n = 1 }) // expect: trying to modify immutable 'table'

async function pass(f) { await f }
async function main() {
  println((await view).is_frozen(), (await source).is_frozen()) // expect: true false
  let both = await Future.all(freeze([source, {}]))
  println(both.is_frozen(), both[0].is_frozen(), both[1].is_frozen()) // expect: false true true
  println((await Future.race([view])).is_frozen()) // expect: true

  let failing = Future()
  let relay = pass(freeze(failing))
  await null
  failing.reject({})
  try { await relay } catch (e) { println(e.is_frozen()) } // expect: true
}
main()
