//! The time limit that a script sets for itself.
//!
//! It is a deadline of its own beside the host's, so it can only stop a script sooner. Each call
//! from the host kicks it.

use std::time::{Duration, Instant};

use crate::heap::{Raw, Throw};
use crate::stdlib::Capability;
use crate::vm::{Call, Vm};

pub(super) fn set_timeout(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    Capability::Clock.require(vm, "set_script_watchdog_timeout_msec")?;
    let milliseconds = call.get(vm, 0).as_int().filter(|&it| it > 0).map(i64::unsigned_abs);
    let watchdog = milliseconds.map(|it| (Duration::from_millis(it), Instant::now()));
    let former = std::mem::replace(&mut vm.heap.meter.watchdog, watchdog);
    Ok(Raw::int(former.map_or(0, |(allowed, _)| allowed.as_millis() as i64)))
}

pub(super) fn kick(vm: &mut Vm, _: Call) -> Result<Raw, Throw> {
    Capability::Clock.require(vm, "script_watchdog_kick")?;
    vm.heap.meter.kick_watchdog();
    Ok(Raw::NULL)
}
