//! The `blob` class: a stream over bytes in memory.

use std::io::{self, Read, SeekFrom};

use super::Classes;
use super::device::Device;
use super::stream::{self, Data, Stream};
use crate::heap::{Fault, Heap, Kind, Limit, Raw, Throw, buffer_bytes};
use crate::stdlib::native_class;
use crate::syntax::TypeMask;
use crate::vm::{Args, Builtin, Group, Vm, parameter_type_error};

pub(super) static METHODS: Group = Group::methods(
    TypeMask::INSTANCE,
    &[
        Builtin::leaf("constructor([size: int]): instance", constructor)
            .documented("A blob of size zero bytes"),
        Builtin::leaf("resize(size: int)", resize)
            .documented("Cuts the blob short, or pads it with zeros"),
        Builtin::leaf("swap2()", swap::<2>).documented("Reverses each run of two bytes"),
        Builtin::leaf("swap4()", swap::<4>).documented("Reverses each run of four bytes"),
        Builtin::leaf("as_string(): string", as_string).documented("All the bytes, as a string"),
        Builtin::full("tostring(): string", |vm, call| vm.stringify(call.this(vm)))
            .documented("The type and the id of the blob"),
        Builtin::leaf("_get(idx): int", get),
        Builtin::leaf("_set(idx: int, val: int): int", set),
        Builtin::leaf("_nexti(prev): int|null", next_index),
        Builtin::leaf("_typeof(): string", |heap, _| Ok(heap.intern("blob"))),
        Builtin::leaf("_cloned(other: instance)", cloned),
    ],
);

const INVALID: &str = "the blob is invalid";

#[derive(Default)]
pub(in crate::stdlib) struct Blob {
    bytes: Vec<u8>,
    /// Never past the end.
    position: usize,
}

impl Blob {
    /// Writes at the position, if the blob need not grow for it.
    #[inline]
    pub(super) fn write_in_place(&mut self, bytes: &[u8]) -> Option<()> {
        let end = self.position + bytes.len();
        (end <= self.bytes.capacity()).then(|| {
            overwrite(&mut self.bytes, std::mem::replace(&mut self.position, end), bytes);
        })
    }
}

impl Read for Blob {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&self.bytes[self.position..]).read(buffer).inspect(|count| self.position += count)
    }
}

impl Device for Blob {
    fn is_at_end(&mut self) -> bool {
        self.position == self.bytes.len()
    }

    fn len(&self) -> Option<u64> {
        Some(self.bytes.len() as u64)
    }

    fn seek(&mut self, to: SeekFrom) -> Option<u64> {
        let len = self.bytes.len() as u64;
        let target = match to {
            SeekFrom::Start(offset) => offset,
            SeekFrom::Current(offset) => (self.position as u64).checked_add_signed(offset)?,
            SeekFrom::End(offset) => len.checked_add_signed(offset)?,
        };
        (target <= len).then_some(target).inspect(|&target| self.position = target as usize)
    }

    fn owned_bytes(&self) -> usize {
        buffer_bytes::<u8>(self.bytes.capacity())
    }
}

/// A new instance that holds `bytes`, whose size the caller has checked against the limit.
pub(super) fn create(vm: &mut Vm, bytes: Vec<u8>) -> Result<Raw, Throw> {
    let class = Classes::of(vm)?.blob;
    let (instance, _) = vm.instantiate(class)?;
    attach(&mut vm.heap, instance, bytes).map(|_| instance)
}

fn attach(heap: &mut Heap, this: Raw, bytes: Vec<u8>) -> Result<Raw, Throw> {
    native_class::attach(heap, this, Stream::Blob(Blob { bytes, position: 0 })).map(|()| Raw::NULL)
}

/// The bytes of a blob, or `None` for any other value.
#[inline]
pub(super) fn contents(heap: &Heap, value: Raw) -> Option<&[u8]> {
    find(heap, value).map(|blob| &*blob.bytes)
}

/// How much of a blob lies beyond its position, or `None` for any other value.
#[inline]
pub(super) fn unread_len(heap: &Heap, value: Raw) -> Option<usize> {
    find(heap, value).map(|blob| blob.bytes.len() - blob.position)
}

#[inline]
fn find(heap: &Heap, value: Raw) -> Option<&Blob> {
    if let Stream::Blob(blob) = heap.payload(value)? { Some(blob) } else { None }
}

#[inline]
fn blob(heap: &Heap, this: Raw) -> Result<&Blob, Throw> {
    find(heap, this).ok_or_else(|| native_class::wrong_receiver(heap, this, INVALID))
}

#[inline]
fn blob_mut(heap: &mut Heap, this: Raw) -> Result<&mut Blob, Throw> {
    match heap.payload_mut(this)? {
        Some(Stream::Blob(blob)) => Ok(blob),
        _ => Err(Throw::message(INVALID)),
    }
}

/// Lets `work` read and seek, if `this` is a blob. Its position stays unless there is a result.
#[inline]
pub(super) fn attempt(
    heap: &mut Heap,
    this: Raw,
    work: impl FnOnce(&mut Blob) -> Option<Raw>,
) -> Option<Raw> {
    let Stream::Blob(blob) = heap.payload_internal(this)? else { return None };
    let position = blob.position;
    let result = work(blob);
    if result.is_none() {
        blob.position = position;
    }
    result
}

/// Writes the `len` bytes of `data` at the position, growing the blob as needed.
pub(super) fn write(heap: &mut Heap, this: Raw, data: Data<'_>, len: usize) -> Result<(), Throw> {
    let start = blob_mut(heap, this)?.position;
    let end = start + len;
    reserve(heap, this, end)?;
    let mut bytes = std::mem::take(&mut blob_mut(heap, this)?.bytes);
    match data {
        Data::Of(source) if source.is_identical(this) => {
            bytes.resize(end, 0);
            bytes.copy_within(..len, start);
        }
        _ => overwrite(&mut bytes, start, data.bytes(heap)),
    }
    *blob_mut(heap, this)? = Blob { bytes, position: end };
    Ok(())
}

#[inline]
fn overwrite(bytes: &mut Vec<u8>, start: usize, new: &[u8]) {
    if start == bytes.len() {
        return bytes.extend_from_slice(new);
    }
    let (inside, beyond) = new.split_at(new.len().min(bytes.len() - start));
    bytes[start..start + inside.len()].copy_from_slice(inside);
    bytes.extend_from_slice(beyond);
}

/// Makes room for `len` bytes in all. It doubles while memory allows, so appending is linear.
fn reserve(heap: &mut Heap, this: Raw, len: usize) -> Result<(), Throw> {
    let capacity = blob_mut(heap, this)?.bytes.capacity();
    if len <= capacity {
        return Ok(());
    }
    let roomy = capacity.max(16).min(heap.meter.room() / 2);
    let target = len.max(capacity + roomy.max(capacity / 16));
    heap.meter.request(target - capacity)?;
    let bytes = &mut blob_mut(heap, this)?.bytes;
    bytes.try_reserve_exact(target - bytes.len()).map_err(|_| Limit::Memory.into())
}

/// An empty buffer with room for `len` bytes, after paying for filling it.
fn buffer(heap: &mut Heap, len: usize) -> Result<Vec<u8>, Throw> {
    heap.meter.check_room(len)?;
    heap.meter.spend_on_bytes(len)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(len).map_err(|_| Limit::Memory)?;
    Ok(bytes)
}

fn constructor(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let len = usize::try_from(args.whole(0))
        .map_err(|_| Throw::message("cannot create blob with negative size"))?;
    let mut bytes = buffer(heap, len)?;
    bytes.resize(len, 0);
    attach(heap, args.this, bytes)
}

fn cloned(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let mut bytes = buffer(heap, blob(heap, args.get(0))?.bytes.len())?;
    bytes.extend_from_slice(&blob(heap, args.get(0))?.bytes);
    attach(heap, args.this, bytes)
}

fn resize(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let (old_len, wanted) = (blob(heap, args.this)?.bytes.len(), args.whole(0));
    let len = usize::try_from(wanted).map_err(|_| {
        Throw::message(format!("resize failed, cur size={old_len}, requested={wanted}"))
    })?;
    reserve(heap, args.this, len)?;
    heap.meter.spend_on_bytes(len.saturating_sub(old_len))?;
    let blob = blob_mut(heap, args.this)?;
    blob.bytes.resize(len, 0);
    blob.position = blob.position.min(len);
    if blob.bytes.capacity() / 4 > len {
        blob.bytes.shrink_to(len * 2);
    }
    Ok(Raw::NULL)
}

fn swap<const WIDTH: usize>(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    heap.meter.spend_on_bytes(blob(heap, args.this)?.bytes.len())?;
    let (words, _) = blob_mut(heap, args.this)?.bytes.as_chunks_mut::<WIDTH>();
    words.iter_mut().for_each(|word| word.reverse());
    Ok(Raw::NULL)
}

fn as_string(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    blob(heap, args.this)?;
    stream::string_of(heap, Data::Of(args.this))
}

/// Declines a string, which leaves it to the methods of all instances.
fn get(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let key = args.get(0);
    let index = key.as_int().ok_or_else(|| match key.kind() {
        Kind::String => Fault::Value(Raw::NULL).into(),
        _ => parameter_type_error("_get", 1, TypeMask::INT, key),
    })?;
    let bytes = &blob(heap, args.this)?.bytes;
    let byte = usize::try_from(index).ok().and_then(|index| bytes.get(index));
    byte.map(|&byte| Raw::int(byte.into())).ok_or_else(out_of_range)
}

fn set(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let bytes = &mut blob_mut(heap, args.this)?.bytes;
    let byte = args.int(0).and_then(|index| bytes.get_mut(usize::try_from(index).ok()?));
    *byte.ok_or_else(out_of_range)? = args.whole(1) as u8;
    Ok(args.get(1))
}

fn next_index(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let len = blob(heap, args.this)?.bytes.len() as i64;
    let next = match args.int(0) {
        Some(previous) => previous.saturating_add(1),
        None if args.get(0).is_null() => 0,
        None => return Err(Throw::wrong_type("internal error (_nexti) wrong argument type")),
    };
    Ok(if (0..len).contains(&next) { Raw::int(next) } else { Raw::NULL })
}

fn out_of_range() -> Throw {
    Throw::message("index out of range")
}
