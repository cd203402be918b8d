from "async" import Future

function attempt(f) { try { f() } catch (e) { println(e) } }
attempt(@() Future.all({})) // expect: Future.all: expected an array
attempt(@() Future.race()) // expect: Future.race: expected an array
attempt(@() Future.race([])) // expect: Future.race: empty array
println(Future.all([]).getState()) // expect: fulfilled

async function after(steps, value) { for (local i = 0; i < steps; i++) await null; return value }
async function failAfter(steps, value) { throw await after(steps, value) }
async function outcome(f) { try { return await f } catch (e) { return $"threw {e}" } }

async function main() {
  println(" ".join(await Future.all([after(5, "a"), "b", after(1, "c")]))) // expect: a b c
  println(await outcome(Future.all([Future(), failAfter(5, 1), failAfter(1, 2)]))) // expect: threw 2
  println(await Future.race([after(5, "slow"), after(1, "quick")])) // expect: quick
  println(await Future.race([Future(), "first", "second"])) // expect: first
  println(await outcome(Future.race([after(9, 1), failAfter(1, 2)]))) // expect: threw 2
  // The failure of a loser counts as handled.
  println(await Future.race([after(1, "won"), failAfter(3, "lost")])) // expect: won

  let input = Future()
  let output = Future.all([input])
  input.reject(output)
  println(await outcome(output)) // expect: threw Future.all: input faulted with the result future
  let entrant = Future()
  let winner = Future.race([entrant])
  entrant.resolve(winner)
  println(await outcome(winner)) // expect: threw cannot resolve a future with itself
}
main()
