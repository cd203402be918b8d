//! The time limit that a script sets for itself.
//!
//! It is a deadline of its own beside the host's, so it can only stop a script sooner. It ends
//! with the host's call, and the next kick starts it again.

use crate::heap::{Payload, Raw, Throw};
use crate::stdlib::Capability;
use crate::vm::{Call, Vm};

/// The milliseconds allowed between kicks, or 0 for no limit.
#[derive(Default)]
struct Timeout(i64);

impl Payload for Timeout {}

pub(super) fn set_timeout(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    Capability::Clock.require(vm, "set_script_watchdog_timeout_msec")?;
    let timeout = call.get(vm, 0).as_int().unwrap_or(0).max(0);
    let former = std::mem::replace(&mut vm.state::<Timeout>().0, timeout);
    kick(vm, call).map(|_| Raw::int(former))
}

pub(super) fn kick(vm: &mut Vm, _: Call) -> Result<Raw, Throw> {
    Capability::Clock.require(vm, "script_watchdog_kick")?;
    Ok(Raw::NULL)
}
