//! What the classes of the library share: their making, and the state of their instances.

use crate::heap::{Heap, Payload, Raw, Throw};
use crate::vm::{Group, Vm};

/// A class that scripts can call and derive from, but not patch. It does not collect.
pub(super) fn define(
    vm: &mut Vm,
    base: Option<Raw>,
    methods: &[&'static Group],
) -> Result<Raw, Throw> {
    let library = vm.library;
    let class = vm.class_of_rows(base, methods.iter().flat_map(|group| library.rows_of(group)))?;
    vm.heap.freeze_in_place(class);
    Ok(class)
}

/// Gives `instance` its state.
pub(super) fn attach(heap: &mut Heap, instance: Raw, state: impl Payload) -> Result<(), Throw> {
    let state = heap.new_userdata(Box::new(state), Raw::NULL);
    heap.set_instance_state(instance, state)
}

/// The error for a `this` that lacks the state a method needs. `unconstructed` is the text for
/// one that has no state at all.
#[cold]
pub(super) fn wrong_receiver(heap: &Heap, this: Raw, unconstructed: &str) -> Throw {
    match heap.instance_state(this) {
        Some(_) => Throw::wrong_type("invalid type tag"),
        None => Throw::message(unconstructed),
    }
}
