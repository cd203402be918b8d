//! The methods of the built-in types.
//!
//! A method that several types share is one row, in a group whose receiver names them all.

mod array;
mod class;
mod constructor;
mod deduplicate;
mod function;
mod join;
mod number;
mod parse;
mod search;
mod slots;
mod sort;
mod split;
mod string;
mod substitute;
mod table;
mod trim;
mod value;
mod visit;

use std::ops::Range;

pub(super) use array::filled_array;
pub(super) use deduplicate::deduplicate;
pub(super) use sort::text_prefix;
pub(super) use string::SHARED_FUNCTIONS;

use crate::heap::{Fault, Heap, Kind, Raw, Throw};
use crate::syntax::TypeMask;
use crate::vm::{Args, Group};

pub(super) const GROUPS: &[&Group] = &[
    &array::METHODS,
    &sort::METHODS,
    &visit::METHODS,
    &visit::IN_PLACE,
    &table::METHODS,
    &slots::RAW_ACCESS,
    &slots::SWAP,
    &slots::MERGING,
    &string::METHODS,
    &SHARED_FUNCTIONS,
    &number::OF_NUMBERS,
    &number::OF_STRINGS,
    &class::OF_CLASSES,
    &class::OF_INSTANCES,
    &class::OF_BOTH,
    &function::CALLING,
    &function::OF_CLASSES,
    &function::OF_FUNCTIONS,
    &function::OF_GENERATORS,
    &function::OF_THREADS,
    &value::CLONE,
    &value::WEAK_REFERENCE,
    &value::SCALAR_TEXT,
    &value::OBJECT_TEXT,
    &value::FROZEN,
    &value::TARGET,
    &constructor::NULL,
    &constructor::BOOL,
    &constructor::INTEGER,
    &constructor::FLOAT,
    &constructor::STRING,
    &constructor::ARRAY,
    &constructor::TABLE,
    &constructor::WEAK_REFERENCE,
];

/// The fuel for putting a key in a table, which misses the cache if that is large.
const INSERT_FUEL: usize = 4;

/// The types whose slots have keys of any type.
const KEYED: TypeMask = TypeMask::TABLE.union(TypeMask::CLASS).union(TypeMask::INSTANCE);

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

/// The length of an array or a table.
#[inline]
fn element_count(heap: &Heap, container: Raw) -> usize {
    if container.is(Kind::Array) { heap.items(container).len() } else { heap.table_len(container) }
}

/// The result of `hasindex` for `len` elements.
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
