let { seterrorhandler, getstackinfos } = require("debug")

function fail(why) { throw why }
seterrorhandler(function(error) { println("handler:", error, "in", getstackinfos(2).func) })
try { fail("caught") } catch (e) { println(e) } // expect: caught
fail("uncaught") // expect: handler: uncaught in fail
// expect error: uncaught
