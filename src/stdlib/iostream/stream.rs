//! The state of a stream, and the reading and writing of its bytes under the VM's limits.
//!
//! A frozen stream refuses writes. It can still be read, and that moves its position.

use super::blob::{self, Blob};
use super::device::{Buffered, Device, Outlet, fill};
use super::unflushed;
use crate::heap::{Heap, Limit, Payload, Raw, Throw};
use crate::stdlib::output::{self, Channel};
use crate::stdlib::{Capability, native_class};
use crate::vm::Vm;

const INVALID: &str = "the stream is invalid";
/// How much is read before the limits are looked at again.
const CHUNK: usize = 64 << 10;
/// The fuel for each use of a file, which may call the system.
const FILE_FUEL: usize = 32;

pub(in crate::stdlib) enum Stream {
    Blob(Blob),
    File(Box<dyn Device>),
    Input(Box<dyn Device>),
    Output(Outlet),
    Closed,
}

impl Payload for Stream {
    fn owned_bytes(&self) -> usize {
        match self {
            Self::Blob(blob) => blob.owned_bytes(),
            Self::File(device) | Self::Input(device) => device.owned_bytes(),
            Self::Output(_) | Self::Closed => 0,
        }
    }
}

impl Stream {
    /// The state of `this`, if it is open and scripts may use it.
    #[inline]
    pub(super) fn of(vm: &mut Vm, this: Raw) -> Result<&mut Self, Throw> {
        match vm.heap.payload(this) {
            Some(Self::Blob(_)) => {}
            Some(Self::File(_)) => vm.heap.meter.spend(FILE_FUEL)?,
            Some(Self::Input(_) | Self::Output(_)) => {
                Capability::StandardStreams.require(vm, "a standard stream")?;
            }
            Some(Self::Closed) => return Err(Throw::message(INVALID)),
            None => return Err(native_class::wrong_receiver(&vm.heap, this, INVALID)),
        }
        vm.heap.payload_internal(this).ok_or_else(|| Throw::message(INVALID))
    }

    #[inline]
    fn device(&mut self) -> Option<&mut dyn Device> {
        match self {
            Self::Blob(blob) => Some(blob),
            Self::File(device) | Self::Input(device) => Some(&mut **device),
            Self::Output(outlet) => Some(outlet),
            Self::Closed => None,
        }
    }
}

/// Bytes to write, which may lie in the heap that the writing changes.
#[derive(Clone, Copy)]
pub(super) enum Data<'a> {
    Bytes(&'a [u8]),
    /// A reachable string or blob.
    Of(Raw),
}

impl<'a> Data<'a> {
    #[inline]
    pub fn bytes(self, heap: &'a Heap) -> &'a [u8] {
        match self {
            Self::Bytes(bytes) => bytes,
            Self::Of(value) => {
                heap.string(value).or_else(|| blob::contents(heap, value)).unwrap_or_default()
            }
        }
    }
}

/// Writes all of `data` to the reachable stream `this`, and gives its length. It may collect.
#[inline]
pub(super) fn write(vm: &mut Vm, this: Raw, data: Data<'_>) -> Result<usize, Throw> {
    let len = data.bytes(&vm.heap).len();
    vm.heap.meter.spend_on_bytes(len)?;
    let written = match data {
        Data::Bytes(bytes) => write_in_place(&mut vm.heap, this, bytes),
        Data::Of(_) => None,
    };
    written.map_or_else(|| write_anywhere(vm, this, data, len), Ok).map(|()| len)
}

/// Writes to `this`, if it is a writable blob or file whose buffer has room.
#[inline]
pub(super) fn write_in_place(heap: &mut Heap, this: Raw, bytes: &[u8]) -> Option<()> {
    match heap.payload_mut(this).ok()?? {
        Stream::Blob(blob) => blob.write_in_place(bytes),
        Stream::File(device) => device.extend_output(bytes),
        _ => None,
    }
}

fn write_anywhere(vm: &mut Vm, this: Raw, data: Data<'_>, len: usize) -> Result<(), Throw> {
    match *Stream::of(vm, this)? {
        Stream::Blob(_) => vm.with_room(&[], |vm| blob::write(&mut vm.heap, this, data, len))?,
        Stream::Output(Outlet(channel)) => {
            let text = vm.with_room(&[], |vm| string_of(&mut vm.heap, data))?;
            output::write(vm, channel, text)?;
        }
        _ => write_to_device(vm, this, data)?,
    }
    Ok(())
}

fn write_to_device(vm: &mut Vm, this: Raw, data: Data<'_>) -> Result<(), Throw> {
    vm.heap.check_writable(this, None)?;
    // The stream leaves the heap for a moment, so that `data` can be borrowed from it.
    let mut stream = std::mem::replace(Stream::of(vm, this)?, Stream::Closed);
    let written = stream.device().map(|device| device.write_all(data.bytes(&vm.heap)));
    if stream.device().is_some_and(|device| device.buffered() == Buffered::Output) {
        unflushed::add(vm, this);
    }
    if let Some(home) = vm.heap.payload_internal(this) {
        *home = stream;
    }
    written.transpose().map(drop).map_err(io_error)
}

pub(super) fn string_of(heap: &mut Heap, data: Data<'_>) -> Result<Raw, Throw> {
    let mut text = heap.text();
    text.push(data.bytes(heap))?;
    heap.finish(text)
}

/// The signed number in the low `width` bytes of `bits`.
#[inline]
pub(super) fn sign_extend(bits: u64, width: usize) -> i64 {
    let unused = 64 - 8 * width;
    (bits << unused) as i64 >> unused
}

/// Reads into `buffer` until it is full or the stream ends, and gives the count.
#[inline]
pub(super) fn read(vm: &mut Vm, this: Raw, buffer: &mut [u8]) -> Result<usize, Throw> {
    Ok(fill(device_of(vm, this)?, buffer))
}

/// The device of `this`, once all that it could see has been written, and any prompt is shown.
pub(super) fn device_of(vm: &mut Vm, this: Raw) -> Result<&mut dyn Device, Throw> {
    match vm.heap.payload(this) {
        Some(Stream::Input(_)) => {
            output::flush(vm, Channel::Print)?;
            vm.finish_deferred()?;
        }
        // A file that is being read from its buffer leaves the others alone, so copying is quick.
        Some(Stream::File(file)) if vm.deferred.is_some() && file.buffered() != Buffered::Input => {
            unflushed::flush_file(&mut vm.heap, this)?;
            vm.finish_deferred()?;
        }
        _ => {}
    }
    Stream::of(vm, this)?.device().ok_or_else(|| Throw::message(INVALID))
}

/// Reads up to `most` bytes. Memory grows with what arrives, not with what was asked for.
/// It may collect.
pub(super) fn read_up_to(vm: &mut Vm, this: Raw, most: usize) -> Result<Vec<u8>, Throw> {
    let most = blob::unread_len(&vm.heap, this).map_or(most, |unread| unread.min(most));
    let mut bytes = Vec::new();
    loop {
        let (start, wanted) = (bytes.len(), CHUNK.min(most - bytes.len()));
        vm.with_room(&[], |vm| vm.heap.meter.check_room(start + wanted))?;
        bytes.try_reserve(wanted).map_err(|_| Limit::Memory)?;
        bytes.resize(start + wanted, 0);
        let count = read(vm, this, &mut bytes[start..])?;
        vm.heap.meter.spend_on_bytes(wanted)?;
        if count < wanted || bytes.len() == most {
            bytes.truncate(start + count);
            bytes.shrink_to_fit();
            return Ok(bytes);
        }
    }
}

#[cold]
pub(super) fn io_error(cause: impl ToString) -> Throw {
    Throw::message(cause.to_string()).reworded("io error")
}
