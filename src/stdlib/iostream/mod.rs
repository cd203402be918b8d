//! The `iostream` module: streams, blobs and the bits of numbers.

mod blob;
mod device;
mod methods;
mod object;
mod stream;
mod unflushed;

pub(super) use device::{Buffered, Device, Outlet};
pub(super) use stream::Stream;
pub(super) use unflushed::flush_file;

use super::{BuiltinModule, exports, native_class};
use crate::heap::{Heap, Payload, Raw, Throw, Tracer};
use crate::vm::{Args, Builtin, Group, Vm};

static FUNCTIONS: Group = Group::functions(&[
    Builtin::leaf("pure casti2f(i: int): float", cast_to_float)
        .documented("The float that has the bits of i"),
    Builtin::leaf("pure castf2i(f: number): int", cast_to_int)
        .documented("The bits of f, as an integer"),
    Builtin::leaf("pure swap2(val: number): int", swap2)
        .documented("The low two bytes of val, exchanged"),
    Builtin::leaf("pure swap4(val: number): int", swap4)
        .documented("The low four bytes of val, reversed"),
    Builtin::leaf("pure swapfloat(val: number): float", swap_float)
        .documented("The float val with its low four bytes reversed"),
]);

pub(super) const GROUPS: &[&Group] = &[&FUNCTIONS, &methods::METHODS, &blob::METHODS];

pub(super) const MODULE: BuiltinModule = BuiltinModule { name: "iostream", needs: &[], build };

fn build(vm: &mut Vm) -> Result<Raw, Throw> {
    let Classes { stream, blob } = Classes::of(vm)?;
    exports(vm, &[&FUNCTIONS], &[("stream", stream), ("blob", blob)])
}

/// Made once for a VM, since files derive from `stream` and read into blobs.
#[derive(Clone, Copy)]
pub(super) struct Classes {
    pub stream: Raw,
    blob: Raw,
}

impl Classes {
    /// It does not collect.
    pub fn of(vm: &mut Vm) -> Result<Self, Throw> {
        if let Some(classes) = *vm.state::<Option<Self>>() {
            return Ok(classes);
        }
        let stream = native_class::define(vm, None, &[&methods::METHODS])?;
        let blob = native_class::define(vm, Some(stream), &[&blob::METHODS])?;
        Ok(*vm.state::<Option<Self>>().insert(Self { stream, blob }))
    }
}

impl Payload for Option<Classes> {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.values(self.iter().flat_map(|classes| [classes.stream, classes.blob]));
    }
}

fn cast_to_float(_: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(Raw::float(f64::from_bits(args.whole(0) as u64)))
}

fn cast_to_int(_: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(Raw::int(args.float(0).to_bits() as i64))
}

fn swap2(_: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(Raw::int((args.whole(0) as u16).swap_bytes().into()))
}

fn swap4(_: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(Raw::int((args.whole(0) as u32).swap_bytes().into()))
}

/// The language swaps four bytes, whatever the size of a float: here, the low four.
fn swap_float(_: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let mut bytes = args.float(0).to_le_bytes();
    bytes[..4].reverse();
    Ok(Raw::float(f64::from_le_bytes(bytes)))
}
