//! The `iostream` module.

use super::BuiltinModule;
use crate::vm::Group;

pub(super) const GROUPS: &[&Group] = &[];

pub(super) const MODULE: BuiltinModule =
    BuiltinModule { name: "iostream", needs: &[], build: |vm| Ok(vm.heap.new_table()) };
