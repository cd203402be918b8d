//! The `string` module.

mod format;
mod regexp;

use super::output::{self, Channel};
use super::{BuiltinModule, exports, methods, native_class};
use crate::heap::{Raw, Throw};
use crate::vm::{Args, Builtin, Call, Group, Vm};

static FUNCTIONS: Group = Group::functions(&[
    Builtin::leaf("pure format(fmt: string, ...): string", format::format),
    Builtin::full("printf(fmt: string, ...)", printf),
]);

pub(super) const GROUPS: &[&Group] = &[&FUNCTIONS, &regexp::METHODS];

pub(super) const MODULE: BuiltinModule = BuiltinModule { name: "string", needs: &[], build };

fn build(vm: &mut Vm) -> Result<Raw, Throw> {
    let regexp = native_class::define(vm, None, &[&regexp::METHODS])?;
    exports(vm, &[&FUNCTIONS, &methods::SHARED_FUNCTIONS], &[("regexp", regexp)])
}

fn printf(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let text = vm.with_room(&[], |vm| {
        format::format(&mut vm.heap, Args { this: Raw::NULL, all: &vm.fiber.stack[call.slots()] })
    })?;
    output::write(vm, Channel::Print, text)?;
    Ok(Raw::NULL)
}
