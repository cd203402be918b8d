//! `deduplicate_object`: makes equal leaves of a tree of tables and arrays one shared object.

use ahash::{AHashMap, AHashSet};

use super::{element_count, is_plain};
use crate::heap::{Heap, Kind, Raw, Throw};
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
        let (first, found) = (children.len(), containers_in(heap, parent).count());
        heap.meter.check_room((first + found).saturating_mul(BYTES_PER_CHILD))?;
        children.extend(containers_in(heap, parent).map(|(key, child)| (parent, key, child)));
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
        slots(heap, container).try_fold(container.kind() as u64, |sum, (key, value)| {
            let is_named = container.is(Kind::Array) || key.is(Kind::String);
            let hash = self.0.hasher().hash_one((key.bits(), value.kind() as u8, value.bits()));
            (is_named && is_plain(value)).then_some(sum.wrapping_add(hash))
        })
    }
}

fn are_alike(heap: &Heap, left: Raw, right: Raw) -> bool {
    let right_has =
        |(key, value)| raw_find(heap, right, key).is_some_and(|it| it.is_identical(value));
    left.is_identical(right)
        || (left.kind() == right.kind()
            && element_count(heap, left) == element_count(heap, right)
            && slots(heap, left).all(right_has))
}

fn slots(heap: &Heap, container: Raw) -> impl Iterator<Item = (Raw, Raw)> {
    (0..).map(Raw::index).zip(heap.items(container).iter_weak()).chain(heap.pairs_weak(container))
}

fn containers_in(heap: &Heap, parent: Raw) -> impl Iterator<Item = (Raw, Raw)> {
    slots(heap, parent).filter(|(_, value)| value.is(Kind::Table) || value.is(Kind::Array))
}
