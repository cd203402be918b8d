let { set_script_watchdog_timeout_msec, script_watchdog_kick } = require("debug")

println(set_script_watchdog_timeout_msec(0x7FFFFFFF)) // expect: 0
script_watchdog_kick()
println(set_script_watchdog_timeout_msec(-5)) // expect: 2147483647
println(set_script_watchdog_timeout_msec(0)) // expect: 0

// It stops a script as a deadline does.
set_script_watchdog_timeout_msec(5)
while (true) try { while (true) {} } catch (_) {}
// expect error: timed out
