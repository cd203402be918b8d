from "async" import Future

function attempt(f) { try { f() } catch (e) { println(e) } }

let first = Future()
println(first.getState()) // expect: pending
attempt(@() first.getValue()) // expect: Future.getValue: future is still pending
attempt(@() first.resolve(first)) // expect: cannot resolve a future with itself
attempt(@() first.reject(first)) // expect: cannot reject a future with itself
first.resolve(1)
first.resolve(first)
first.reject(3)
println(first.getState(), first.getValue()) // expect: fulfilled 1

let empty = Future()
empty.resolve()
println(empty.getValue()) // expect: null

let late = Future()
late.reject("why")
late.markHandled()
println(late.getState(), late.getValue()) // expect: faulted why
let early = Future()
early.markHandled()
early.reject()

let task = (async @() 1)()
attempt(@() task.resolve(2)) // expect: cannot resolve the future returned by an async function
attempt(@() task.reject(2)) // expect: cannot reject the future returned by an async function
attempt(@() first.constructor()) // expect: Future: constructor called more than once
attempt(@() (clone first).getState()) // expect: Future.getState: invalid 'this'
attempt(@() Future.instance().resolve()) // expect: Future: invalid 'this'

class Named(Future) {
  name = null
  constructor(name) { base.constructor(); this.name = name }
}
let named = Named("sub")
local own = null
own = (async @() own)()
async function main() {
  println(named.name, await named) // expect: sub 7
  try { await own } catch (e) { println(e) } // expect: future settled with itself
}
main()
named.resolve(7)
