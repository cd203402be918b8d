//! The scheduler of async functions.

use crate::heap::{Raw, Throw};
use crate::vm::Vm;

pub(super) fn start_task(_vm: &mut Vm, _body: Raw) -> Result<Raw, Throw> {
    Err(Throw::message("async functions cannot run yet"))
}
