//! The type methods that describe functions and threads.
//!
//! What they find inside a frozen function or thread is frozen, as if read from a container.

mod frames;
mod signature;

pub(super) use frames::{Inspected, inspect, levels};
pub(super) use signature::Description;

use super::Capability;
use crate::heap::{Fiber, Kind, Metamethod, Raw, RunState, Throw};
use crate::syntax::TypeMask;
use crate::vm::{Builtin, Call, Group, Vm};

pub(super) const GROUPS: &[&Group] = &[&CALLABLES, &FUNCTIONS, &THREADS];

static CALLABLES: Group = Group::type_methods(
    TypeMask::FUNCTION
        .union(TypeMask::TABLE)
        .union(TypeMask::CLASS)
        .union(TypeMask::INSTANCE)
        .union(TypeMask::USERDATA),
    &[Builtin::full("getfuncinfos(): table|null", function_infos)],
);

static FUNCTIONS: Group = Group::type_methods(
    TypeMask::FUNCTION,
    &[Builtin::full("getfreevar(index: int): table", free_variable)],
);

static THREADS: Group = Group::type_methods(
    TypeMask::THREAD,
    &[Builtin::full("getstackinfos(level: number): table|null", thread_stack_infos)],
);

/// Describes a function, or the `_call` of an object.
fn function_infos(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let this = call.this(vm);
    let function =
        if this.is_function() { Some(this) } else { vm.heap.metamethod(this, Metamethod::Call) };
    let Some(description) = function.and_then(|function| Description::of(vm, function)) else {
        return Ok(Raw::NULL);
    };
    vm.with_room(&[], |vm| description.to_function_infos(&mut vm.heap))
}

fn free_variable(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    Capability::Debug.require(vm, "getfreevar")?;
    let index = call.get(vm, 0).as_int().and_then(|index| usize::try_from(index).ok());
    let (name, value) = index
        .and_then(|index| frames::free_variables(vm, call.this(vm)).nth(index))
        .ok_or_else(|| Throw::message("Invalid free variable index"))?;
    let name = vm.heap.intern(&*name);
    vm.with_room(&[name], |vm| vm.heap.table_of(&[("name", name), ("value", value)]))
}

fn thread_stack_infos(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    Capability::Debug.require(vm, "getstackinfos")?;
    let thread = call.this(vm);
    let is_suspended = vm.heap.thread(thread).is_some_and(|it| it.state == RunState::Suspended);
    // The call to `suspend` is not counted.
    let depth = call.get(vm, 0).to_int().filter(|&depth| depth >= 0);
    let depth = depth.map_or(-1, |depth| depth.saturating_add(is_suspended.into()));
    let level = inspect(vm, depth, |vm| fiber_of(vm, thread), thread)?;
    level.map_or(Ok(Raw::NULL), |level| vm.with_room(&[], |vm| level.to_table(&mut vm.heap)))
}

/// A running thread's stack is the VM's, or is kept by the thread that it called.
fn fiber_of(vm: &Vm, thread: Raw) -> Option<&Fiber> {
    let body = vm.heap.thread(thread)?;
    if body.state != RunState::Running {
        return Some(&body.fiber);
    }
    let owner = |fiber: &Fiber| fiber.stack.first().copied().filter(|it| it.is(Kind::Thread));
    std::iter::successors(Some(&vm.fiber), |fiber| Some(&vm.heap.thread(owner(fiber)?)?.fiber))
        .find(|fiber| owner(fiber).is_some_and(|owner| owner.is_identical(thread)))
}
