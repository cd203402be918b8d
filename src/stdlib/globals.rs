//! The functions that every script can name.

use super::methods::{deduplicate, filled_array};
use super::output::{self, Channel};
use crate::heap::{Fault, Heap, Kind, Raw, Throw};
use crate::syntax::Source;
use crate::vm::{Args, Builtin, Call, Group, Vm};

/// The fuel for compiling even an empty string.
const COMPILE_FUEL: usize = 150;
/// Errors quote the name, and nothing charges for their copies.
const LONGEST_SOURCE_NAME: usize = 4096;

pub(super) static FUNCTIONS: Group = Group::functions(&[
    Builtin::full("getroottable(): table", |vm, _| vm.root_table()),
    Builtin::full("getconsttable(): table", |vm, _| vm.constant_table()),
    Builtin::full("assert(condition, [message: function|string]): null", assert)
        .with_shortcut(|_, args| args.get(0).is_truthy().then_some(Raw::NULL)),
    Builtin::full("print(...): null", |vm, call| write_values(vm, call, Channel::Print)),
    Builtin::full("println(...): null", |vm, call| write_line(vm, call, Channel::Print)),
    Builtin::full("error(...): null", |vm, call| write_values(vm, call, Channel::Error)),
    Builtin::full("errorln(...): null", |vm, call| write_line(vm, call, Channel::Error)),
    Builtin::full(
        "compilestring(source: string, [name: string, bindings: table|null]): function",
        compile_string,
    ),
    Builtin::leaf("newthread(func: function): thread", new_thread),
    Builtin::full("suspend(...): any", suspend),
    Builtin::leaf("array(size: int, [default_value]): array", filled_array),
    Builtin::leaf("pure type(obj): string", type_of),
    Builtin::full("callee(): function", callee),
    Builtin::leaf("freeze(obj): any", freeze),
    Builtin::full("deduplicate_object(obj: table|array|null): table|array|null", deduplicate),
    Builtin::leaf("getobjflags(obj): int", object_flags),
]);

pub(super) const GROUPS: &[&Group] = &[&FUNCTIONS];

/// The message may be a function, which is only called if the condition is false.
fn assert(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    if call.get(vm, 0).is_truthy() {
        return Ok(Raw::NULL);
    }
    let describe = |vm: &mut Vm, mut message: Raw| {
        if message.is_function() {
            let root = vm.root_table()?;
            message = vm.call(message, root, &[])?;
        }
        vm.stringify(message)
    };
    let text = call.optional(vm, 1).map(|message| vm.quietly(|vm| describe(vm, message)));
    Err(match text {
        Some(Ok(text)) => Fault::Value(text).into(),
        Some(Err(throw)) if !throw.is_catchable() => throw,
        _ => Throw::message("assertion failed"),
    })
}

fn write_values(vm: &mut Vm, call: Call, channel: Channel) -> Result<Raw, Throw> {
    for index in 0..call.count {
        if index > 0 {
            write_literal(vm, channel, " ")?;
        }
        match vm.stringify(call.get(vm, index)) {
            Ok(text) => output::write(vm, channel, text)?,
            Err(throw) if !throw.is_catchable() => return Err(throw),
            Err(_) => write_literal(vm, channel, "< _tostring() call error >")?,
        }
    }
    Ok(Raw::NULL)
}

fn write_line(vm: &mut Vm, call: Call, channel: Channel) -> Result<Raw, Throw> {
    write_values(vm, call, channel)?;
    write_literal(vm, channel, "\n").map(|()| Raw::NULL)
}

fn write_literal(vm: &mut Vm, channel: Channel, text: &str) -> Result<(), Throw> {
    let text = vm.heap.intern(text);
    output::write(vm, channel, text)
}

fn compile_string(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let (text, name) = (call.get(vm, 0), call.get(vm, 1));
    let copied = vm.heap.bytes(text).len() + vm.heap.bytes(name).len();
    vm.heap.meter.spend(COMPILE_FUEL + copied / 2)?;
    vm.with_room(&[], |vm| vm.heap.meter.request(copied))?;
    let name = vm.heap.string(name).map(|name| &name[..name.len().min(LONGEST_SOURCE_NAME)]);
    let name = name.map_or("unnamedbuffer".into(), String::from_utf8_lossy);
    let source = Source::new(&name, vm.heap.bytes(text));
    vm.compile_source(source, call.get(vm, 2), false)
}

fn new_thread(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    if !args.get(0).is(Kind::Closure) {
        return Err(Throw::wrong_type("newthread expects a non-native closure"));
    }
    Ok(heap.new_thread(args.get(0)))
}

/// The thread's caller receives the last argument.
fn suspend(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let value = call.get(vm, call.count.saturating_sub(1));
    Err(vm.suspend_thread(call, value))
}

fn type_of(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(heap.type_name(args.get(0).kind()))
}

fn callee(vm: &mut Vm, _: Call) -> Result<Raw, Throw> {
    let function = vm.fiber.frames.last().map(|frame| vm.fiber.stack[frame.base as usize]);
    function.ok_or_else(|| Throw::message("no closure in the calls stack"))
}

fn freeze(_: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let value = args.get(0);
    if !value.kind().is_freezable() {
        return Err(Throw::wrong_type(format!("Cannot freeze {}", value.type_name())));
    }
    Ok(value.frozen())
}

/// The only flag is `SQOBJ_FLAG_IMMUTABLE`, which is 1.
fn object_flags(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(Raw::int(heap.is_frozen(args.get(0)).into()))
}
