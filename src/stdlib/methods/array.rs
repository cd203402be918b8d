//! The methods of arrays that call no script.

use super::{in_method_words, slice_bounds};
use crate::heap::{Fault, Heap, Kind, Raw, Throw};
use crate::syntax::TypeMask;
use crate::vm::{Args, Builtin, Group};

pub(super) static METHODS: Group = Group::type_methods(
    TypeMask::ARRAY,
    &[
        Builtin::leaf("pure len(): int", len),
        Builtin::leaf("append(value, ...): array", append),
        Builtin::leaf("extend(other: array, ...): array", extend),
        Builtin::leaf("pop()", pop),
        Builtin::leaf("top()", top),
        Builtin::leaf("insert(index: number, value): array", insert),
        Builtin::leaf("remove(index: number)", remove),
        Builtin::leaf("resize(size: number, [filler]): array", resize),
        Builtin::leaf("reverse(): array", reverse),
        Builtin::leaf("clear(): array", clear),
        Builtin::leaf("swap(first: number, second: number): array", swap),
        Builtin::leaf("replace_with(other: array): array", replace_with),
        Builtin::leaf("replace(other: array): array", replace_with),
        Builtin::leaf("slice([start: number, end: number]): array", slice),
        Builtin::leaf("pure indexof(value): int|null", index_of),
        Builtin::leaf("contains(value): bool", contains),
        Builtin::leaf("pure hasvalue(value): bool", contains),
        Builtin::leaf("pure hasindex(index: number): bool", has_index),
        Builtin::leaf("pure totable(): table", to_table),
    ],
);

/// `array(size, filler)`
pub(in crate::stdlib) fn filled_array(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let len = size(args, "array size must be non-negative")?;
    let mut items = heap.array_buffer(len)?;
    items.resize(len, args.get(1));
    Ok(heap.adopt_array(items))
}

fn size(args: Args<'_>, if_negative: &str) -> Result<usize, Throw> {
    match args.whole(0) {
        ..0 => Err(Throw::message(if_negative)),
        size => Ok(usize::try_from(size).unwrap_or(usize::MAX)),
    }
}

/// Spends the fuel for moving or scanning `count` elements.
#[inline]
fn spend_on_items(heap: &mut Heap, count: usize) -> Result<(), Throw> {
    heap.meter.spend_on_bytes(count * size_of::<Raw>())
}

/// Spends the fuel for shifting the elements from `index` on.
#[inline]
fn spend_on_shift(heap: &mut Heap, array: Raw, index: i64) -> Result<(), Throw> {
    spend_on_items(heap, heap.items(array).len().saturating_sub(index as usize) / 4)
}

fn len(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(Raw::index(heap.items(args.this).len()))
}

fn append(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let items = heap.grow_items(args.this, args.all.len()).map_err(in_method_words)?;
    match args.all {
        [value] => items.push(*value),
        values => items.extend_from_slice(values),
    }
    Ok(args.this)
}

fn extend(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    heap.items_mut(args.this).map_err(in_method_words)?;
    if !args.all.iter().all(|other| other.is(Kind::Array)) {
        return Err(Throw::wrong_type("only arrays can be used to extend array"));
    }
    // An array that is extended with itself gives what it has by then.
    let len = heap.items(args.this).len();
    let grown = args.all.iter().fold(len, |len, &other| {
        len.saturating_add(if other.is_identical(args.this) {
            len
        } else {
            heap.items(other).len()
        })
    });
    heap.grow_items(args.this, grown - len)?;
    spend_on_items(heap, grown - len)?;
    args.all.iter().try_for_each(|&other| heap.array_extend(args.this, other))?;
    Ok(args.this)
}

fn pop(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    heap.array_pop(args.this).map_err(in_method_words)
}

fn top(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let last = heap.items(args.this).iter_weak().next_back();
    last.ok_or_else(|| Throw::from(Fault::EmptyArray).reworded("top() on a empty array"))
}

fn insert(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    spend_on_shift(heap, args.this, args.whole(0))?;
    heap.array_insert(args.this, args.whole(0), args.get(1)).map_err(in_method_words)?;
    Ok(args.this)
}

fn remove(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    spend_on_shift(heap, args.this, args.whole(0))?;
    heap.array_remove(args.this, args.whole(0)).map_err(in_method_words)
}

fn resize(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let old_len = heap.items_mut(args.this).map_err(in_method_words)?.len();
    let len = size(args, "resizing to negative length")?;
    let additional = len.saturating_sub(old_len);
    heap.grow_items(args.this, additional)?;
    spend_on_items(heap, additional)?;
    heap.array_resize(args.this, len, args.get(1))?;
    Ok(args.this)
}

fn reverse(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    spend_on_items(heap, heap.items(args.this).len())?;
    heap.items_mut(args.this).map_err(in_method_words)?.reverse();
    Ok(args.this)
}

fn clear(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    heap.array_resize(args.this, 0, Raw::NULL).map_err(in_method_words)?;
    Ok(args.this)
}

/// A negative index counts from the end.
fn swap(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let items = heap.items_mut(args.this).map_err(in_method_words)?;
    let len = items.len();
    let position = |index: i64| {
        let position = usize::try_from(super::from_start(index, len)).ok().filter(|&at| at < len);
        position.ok_or_else(|| {
            in_method_words(Fault::OutOfRange { index: Raw::int(index), len }.into())
        })
    };
    items.swap(position(args.whole(0))?, position(args.whole(1))?);
    Ok(args.this)
}

fn replace_with(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let (this, other) = (args.this, args.get(0));
    let len = heap.items(other).len();
    let additional = len.saturating_sub(heap.items(this).len());
    heap.grow_items(this, additional).map_err(in_method_words)?;
    spend_on_items(heap, len)?;
    if !this.is_identical(other) {
        heap.items_mut(this)?.clear();
        heap.array_extend(this, other)?;
    }
    Ok(this)
}

fn slice(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let range = slice_bounds(args, heap.items(args.this).len());
    let mut items = heap.array_buffer(range.len())?;
    items.extend(heap.items(args.this).part(range).iter());
    Ok(heap.adopt_array(items))
}

fn position(heap: &mut Heap, args: Args<'_>) -> Result<Option<usize>, Throw> {
    let (items, wanted) = (heap.items(args.this), args.get(0));
    let found = items.iter().position(|item| item.equals(wanted));
    spend_on_items(heap, found.unwrap_or(items.len()))?;
    Ok(found)
}

fn index_of(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(position(heap, args)?.map_or(Raw::NULL, Raw::index))
}

fn contains(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(Raw::bool(position(heap, args)?.is_some()))
}

fn has_index(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(super::is_index(args.whole(0), heap.items(args.this).len()))
}

/// Takes `[key, value]` pairs, or plain values that become their own keys.
fn to_table(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    const UNEVEN: &str = "totable() expected array of pairs [[key, value], ...], size of the each \
                          pair array must be exactly 2 elements";
    const MIXED: &str = "totable() expected array of pairs [[key, value], ...] or array of simple \
                         types [\"key1\", \"key2\", ...]";
    let has_pairs = heap.items(args.this).get(0).is_some_and(|first| first.is(Kind::Array));
    let table = heap.new_table();
    // The keys may repeat, so a long array is no promise of a large table.
    heap.table_reserve(table, heap.items(args.this).len().min(1 << 13))?;
    let mut index = 0;
    while let Some(item) = heap.items(args.this).get(index) {
        let (key, value) = if has_pairs && item.is(Kind::Array) {
            let pair = heap.items(item);
            let slot = pair.get(0).zip(pair.get(1)).filter(|_| pair.len() == 2);
            slot.ok_or_else(|| Throw::message(UNEVEN))?
        } else if !has_pairs && super::is_plain(item) {
            (item, item)
        } else {
            return Err(Throw::wrong_type(MIXED));
        };
        heap.meter.spend(super::INSERT_FUEL)?;
        heap.table_insert(table, key, value)?;
        index += 1;
    }
    Ok(table)
}
