//! `deduplicate_object`: makes equal leaves of a tree of tables and arrays one shared object.

use ahash::{AHashMap, AHashSet};

use super::{element_count, is_plain};
use crate::heap::{Heap, Kind, Limit, Raw, Throw};
use crate::vm::{Call, Vm, raw_find, raw_set};

/// The most elements that a container may have and still be shared.
const LARGEST_LEAF: usize = 20;

/// What the search holds, at most, for each container that it meets.
const BYTES_PER_CHILD: usize = 96;

/// Every reference to a container below the root is frozen, since it may now be shared.
/// What is already frozen is not entered.
pub(in crate::stdlib) fn deduplicate(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let root = call.get(vm, 0);
    if !root.is_null() {
        vm.heap.check_writable(root, None)?;
        vm.with_room(&[], |vm| share_leaves(&mut vm.heap, root))?;
    }
    Ok(Raw::NULL)
}

/// It finds all the changes before it makes any, so that running out of memory makes none.
fn share_leaves(heap: &mut Heap, root: Raw) -> Result<(), Throw> {
    let mut leaves = Leaves::default();
    let mut seen = AHashSet::from([root.id()]);
    let (mut pending, mut children) = (vec![root], Vec::new());
    while let Some(parent) = pending.pop() {
        heap.meter.spend(element_count(heap, parent))?;
        let first = children.len();
        try_each_slot(heap, parent, |key, child| {
            if child.is(Kind::Table) || child.is(Kind::Array) {
                heap.meter.check_room(children.len().saturating_mul(BYTES_PER_CHILD)).ok()?;
                children.push((parent, key, child));
            }
            Some(())
        })
        .ok_or(Limit::Memory)?;
        for (.., child) in &mut children[first..] {
            heap.meter.spend(LARGEST_LEAF / 2)?;
            match leaves.first_like(heap, *child) {
                Some(leaf) => *child = leaf,
                None if !heap.is_frozen(*child) && seen.insert(child.id()) => pending.push(*child),
                None => {}
            }
        }
    }
    children
        .into_iter()
        .try_for_each(|(parent, key, child)| raw_set(heap, parent, key, child.frozen()))
}

/// The first leaf seen with each hash of contents.
#[derive(Default)]
struct Leaves(AHashMap<u64, Raw>);

impl Leaves {
    /// The first leaf that was equal to `container`, or `None` if that is not a leaf.
    fn first_like(&mut self, heap: &Heap, container: Raw) -> Option<Raw> {
        let hash = self.hash(heap, container)?;
        let first = *self.0.entry(hash).or_insert(container);
        Some(if are_alike(heap, first, container) { first } else { container })
    }

    /// The slots are summed, so that their order does not matter.
    fn hash(&self, heap: &Heap, container: Raw) -> Option<u64> {
        if element_count(heap, container) > LARGEST_LEAF || !heap.delegate(container).is_null() {
            return None;
        }
        let mut sum = container.kind() as u64;
        try_each_slot(heap, container, |key, value| {
            let slot = u128::from(key.bits() ^ (value.kind() as u64).rotate_right(8)) << 64;
            sum = sum.wrapping_add(self.0.hasher().hash_one(slot | u128::from(value.bits())));
            let is_named = container.is(Kind::Array) || key.is(Kind::String);
            (is_named && is_plain(value)).then_some(())
        })?;
        Some(sum)
    }
}

fn are_alike(heap: &Heap, left: Raw, right: Raw) -> bool {
    let right_has =
        |key, value| raw_find(heap, right, key).filter(|it| it.is_identical(value)).map(drop);
    left.is_identical(right)
        || (left.kind() == right.kind()
            && element_count(heap, left) == element_count(heap, right)
            && try_each_slot(heap, left, right_has).is_some())
}

/// Visits the keys and values of an array or a table, until `visit` gives `None`.
#[inline(always)]
fn try_each_slot(
    heap: &Heap,
    container: Raw,
    mut visit: impl FnMut(Raw, Raw) -> Option<()>,
) -> Option<()> {
    if container.is(Kind::Array) {
        let mut items = heap.items(container).iter_weak().enumerate();
        items.try_for_each(|(index, item)| visit(Raw::index(index), item))
    } else {
        heap.pairs_weak(container).try_for_each(|(key, value)| visit(key, value))
    }
}
