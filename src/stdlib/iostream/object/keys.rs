//! The order in which `writeobject` saves the slots of a table.

use std::ops::Range;

use crate::heap::{Heap, Kind, Raw, Throw, buffer_bytes};
use crate::stdlib::methods::text_prefix;
use crate::vm::Vm;

/// The most keys that are remembered from one table to the next.
const FEW: usize = 12;

/// Sorts the slots of tables by key, so that the seed does not show in the bytes.
#[derive(Default)]
pub(super) struct KeyOrder {
    /// The sorted keys of the latest small table, which the next often shares. They need not be
    /// reachable: one that has been collected is in no table.
    recent: Vec<Raw>,
}

impl KeyOrder {
    /// Pushes each key and then its value, and gives their slots. Keys that are containers come
    /// last, in no order yet.
    #[inline]
    pub fn push_pairs(
        &mut self,
        vm: &mut Vm,
        table: Raw,
        len: usize,
    ) -> Result<Range<usize>, Throw> {
        vm.reserve_window(vm.fiber.top + len * 2)?;
        let slots = vm.fiber.top..vm.fiber.top + len * 2;
        let (pairs, _) = vm.fiber.stack[slots.clone()].as_chunks_mut::<2>();
        let has_recent_keys = self.recent.len() == len
            && self.recent.iter().zip(pairs).all(|(&key, pair)| {
                vm.heap.table_get(table, key).map(|value| *pair = [key, value]).is_some()
            });
        if !has_recent_keys {
            self.sort_into(vm, table, slots.clone())?;
        }
        vm.fiber.top = slots.end;
        Ok(slots)
    }

    #[inline(never)]
    fn sort_into(&mut self, vm: &mut Vm, table: Raw, slots: Range<usize>) -> Result<(), Throw> {
        let len = slots.len() / 2;
        vm.with_room(&[], |vm| vm.heap.meter.check_room(buffer_bytes::<(Rank<'_>, usize)>(len)))?;
        let (pairs, _) = vm.fiber.stack[slots].as_chunks_mut::<2>();
        let mut key_bytes = len * size_of::<Rank<'_>>();
        for (pair, (key, value)) in pairs.iter_mut().zip(vm.heap.pairs(table)) {
            key_bytes += vm.heap.bytes(key).len();
            *pair = [key, value];
        }
        vm.heap.meter.spend_on_bytes(key_bytes.saturating_mul(len.max(1).ilog2() as usize))?;
        pairs.sort_by_cached_key(|&[key, _]| rank(&vm.heap, key));
        if len <= FEW && pairs.last().is_some_and(|[key, _]| key.kind() <= Kind::String) {
            self.recent.clear();
            self.recent.extend(pairs.iter().map(|&[key, _]| key));
        }
        Ok(())
    }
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
