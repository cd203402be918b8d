//! Async functions and the `async` module.
//!
//! Calling an async function only queues it. Nothing runs until the host calls
//! [`Vm::run_tasks`], and the order of the steps is part of the language.

mod class;
mod combinators;
mod failure;
mod future;
mod host;
mod scheduler;

pub use host::Future;
pub(super) use scheduler::start_task;

use super::BuiltinModule;
use crate::heap::{Raw, Throw};
use crate::vm::{Group, Vm};

pub(super) const GROUPS: &[&Group] = &[&class::METHODS, &class::STATICS];

pub(super) const MODULE: BuiltinModule = BuiltinModule { name: "async", needs: &[], build };

fn build(vm: &mut Vm) -> Result<Raw, Throw> {
    let class = class::future_class(vm)?;
    vm.heap.table_of(&[("Future", class)])
}
