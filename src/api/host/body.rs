//! Wraps a typed closure in the untyped form that the VM calls.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::HostFn;
use super::invocation::{Arity, Invocation, Name};
use crate::api::{IntoValue, Result};
use crate::heap::{Raw, Throw};
use crate::vm::{Call, HostFunction, Vm};

pub(super) type Body<R = Raw> = Box<dyn Fn(&mut Vm, Call) -> Result<R, Throw> + Send + Sync>;

/// Runs `invoke` in the form that the VM calls.
pub(super) fn body<R>(
    name: &str,
    invoke: impl Fn(&mut Vm, Invocation<'_>) -> Result<R> + Send + Sync + 'static,
) -> Body<R> {
    let name = Name(name.into());
    Box::new(move |vm, call| {
        let stop_count = vm.stop_count;
        invoke(vm, Invocation { function: &name, call })
            .map_err(|error| vm.throw_from_function(error, stop_count))
    })
}

pub(super) fn function_body<M, F: HostFn<M>>(name: &str, function: F) -> Body {
    body(name, move |vm, call| {
        call.check(F::ARITY)?;
        Ok(function.invoke(vm, call)?.into_raw(vm)?.0)
    })
}

pub(super) fn host_function<M, F: HostFn<M>>(name: &str, function: F) -> HostFunction {
    host_function_of(name, F::ARITY, function_body(name, function))
}

pub(super) fn host_function_of(name: &str, arity: Arity, body: Body) -> HostFunction {
    HostFunction { name: name.into(), required: arity.least, most: arity.most, body }
}

/// A panic in the `Drop` of something that the closure captured must not end a sweep halfway.
impl Drop for HostFunction {
    fn drop(&mut self) {
        let body = std::mem::replace(&mut self.body, Box::new(|_, _| Ok(Raw::NULL)));
        _ = catch_unwind(AssertUnwindSafe(|| drop(body)));
    }
}
