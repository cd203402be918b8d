//! The order in which `writeobject` saves the slots of a table.

use std::ops::Range;

use crate::heap::{Heap, Kind, Raw, Throw, buffer_bytes};
use crate::stdlib::methods::text_prefix;
use crate::vm::Vm;

/// Pushes each key and then its value, and gives their slots. They are sorted by key, so that the
/// seed does not show in the bytes. Keys that are containers come last, in no order yet.
pub(super) fn push_sorted_pairs(vm: &mut Vm, table: Raw) -> Result<Range<usize>, Throw> {
    /// Up to this many keys, ranking each beforehand does not pay.
    const FEW: usize = 8;
    let (len, first) = (vm.heap.table_len(table), vm.fiber.top);
    vm.reserve_window(first + len * 2)?;
    let slots = first..first + len * 2;
    let ((pairs, _), heap) = (vm.fiber.stack[slots.clone()].as_chunks_mut::<2>(), &vm.heap);
    let mut key_bytes = len * size_of::<Rank<'_>>();
    for (pair, (key, value)) in pairs.iter_mut().zip(heap.pairs(table)) {
        key_bytes += heap.bytes(key).len();
        *pair = [key, value];
    }
    vm.fiber.top = slots.end;
    vm.heap.meter.spend_on_bytes(key_bytes.saturating_mul(len.max(1).ilog2() as usize))?;
    if len > FEW {
        vm.with_room(&[], |vm| vm.heap.meter.check_room(buffer_bytes::<(Rank<'_>, usize)>(len)))?;
    }
    let ((pairs, _), heap) = (vm.fiber.stack[slots.clone()].as_chunks_mut::<2>(), &vm.heap);
    if len > FEW {
        pairs.sort_by_cached_key(|&[key, _]| rank(heap, key, text_prefix));
    } else {
        let first_byte = |text: &[u8]| text.first().map_or(0, |&byte| byte.into());
        pairs.sort_unstable_by_key(|&[key, _]| rank(heap, key, first_byte));
    }
    Ok(slots)
}

/// What orders a key: its type, a number that settles most comparisons, and its text.
type Rank<'a> = (Kind, u64, &'a [u8]);

#[inline]
fn rank(heap: &Heap, key: Raw, prefix: impl Fn(&[u8]) -> u64) -> Rank<'_> {
    match heap.string(key) {
        Some(text) => (Kind::String, prefix(text), text),
        None => (key.kind(), key.bits() ^ i64::MIN as u64, &[]),
    }
}
