//! The methods of the built-in types.
//!
//! A method that several types share is one row, in a group whose receiver names them all.

mod array;
mod deduplicate;

use std::ops::Range;

pub(super) use array::filled_array;
pub(super) use deduplicate::deduplicate;

use crate::heap::{Fault, Kind, Raw, Throw};
use crate::vm::{Args, Group};

pub(super) const GROUPS: &[&Group] = &[&array::METHODS];

/// Gives a fault of the heap the words that scripts catch from a type method.
#[cold]
fn in_method_words(throw: Throw) -> Throw {
    match throw.fault() {
        Fault::Frozen { .. } => throw.reworded("Cannot modify immutable object"),
        Fault::OutOfRange { .. } => throw.reworded("index out of range"),
        Fault::MissingKey { .. } => throw.reworded("the index doesn't exist"),
        _ => throw,
    }
}

/// Whether `value` is null, a boolean, a number or a string.
fn is_plain(value: Raw) -> bool {
    matches!(value.kind(), Kind::Null | Kind::Bool | Kind::Int | Kind::Float | Kind::String)
}

fn is_index(index: i64, len: usize) -> Raw {
    Raw::bool((0..len as i64).contains(&index))
}

/// Resolves an index that counts from the end if it is negative.
#[inline]
fn from_start(index: i64, len: usize) -> i64 {
    if index < 0 { index + len as i64 } else { index }
}

/// What `slice(start, end)` selects of `len` elements. Bounds beyond them are clamped.
#[inline]
fn slice_bounds(args: Args<'_>, len: usize) -> Range<usize> {
    let clamp = |index: i64| from_start(index, len).clamp(0, len as i64) as usize;
    let start = args.int(0).map_or(0, clamp);
    start..args.int(1).map_or(len, clamp).max(start)
}
