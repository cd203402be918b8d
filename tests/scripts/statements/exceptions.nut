from "../fixtures/errors.nut" import thrown, rejection

class Failure {}
class Timeout(Failure) {}
function classify(value) {
  try { throw value }
  catch (Timeout _error) { return "timeout" }
  catch (Failure _error) { return "failure" }
  catch (error) { return $"other {error}" }
}
println(classify(Timeout()), classify(Failure()), classify(3)) // expect: timeout failure other 3
println(thrown(function() { try { throw "unmatched" } catch (Failure _error) {} }))
// expect: unmatched
println(thrown(function() { try { throw 1 } catch (error) { throw error + 1 } })) // expect: 2

// Leaving a `try` by a jump leaves its clauses behind.
println(thrown(function() {
  foreach (n in [1, 2]) {
    try { if (n == 1) continue; break } catch (_error) { return }
  }
  throw "after the loop"
})) // expect: after the loop

// The catcher gets the very object, also across a built-in.
let problem = { code = 429 }
println(thrown(@() [1].each(function(_) { throw problem })) == problem) // expect: true
println(rejection("class A {}\ntry {} catch (e) {} catch (A e) {}"))
// expect: ERROR: a catch-all clause '(e)' must be the last catch
