//! The functions that look at the calls in progress. Level 0 is the function itself.

use crate::heap::{Raw, Throw};
use crate::stdlib::introspection::{self, Inspected};
use crate::vm::{Call, Vm};

fn inspect(vm: &mut Vm, depth: i64) -> Result<Option<Inspected>, Throw> {
    introspection::inspect(vm, depth, |vm| Some(&vm.fiber), Raw::NULL)
}

pub(super) fn infos(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let level = inspect(vm, call.get(vm, 0).as_int().unwrap_or(0))?;
    level.map_or(Ok(Raw::NULL), |level| vm.with_room(&[], |vm| level.to_table(&mut vm.heap)))
}

pub(super) fn locals(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let with_internal = call.get(vm, 1).is_truthy();
    let wanted = |name: &str| with_internal || !matches!(name, "this" | "vargv");
    match inspect(vm, call.get(vm, 0).as_int().unwrap_or(1))? {
        Some(level) => vm.with_room(&[], |vm| level.locals(&mut vm.heap, wanted)),
        None => Ok(vm.heap.new_table()),
    }
}

/// A native sees only its own part of the stack: `this` and the arguments.
pub(super) fn top(_: &mut Vm, call: Call) -> Result<Raw, Throw> {
    Ok(Raw::index(call.count + 1))
}
