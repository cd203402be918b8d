//! The `io` module: files, and the standard streams.

mod file;

use std::io::{self, BufRead};

use super::iostream::{Classes, Device, Outlet, Stream, flush_file};
use super::output::Channel;
use super::{BuiltinModule, Capability, native_class};
use crate::heap::{Raw, Throw};
use crate::syntax::TypeMask;
use crate::vm::{Builtin, Call, Group, Vm};

static METHODS: Group = Group::methods(
    TypeMask::INSTANCE,
    &[
        Builtin::full("constructor(path: string, mode: string|int|null): instance", constructor)
            .documented("Opens a file in mode r, w or a, with + to both read and write"),
        Builtin::full("close()", close).documented("Closes the file"),
        Builtin::leaf("_typeof(): string", |heap, _| Ok(heap.intern("file"))),
    ],
);

pub(super) const GROUPS: &[&Group] = &[&METHODS];

pub(super) const MODULE: BuiltinModule =
    BuiltinModule { name: "io", needs: &[Capability::Files, Capability::StandardStreams], build };

fn build(vm: &mut Vm) -> Result<Raw, Throw> {
    let base = Classes::of(vm)?.stream;
    let class = native_class::define(vm, Some(base), &[&METHODS])?;
    let mut exports = vec![("file", class)];
    for (name, stream) in [
        ("stdin", Stream::Input(Box::new(io::stdin()))),
        ("stdout", Stream::Output(Outlet(Channel::Print))),
        ("stderr", Stream::Output(Outlet(Channel::Error))),
    ] {
        let (instance, _) = vm.instantiate(class)?;
        native_class::attach(&mut vm.heap, instance, stream)?;
        vm.heap.freeze_in_place(instance);
        exports.push((name, instance));
    }
    vm.heap.table_of(&exports)
}

fn constructor(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    Capability::Files.require(vm, "io.file")?;
    let (this, path) = (call.this(vm), call.get(vm, 0));
    // Opening may empty the file, so nothing may fail after it.
    vm.heap.check_writable(this, None)?;
    let mode =
        vm.heap.string(call.get(vm, 1)).ok_or_else(|| Throw::wrong_type("wrong parameter"))?;
    let mode = file::Mode::parse(mode).ok_or_else(|| Throw::message("invalid file mode"))?;
    let file = file::open(vm, path, mode)?;
    native_class::attach(&mut vm.heap, this, Stream::File(Box::new(file)))?;
    Ok(Raw::NULL)
}

/// The standard streams belong to the process, and stay open.
fn close(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let this = call.this(vm);
    let flushed = flush_file(&mut vm.heap, this);
    if matches!(vm.heap.payload(this), Some(Stream::File(_)))
        && let Some(stream) = vm.heap.payload_mut(this)?
    {
        *stream = Stream::Closed;
    }
    flushed.map(|()| Raw::NULL)
}

impl Device for io::Stdin {
    fn is_at_end(&mut self) -> bool {
        !self.lock().fill_buf().is_ok_and(|waiting| !waiting.is_empty())
    }
}
