class Timeout { seconds = 3 }
async function fail(value) { await null; throw value }
async function misread() { return {}["absent" + await ""] }

async function main() {
  try { await fail(Timeout()) } catch (Timeout e) { println(e.seconds) } // expect: 3
  try { await fail(null) } catch (e) { println(e) } // expect: null
  try { await misread() } catch (e) { println(e) } // expect: the index 'absent' (type='string') does not exist
  try {
    try { await fail("inner") } catch (e) { await fail(e + " again") }
  } catch (e) { println(e) } // expect: inner again
}
main()
