//! The `debug` module. Only a VM with [`Capability::Debug`] builds it.

mod report;
mod stack;
mod watchdog;

use super::introspection::Description;
use super::{BuiltinModule, Capability};
use crate::heap::{Heap, Raw, Throw};
use crate::syntax::TypeMask;
use crate::vm::{Args, Builtin, Call, Group, Vm};

/// The version of the language that this crate implements.
const LANGUAGE_VERSION: &str = "4.38.0";

pub(super) const GROUPS: &[&Group] = &[&FUNCTIONS];

pub(super) const MODULE: BuiltinModule = BuiltinModule {
    name: "debug",
    needs: &[Capability::Debug],
    build: |vm| vm.table_of_group(&FUNCTIONS),
};

static FUNCTIONS: Group = Group::functions(&[
    Builtin::full("collectgarbage(): int", collect_garbage)
        .documented("Collects now, and gives the number of objects freed"),
    Builtin::full("resurrectunreachable(): array|null", resurrect_unreachable)
        .documented("Collects now and gives null, since cycles never outlive a collection"),
    Builtin::full("doc(subject: table|function|instance|class): string|null", doc)
        .documented("Returns a documentation string for a function, class, or table"),
    Builtin::full("get_function_decl_string(func: function): string|null", declaration)
        .documented("Gives a function's name, parameters and types on one line"),
    Builtin::full("get_function_info_table(func: function): table|null", info_table)
        .documented("Gives a function's name, parameters and types as a table"),
    Builtin::leaf("type_mask_to_string(mask: int): string", mask_to_string)
        .documented("Writes a type mask as an annotation"),
    Builtin::leaf("getbuildinfo(): table", build_info)
        .documented("Gives the language version and the sizes of its scalars"),
    Builtin::full("seterrorhandler(handler: function|null): null", set_error_handler)
        .documented("Sets the function that is told of uncaught errors, or removes it"),
    Builtin::full("setdebughook(hook: function|null): null", set_hook)
        .documented("Sets the function that is told of each call, line and return, or removes it"),
    Builtin::full("getstackinfos(level: int): table|null", stack::infos)
        .documented("Describes one call in progress; level 1 is the caller"),
    Builtin::full("getlocals([level: int, include_internal: bool]): table", stack::locals)
        .documented("Gives the variables of one call in progress; level 1 is the caller"),
    Builtin::full("format_call_stack_string(): string", report::format)
        .documented("Lists the calls in progress and their variables"),
    Builtin::full("get_stack_top(): int", stack::top)
        .documented("Gives the number of stack slots that this call was given"),
    Builtin::full(
        "set_script_watchdog_timeout_msec(timeout_msec: int): int",
        watchdog::set_timeout,
    )
    .documented("Limits the time between kicks, 0 for no limit, and gives the former limit"),
    Builtin::full("script_watchdog_kick(): null", watchdog::kick)
        .documented("Starts the watchdog's time again"),
]);

fn collect_garbage(vm: &mut Vm, _: Call) -> Result<Raw, Throw> {
    vm.heap.meter.spend_on_bytes(vm.heap.meter.bytes() + vm.heap.spare_bytes())?;
    Ok(Raw::index(vm.collect(&[])))
}

/// Garbage is never handed out: it may hold writable references to frozen data.
fn resurrect_unreachable(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    collect_garbage(vm, call).map(|_| Raw::NULL)
}

fn doc(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let subject = call.get(vm, 0);
    match Description::of(vm, subject) {
        Some(function) => function.doc(&mut vm.heap),
        None => Ok(vm.heap.doc(subject)),
    }
}

fn declaration(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let Some(function) = Description::of(vm, call.get(vm, 0)) else { return Ok(Raw::NULL) };
    let text = function.to_string();
    vm.heap.meter.spend_on_bytes(text.len())?;
    Ok(vm.heap.intern(text))
}

fn info_table(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let Some(function) = Description::of(vm, call.get(vm, 0)) else { return Ok(Raw::NULL) };
    vm.with_room(&[], |vm| function.to_info_table(&mut vm.heap))
}

fn mask_to_string(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(heap.intern(TypeMask::from_bits_retain(args.whole(0) as u32).to_string()))
}

fn build_info(heap: &mut Heap, _: Args<'_>) -> Result<Raw, Throw> {
    let fields = [
        ("version", heap.intern(LANGUAGE_VERSION)),
        ("charsize", Raw::index(size_of::<u8>())),
        ("intsize", Raw::index(size_of::<i64>())),
        ("floatsize", Raw::index(size_of::<f64>())),
        ("gc", heap.intern("enabled")),
    ];
    heap.table_of(&fields)
}

fn set_error_handler(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    vm.debug.error_handler = call.get(vm, 0);
    Ok(Raw::NULL)
}

fn set_hook(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    vm.debug.hook = call.get(vm, 0);
    Ok(Raw::NULL)
}
