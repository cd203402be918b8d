async function fail() { throw "nobody awaits this" }
async function other() { await null; println("still runs") } // expect: still runs
fail()
other()
// expect error: nobody awaits this
