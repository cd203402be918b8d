//! `deduplicate_object`: makes equal leaves of a tree of tables and arrays one shared object.

use ahash::{AHashMap, AHashSet};

use super::{element_count, is_plain};
use crate::heap::{Heap, Kind, Raw, Throw};
use crate::vm::{Call, Vm, raw_set};

/// The most elements that a container may have and still be shared.
const LARGEST_LEAF: usize = 20;

/// The kind and bits of each key and value, in an order that equal leaves agree on.
type Contents = Vec<[(u8, u64); 2]>;

/// Every reference to a container below the root is frozen, since it may now be shared.
/// What is already frozen is not entered.
pub(in crate::stdlib) fn deduplicate(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let (root, heap) = (call.get(vm, 0), &mut vm.heap);
    if root.is_null() {
        return Ok(Raw::NULL);
    }
    heap.check_writable(root, None)?;
    let mut leaves = Leaves::default();
    let mut seen = AHashSet::from([root.id()]);
    let mut pending = vec![root];
    while let Some(parent) = pending.pop() {
        heap.meter.spend(element_count(heap, parent))?;
        let children: Vec<_> = slots(heap, parent).filter(|&(_, it)| is_container(it)).collect();
        for (key, child) in children {
            heap.meter.spend(LARGEST_LEAF / 2)?;
            let leaf = leaves.first_like(heap, child);
            if leaf.is_none() && !heap.is_frozen(child) && seen.insert(child.id()) {
                pending.push(child);
            }
            raw_set(heap, parent, key, leaf.unwrap_or(child).frozen())?;
        }
    }
    Ok(Raw::NULL)
}

/// The first leaf seen with each hash of contents.
#[derive(Default)]
struct Leaves(AHashMap<u64, Raw>);

impl Leaves {
    /// The first leaf that was equal to `container`, or `None` if that is not a leaf.
    fn first_like(&mut self, heap: &Heap, container: Raw) -> Option<Raw> {
        let identity = |value: Raw| Some((value.kind() as u8, leaf_contents(heap, value)?));
        let wanted = identity(container)?;
        let hash = self.0.hasher().hash_one(&wanted);
        let first = *self.0.entry(hash).or_insert(container);
        Some(if identity(first) == Some(wanted) { first } else { container })
    }
}

fn leaf_contents(heap: &Heap, container: Raw) -> Option<Contents> {
    if element_count(heap, container) > LARGEST_LEAF || !heap.delegate(container).is_null() {
        return None;
    }
    let describe = |(key, value): (Raw, Raw)| {
        let is_named = container.is(Kind::Array) || key.is(Kind::String);
        (is_named && is_plain(value)).then(|| [key, value].map(|it| (it.kind() as u8, it.bits())))
    };
    let mut contents = slots(heap, container).map(describe).collect::<Option<Contents>>()?;
    contents.sort_unstable();
    Some(contents)
}

fn slots(heap: &Heap, container: Raw) -> impl Iterator<Item = (Raw, Raw)> {
    (0..).map(Raw::index).zip(heap.items(container).iter_weak()).chain(heap.pairs_weak(container))
}

fn is_container(value: Raw) -> bool {
    value.is(Kind::Table) || value.is(Kind::Array)
}
