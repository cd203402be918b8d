//! The order in which `writeobject` saves the slots of a table.

use std::ops::Range;

use crate::heap::{Heap, Kind, Raw, Throw, buffer_bytes};
use crate::stdlib::methods::text_prefix;
use crate::vm::Vm;

/// Pushes each key and then its value, and gives their slots. They are sorted by key, so that the
/// seed does not show in the bytes. Keys that are containers come last, in no order yet.
pub(super) fn push_sorted_pairs(vm: &mut Vm, table: Raw) -> Result<Range<usize>, Throw> {
    /// Beyond this many keys, it pays to look each up only once.
    const FEW: usize = 8;
    let (len, first) = (vm.heap.table_len(table), vm.fiber.top);
    vm.reserve_window(first + len * 2)?;
    let (mut cursor, mut key_bytes) = (vm.heap.table_cursor(table), 0);
    while let Some((key, value)) = vm.heap.table_next(table, &mut cursor) {
        key_bytes += vm.heap.bytes(key).len() + size_of::<Rank<'_>>();
        vm.push(key);
        vm.push(value);
    }
    let slots = first..vm.fiber.top;
    vm.heap.meter.spend_on_bytes(key_bytes.saturating_mul(len.max(1).ilog2() as usize))?;
    vm.with_room(&[], |vm| vm.heap.meter.check_room(buffer_bytes::<(Rank<'_>, usize)>(len)))?;
    let ((pairs, _), heap) = (vm.fiber.stack[slots.clone()].as_chunks_mut::<2>(), &vm.heap);
    if len <= FEW {
        pairs.sort_unstable_by_key(|&[key, _]| rank(heap, key));
    } else {
        pairs.sort_by_cached_key(|&[key, _]| rank(heap, key));
    }
    Ok(slots)
}

/// What orders a key: its type, a number that settles most comparisons, and its text.
type Rank<'a> = (Kind, u64, &'a [u8]);

#[inline]
fn rank(heap: &Heap, key: Raw) -> Rank<'_> {
    match heap.string(key) {
        Some(text) => (Kind::String, text_prefix(text), text),
        None => (key.kind(), key.bits() ^ i64::MIN as u64, &[]),
    }
}
