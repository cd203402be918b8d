//! `deduplicate_object`: makes equal leaves of a tree of tables and arrays one shared object.

use ahash::{AHashMap, AHashSet};

use super::{element_count, is_plain};
use crate::heap::{Heap, Kind, Limit, Raw, Throw};
use crate::vm::{Call, Vm};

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
    for (parent, key, child) in children {
        if heap.replace_item(parent, key.bits() as usize, child.frozen()).is_none() {
            heap.table_insert(parent, key, child.frozen())?;
        }
    }
    Ok(())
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

    fn hash(&self, heap: &Heap, container: Raw) -> Option<u64> {
        let hash_slot = |sum: u64, (key, value): (u64, Raw)| {
            let place = u128::from(key ^ (value.kind() as u64).rotate_right(8)) << 64;
            let hash = self.0.hasher().hash_one(place | u128::from(value.bits()));
            // The slots are summed, so that their order does not matter.
            is_plain(value).then_some(sum.wrapping_add(hash))
        };
        if container.is(Kind::Array) {
            let items = Some(heap.items(container)).filter(|it| it.len() <= LARGEST_LEAF)?;
            return (0..).zip(items.iter_weak()).try_fold(0, hash_slot);
        }
        if heap.table_len(container) > LARGEST_LEAF || !heap.is_plain_table(container) {
            return None;
        }
        heap.pairs_weak(container).try_fold(1, |sum, (key, value)| {
            key.is(Kind::String).then(|| hash_slot(sum, (key.bits(), value)))?
        })
    }
}

fn are_alike(heap: &Heap, left: Raw, right: Raw) -> bool {
    if left.is(Kind::Array) && right.is(Kind::Array) {
        let (left, right) = (heap.items(left).iter_weak(), heap.items(right).iter_weak());
        return left.len() == right.len() && left.zip(right).all(|(a, b)| a.is_identical(b));
    }
    let right_has =
        |(key, value)| heap.table_get(right, key).is_some_and(|it| it.is_identical(value));
    left.kind() == right.kind()
        && heap.table_len(left) == heap.table_len(right)
        && heap.pairs_weak(left).all(right_has)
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
