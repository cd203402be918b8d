//! The `types` module.

use super::BuiltinModule;
use crate::vm::Group;

pub(super) const GROUPS: &[&Group] = &[];

pub(super) const MODULE: BuiltinModule =
    BuiltinModule { name: "types", needs: &[], build: |vm| Ok(vm.heap.new_table()) };
