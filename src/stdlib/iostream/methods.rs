//! The methods of the `stream` class, which blobs and files inherit. Numbers are little-endian.

use std::io::SeekFrom;

use super::device::{Device, Outlet, fill};
use super::stream::{self, Data, Stream, io_error};
use super::{blob, flush_file, object};
use crate::heap::{Heap, Raw, Throw};
use crate::stdlib::output;
use crate::syntax::TypeMask;
use crate::vm::{Args, Builtin, Call, Group, Vm};

/// The row of a method that needs only the device and up to two arguments.
macro_rules! on_device {
    ($signature:literal, $body:ident) => {
        Builtin::full($signature, |vm, call| {
            let (this, all) = (call.this(vm), [call.get(vm, 0), call.get(vm, 1)]);
            $body(stream::device_of(vm, this)?, Args { this, all: &all })
        })
        .with_shortcut(|heap, args| blob::attempt(heap, args.this, |blob| $body(blob, args).ok()))
    };
}

pub(super) static METHODS: Group = Group::methods(
    TypeMask::INSTANCE,
    &[
        Builtin::full("readblob(size: int): instance", read_blob)
            .documented("Reads up to size bytes into a new blob"),
        on_device!("readn(format: int): number", read_number)
            .documented("Reads a number in the format c, b, s, w, i, l, f or d"),
        Builtin::full("readobject([classes: table|null]): any", object::read)
            .documented("Reads a value that writeobject saved"),
        Builtin::full("writeblob(blob: instance): int", write_blob)
            .documented("Writes all of a blob, and gives its length"),
        Builtin::full("writestring(str: string): int", write_string)
            .with_shortcut(try_write_string)
            .documented("Writes a string, and gives its length"),
        Builtin::full("writen(value: number, format: int)", write_number)
            .with_shortcut(try_write_number)
            .documented("Writes a number in the format c, b, s, w, i, l, f or d"),
        Builtin::full("writeobject(obj, [classes: table|null])", object::write)
            .documented("Saves a value with all that it contains"),
        on_device!("seek(offset: int, [origin: int]): int", seek)
            .documented("Moves from the origin 'b', 'c' or 'e', and gives 0, or -1 if it cannot"),
        on_device!("tell(): int", tell).documented("The position, in bytes"),
        on_device!("len(): int", len).documented("The length, in bytes"),
        on_device!("eos(): int|null", is_at_end)
            .documented("1 at the end of the stream, and null before it"),
        Builtin::full("flush(): int|null", flush).documented("Passes on whatever is buffered"),
        Builtin::leaf("_cloned(other)", |_, _| Err(Throw::message("this object cannot be cloned"))),
    ],
);

/// What `seek`, `tell` and `len` give when they cannot answer.
const FAILED: Raw = Raw::int(-1);

/// How `readn` and `writen` store a number.
#[derive(Clone, Copy)]
enum Encoding {
    Signed(usize),
    Unsigned(usize),
    Single,
    Double,
}

impl Encoding {
    fn from_code(code: Raw) -> Result<Self, Throw> {
        Ok(match letter(code) {
            Some(b'c') => Self::Signed(1),
            Some(b'b') => Self::Unsigned(1),
            Some(b's') => Self::Signed(2),
            Some(b'w') => Self::Unsigned(2),
            Some(b'i') => Self::Signed(4),
            Some(b'l') => Self::Signed(8),
            Some(b'f') => Self::Single,
            Some(b'd') => Self::Double,
            _ => return Err(Throw::message("invalid format")),
        })
    }

    /// The bytes of `value`, of which the first [`Self::width`] count.
    fn encode(self, value: Raw) -> [u8; 8] {
        u64::to_le_bytes(match self {
            Self::Signed(_) | Self::Unsigned(_) => value.to_int().unwrap_or_default() as u64,
            Self::Single => (value.to_float().unwrap_or_default() as f32).to_bits().into(),
            Self::Double => value.to_float().unwrap_or_default().to_bits(),
        })
    }

    fn width(self) -> usize {
        match self {
            Self::Signed(width) | Self::Unsigned(width) => width,
            Self::Single => 4,
            Self::Double => 8,
        }
    }
}

fn letter(code: Raw) -> Option<u8> {
    code.as_int()?.try_into().ok()
}

fn read_number(device: &mut (impl Device + ?Sized), args: Args<'_>) -> Result<Raw, Throw> {
    let (encoding, mut bytes) = (Encoding::from_code(args.get(0))?, [0; 8]);
    if fill(device, &mut bytes[..encoding.width()]) < encoding.width() {
        return Err(io_error("the stream ends before the number does"));
    }
    let bits = u64::from_le_bytes(bytes);
    Ok(match encoding {
        Encoding::Signed(width) => Raw::int(stream::sign_extend(bits, width)),
        Encoding::Unsigned(_) => Raw::int(bits as i64),
        Encoding::Single => Raw::float(f32::from_bits(bits as u32).into()),
        Encoding::Double => Raw::float(f64::from_bits(bits)),
    })
}

fn write_number(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let (value, encoding) = (call.get(vm, 0), Encoding::from_code(call.get(vm, 1))?);
    stream::write(vm, call.this(vm), Data::Bytes(&encoding.encode(value)[..encoding.width()]))?;
    Ok(Raw::NULL)
}

fn try_write_number(heap: &mut Heap, args: Args<'_>) -> Option<Raw> {
    let encoding = Encoding::from_code(args.get(1)).ok()?;
    stream::write_in_place(heap, args.this, &encoding.encode(args.get(0))[..encoding.width()])?;
    Some(Raw::NULL)
}

fn read_blob(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let most = call.get(vm, 0).as_int().and_then(|size| usize::try_from(size).ok());
    let most = most.ok_or_else(|| Throw::message("invalid size"))?;
    let bytes = stream::read_up_to(vm, call.this(vm), most)?;
    if bytes.is_empty() {
        return Err(Throw::message("no data left to read"));
    }
    blob::create(vm, bytes)
}

fn write_blob(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    if blob::contents(&vm.heap, call.get(vm, 0)).is_none() {
        return Err(Throw::wrong_type("invalid parameter"));
    }
    write_string(vm, call)
}

fn write_string(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    stream::write(vm, call.this(vm), Data::Of(call.get(vm, 0))).map(Raw::index)
}

fn try_write_string(heap: &mut Heap, args: Args<'_>) -> Option<Raw> {
    let len = heap.bytes(args.get(0)).len();
    blob::contents(heap, args.this)?;
    heap.meter.spend_on_bytes(len).ok()?;
    blob::write(heap, args.this, Data::Of(args.get(0)), len).ok().map(|()| Raw::index(len))
}

fn seek(device: &mut dyn Device, args: Args<'_>) -> Result<Raw, Throw> {
    let (offset, origin) = (args.whole(0), args.get(1));
    let target = match if origin.is_null() { Some(b'b') } else { letter(origin) } {
        Some(b'b') => u64::try_from(offset).ok().map(SeekFrom::Start),
        Some(b'c') => Some(SeekFrom::Current(offset)),
        Some(b'e') => Some(SeekFrom::End(offset)),
        _ => return Err(Throw::message("invalid origin")),
    };
    Ok(target.and_then(|target| device.seek(target)).map_or(FAILED, |_| Raw::int(0)))
}

fn tell(device: &mut dyn Device, _: Args<'_>) -> Result<Raw, Throw> {
    Ok(offset(device.position()))
}

fn len(device: &mut dyn Device, _: Args<'_>) -> Result<Raw, Throw> {
    Ok(offset(device.len()))
}

fn offset(known: Option<u64>) -> Raw {
    known.map_or(FAILED, |offset| Raw::int(offset as i64))
}

fn is_at_end(device: &mut dyn Device, _: Args<'_>) -> Result<Raw, Throw> {
    Ok(if device.is_at_end() { Raw::int(1) } else { Raw::NULL })
}

fn flush(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let this = call.this(vm);
    match *Stream::of(vm, this)? {
        Stream::Output(Outlet(channel)) => output::flush(vm, channel)?,
        _ => flush_file(&mut vm.heap, this)?,
    }
    Ok(Raw::int(1))
}
