//! Async functions and the `async` module.

use super::BuiltinModule;
use crate::vm::Group;

pub(super) const GROUPS: &[&Group] = &[];

pub(super) const MODULE: BuiltinModule =
    BuiltinModule { name: "async", needs: &[], build: |vm| Ok(vm.heap.new_table()) };

pub(super) fn start_task(
    _: &mut crate::Vm,
    body: crate::heap::Raw,
) -> Result<crate::heap::Raw, crate::heap::Throw> {
    Ok(body)
}
