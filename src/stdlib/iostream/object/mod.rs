//! `writeobject` and `readobject`, in the byte format that all Quirrel hosts share.
//!
//! One value stands between [`START`] and [`END`]. A value begins with a tag, whose high half
//! is its type and whose low half, the form, says what follows. Numbers are little-endian.
//!
//! | Type | Forms |
//! |---|---|
//! | null | 1 |
//! | bool | 0, 1 |
//! | integer | 0-3: one of [`SMALL_INTS`]; 4-7: 1, 2, 4 or 8 bytes |
//! | float | 0-5: one of [`COMMON_FLOATS`]; 6, 7: 4 or 8 bytes |
//! | string | 0: empty; 1-3: a length of 1, 2 or 4 bytes, and the text; 4-6: an earlier string's index |
//! | array, table | 0: empty; 1, 2: a count of 1 or 4 bytes, and the elements or pairs |
//! | instance | 15: a length byte and a class name; else an earlier class's index; then the state |

mod input;
mod keys;
mod reader;
mod writer;

pub(super) use reader::read;
pub(super) use writer::write;

use crate::bytecode::Signature;
use crate::heap::{Fault, Raw, Throw};
use crate::vm::Vm;

const START: u8 = 0xEA;
const END: u8 = 0xFA;

const NULL: u8 = 0x00;
const BOOL: u8 = 0x10;
const INT: u8 = 0x20;
const FLOAT: u8 = 0x30;
const STRING: u8 = 0x40;
const ARRAY: u8 = 0x50;
const TABLE: u8 = 0x60;
const INSTANCE: u8 = 0x70;

const SMALL_INTS: [i64; 4] = [-1, 0, 1, 2];
const COMMON_FLOATS: [f64; 6] = [-1.0, -0.5, 0.0, 0.5, 1.0, 2.0];
const NEW_CLASS: u8 = 0x0F;

/// No reader accepts a string, an array or a table this long.
const TOO_LARGE: usize = 80 << 20;
const MAX_DEPTH: usize = 200;

/// Refuses to go inside a container that has `depth` others around it.
fn check_depth(vm: &Vm, depth: usize, too_deep: &'static str) -> Result<(), Throw> {
    if depth >= MAX_DEPTH.min(vm.depths.data) || vm.stack_guard().is_exhausted() {
        return Err(Fault::TooDeep(too_deep).into());
    }
    Ok(())
}

#[cold]
fn damaged(problem: &str) -> Throw {
    Throw::message(format!("{problem} during deserialization"))
}

fn signature(vm: &Vm, function: Raw) -> Option<&Signature> {
    Some(&vm.program.get(vm.heap.closure(function)?.code)?.proto.signature)
}

/// Calls `__getstate` or `__setstate`. The last argument, the table of classes, is left out
/// unless the hook has a parameter for it.
fn call_hook(vm: &mut Vm, hook: Raw, this: Raw, arguments: &[Raw]) -> Result<Raw, Throw> {
    let takes_all = signature(vm, hook).is_some_and(|signature| {
        signature.parameters.len() + usize::from(signature.variadic.is_some()) >= arguments.len()
    });
    vm.call(hook, this, &arguments[..arguments.len() - usize::from(!takes_all)])
}

fn member_named(vm: &Vm, object: Raw, name: &str) -> Option<Raw> {
    vm.heap.member(object, vm.heap.find_string(name.as_bytes())?)
}
