//! The `Future` class, as scripts see it.

use super::combinators;
use super::failure::LONGEST_TRACE;
use super::future::{self, Outcome, Producer, State};
use crate::heap::{Fault, Heap, Payload, Raw, Throw, Tracer};
use crate::stdlib::native_class;
use crate::syntax::TypeMask;
use crate::vm::{Args, Builtin, Call, Group, Vm};

pub(super) static METHODS: Group = Group::methods(
    TypeMask::INSTANCE,
    &[
        Builtin::leaf("constructor(): null", construct),
        Builtin::leaf("getState(): string", get_state),
        Builtin::leaf("getValue(): any", get_value),
        Builtin::leaf("markHandled(): null", mark_handled),
        Builtin::full("resolve([value: any]): null", resolve),
        Builtin::full("reject([value: any]): null", reject),
    ],
);

pub(super) static STATICS: Group = Group::functions(&[
    Builtin::full("all([arr: any]): instance", combinators::all),
    Builtin::full("race([arr: any]): instance", combinators::race),
]);

#[derive(Default)]
struct FutureClass(Option<Raw>);

impl Payload for FutureClass {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.values(self.0);
    }
}

/// It does not collect.
pub(super) fn future_class(vm: &mut Vm) -> Result<Raw, Throw> {
    if let Some(class) = vm.state::<FutureClass>().0 {
        return Ok(class);
    }
    let class = native_class::define(vm, None, &[&METHODS, &STATICS])?;
    Ok(*vm.state::<FutureClass>().0.insert(class))
}

fn state<'a>(heap: &'a mut Heap, this: Raw, method: &str) -> Result<&'a mut State, Throw> {
    heap.payload_internal(this).ok_or_else(|| Throw::message(format!("{method}: invalid 'this'")))
}

fn construct(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    if heap.instance_state(args.this).is_some() {
        return Err(Throw::message("Future: constructor called more than once"));
    }
    future::initialize(heap, args.this, Producer::Holder).map(|()| Raw::NULL)
}

fn get_state(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let name = match state(heap, args.this, "Future.getState")?.outcome {
        Outcome::Pending => "pending",
        Outcome::Fulfilled(_) => "fulfilled",
        Outcome::Faulted(_) => "faulted",
    };
    Ok(heap.intern(name))
}

fn get_value(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    state(heap, args.this, "Future.getValue")?;
    match future::settled_value(heap, args.this) {
        Some(Ok(value) | Err(value)) => Ok(value),
        None => Err(Throw::message("Future.getValue: future is still pending")),
    }
}

fn mark_handled(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    state(heap, args.this, "Future.markHandled")?.is_handled = true;
    Ok(Raw::NULL)
}

fn resolve(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    settle(vm, call, "Future", Ok(call.get(vm, 0)))
}

fn reject(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let mut throw = Throw::from(Fault::Value(call.get(vm, 0)));
    throw.0.trace.extend(vm.call_sites().take(LONGEST_TRACE));
    throw.0.omitted = vm.fiber.frames.len() - throw.0.trace.len();
    settle(vm, call, "Future.reject", Err(throw))
}

fn settle(vm: &mut Vm, call: Call, method: &str, with: Result<Raw, Throw>) -> Result<Raw, Throw> {
    let this = call.this(vm);
    state(&mut vm.heap, this, method)?;
    future::settle(vm, this, with).map(|()| Raw::NULL)
}
