//! Conversions to numbers, and from a number to a character.

use super::parse::{parse_float, parse_integer};
use crate::heap::{Heap, Raw, Throw};
use crate::syntax::TypeMask;
use crate::vm::{Args, Builtin, Group};

pub(super) static OF_NUMBERS: Group = Group::type_methods(
    TypeMask::NUMBER.union(TypeMask::BOOL),
    &[
        Builtin::leaf("pure tointeger(): int", integer_method),
        Builtin::leaf("pure tofloat(): float", float_method),
        Builtin::leaf("pure tochar(): string", to_char),
    ],
);

pub(super) static OF_STRINGS: Group = Group::type_methods(
    TypeMask::STRING,
    &[
        Builtin::leaf("pure tointeger([base: number]): int", integer_method),
        Builtin::leaf("pure tofloat(): float", float_method),
    ],
);

fn integer_method(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    to_integer(heap, args.this, args.int(0))?
        .ok_or_else(|| Throw::message("cannot convert the string to integer"))
}

fn float_method(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    to_float(heap, args.this)?.ok_or_else(|| Throw::message("cannot convert the string to float"))
}

fn to_char(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(heap.intern([as_number(args.this).to_int().unwrap_or_default() as u8]))
}

/// `None` for what is neither a number, a boolean nor the text of a number.
#[inline]
pub(super) fn to_integer(
    heap: &mut Heap,
    value: Raw,
    base: Option<i64>,
) -> Result<Option<Raw>, Throw> {
    let integer = match scanned_text(heap, value)? {
        Some(text) => parse_integer(text, base.unwrap_or(10)),
        None => as_number(value).to_int(),
    };
    Ok(integer.map(Raw::int))
}

/// `None` for what is neither a number, a boolean nor the text of a number.
#[inline]
pub(super) fn to_float(heap: &mut Heap, value: Raw) -> Result<Option<Raw>, Throw> {
    let float = match scanned_text(heap, value)? {
        Some(text) => parse_float(text),
        None => as_number(value).to_float(),
    };
    Ok(float.map(Raw::float))
}

#[inline]
fn as_number(value: Raw) -> Raw {
    value.as_bool().map_or(value, |flag| Raw::int(flag.into()))
}

/// The bytes of a string, after spending the fuel for reading them one at a time.
#[inline]
fn scanned_text(heap: &mut Heap, value: Raw) -> Result<Option<&[u8]>, Throw> {
    let Some(len) = heap.string(value).map(<[u8]>::len) else { return Ok(None) };
    heap.meter.spend(len / 8)?;
    Ok(heap.string(value))
}
