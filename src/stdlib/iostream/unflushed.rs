//! The files that have buffered output.
//!
//! A script may never close a file, and counts on its bytes being there once it has let go of it.
//! So all files are flushed before anything else could look: the host, a child process, or the
//! script itself by another route. Until then they are roots, so that no failure is lost in a drop.

use std::io;
use std::sync::Arc;

use super::stream::{Stream, io_error};
use crate::heap::{Fault, Heap, Payload, Raw, Throw, Tracer};
use crate::vm::Vm;

/// In the order in which they were first written.
#[derive(Default)]
struct Unflushed(Vec<Raw>);

impl Payload for Unflushed {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.values(self.0.iter().copied());
    }
}

/// Has `file` flushed by the next [`Vm::finish_deferred`].
pub(super) fn add(vm: &mut Vm, file: Raw) {
    let Unflushed(files) = vm.state();
    if !files.iter().any(|other| other.is_identical(file)) {
        files.push(file);
    }
    vm.deferred = Some(flush_all);
}

/// Flushes `stream` if it is a file that the script is using, so a failure can be caught.
pub(in crate::stdlib) fn flush_file(heap: &mut Heap, stream: Raw) -> Result<(), Throw> {
    flush(heap, stream).map_err(io_error)
}

/// A failure ends the script: whatever would catch it here is about something else.
fn flush_all(vm: &mut Vm) -> Result<(), Throw> {
    let files = std::mem::take(&mut vm.state::<Unflushed>().0);
    let outcome = files.into_iter().map(|file| flush(&mut vm.heap, file)).reduce(Result::and);
    outcome.unwrap_or(Ok(())).map_err(|error| Fault::Output(Arc::new(error)).into())
}

fn flush(heap: &mut Heap, stream: Raw) -> io::Result<()> {
    match heap.payload_internal(stream) {
        Some(Stream::File(device)) => device.flush(),
        _ => Ok(()),
    }
}
