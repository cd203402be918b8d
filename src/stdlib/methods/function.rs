//! The methods of what can be called or resumed: functions, classes, generators and threads.

use crate::heap::{Fault, Heap, Kind, Raw, RunState, Throw};
use crate::syntax::TypeMask;
use crate::vm::{Args, Builtin, Call, Group, Vm};

/// The forms that start with `p` keep their errors from the script's error handler.
pub(super) static CALLING: Group = Group::type_methods(
    TypeMask::FUNCTION.union(TypeMask::CLASS),
    &[
        Builtin::full("pcall(...)", |vm, call| vm.quietly(|vm| call_with_arguments(vm, call))),
        Builtin::full("acall(arguments: array)", call_with_array),
        Builtin::full("pacall(arguments: array)", |vm, call| {
            vm.quietly(|vm| call_with_array(vm, call))
        }),
    ],
);

pub(super) static OF_CLASSES: Group =
    Group::type_methods(TypeMask::CLASS, &[Builtin::full("call(...)", call_with_arguments)]);

pub(super) static OF_FUNCTIONS: Group = Group::type_methods(
    TypeMask::FUNCTION,
    &[
        Builtin::forward("call(...)"),
        Builtin::leaf("bindenv(environment: table|class|instance): function", |heap, args| {
            Ok(heap.bind(args.this, args.get(0)))
        }),
    ],
);

pub(super) static OF_GENERATORS: Group = Group::type_methods(
    TypeMask::GENERATOR,
    &[Builtin::leaf("getstatus(): string", generator_status)],
);

pub(super) static OF_THREADS: Group = Group::type_methods(
    TypeMask::THREAD,
    &[
        Builtin::full("call(...)", start),
        Builtin::full("wakeup([value])", wake),
        Builtin::full("wakeupthrow(error, [rethrow: bool])", wake_with_error),
        Builtin::leaf("getstatus(): string", thread_status),
    ],
);

fn call_with_arguments(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    call_with(vm, call.this(vm), call.count, |vm, index| call.get(vm, index))
}

fn call_with_array(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let array = call.get(vm, 0);
    let count = vm.heap.items(array).len();
    call_with(vm, call.this(vm), count, |vm, index| {
        vm.heap.items(array).part(index..count).iter_weak().next().unwrap_or(Raw::NULL)
    })
}

/// Calls `callee` with `count` values, of which the first is its `this`.
fn call_with(
    vm: &mut Vm,
    callee: Raw,
    count: usize,
    value: impl Fn(&Vm, usize) -> Raw,
) -> Result<Raw, Throw> {
    // Unlike a plain call, these let a class without a constructor ignore its arguments.
    if callee.is(Kind::Class)
        && vm.heap.builtin_type(callee).is_none()
        && !has_constructor(vm, callee)
    {
        return vm.call(callee, Raw::NULL, &[]);
    }
    if count == 0 {
        return Err(Throw::message("wrong number of parameters: 'this' is missing"));
    }
    vm.heap.meter.spend(count / 2)?;
    vm.reserve_window(vm.fiber.top + count)?;
    let base = vm.push(callee);
    for index in 0..count {
        vm.push(value(vm, index));
    }
    vm.call_pushed(base)
}

fn has_constructor(vm: &Vm, class: Raw) -> bool {
    vm.heap.find_string(b"constructor").is_some_and(|name| vm.heap.member(class, name).is_some())
}

fn generator_status(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let state = heap.generator(args.this).map(|generator| generator.state);
    Ok(status(heap, state, "dead"))
}

fn thread_status(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let state = heap.thread(args.this).map(|thread| thread.state);
    Ok(status(heap, state, "idle"))
}

fn status(heap: &mut Heap, state: Option<RunState>, if_stopped: &str) -> Raw {
    heap.intern(match state {
        Some(RunState::Suspended) => "suspended",
        Some(RunState::Running) => "running",
        Some(RunState::Stopped) | None => if_stopped,
    })
}

fn start(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let arguments = vm.fiber.stack[call.slots()].to_vec();
    vm.start_thread(call.this(vm), &arguments)
}

fn wake(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    vm.wake_thread(call.this(vm), Ok(call.get(vm, 0)))
}

/// If `rethrow` is false, an error that ends the thread goes no further.
fn wake_with_error(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let thread = call.this(vm);
    let can_wake = vm.heap.thread(thread).is_some_and(|it| it.state == RunState::Suspended);
    let swallows = can_wake && call.get(vm, 1).as_bool() == Some(false);
    match vm.wake_thread(thread, Err(Fault::Value(call.get(vm, 0)).into())) {
        Err(throw) if swallows && throw.is_catchable() => Ok(Raw::NULL),
        result => result,
    }
}
