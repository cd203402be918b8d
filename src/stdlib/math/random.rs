//! `rand` and `srand`. The sequence that a seed gives is part of the language.

use crate::heap::{Payload, Raw, Throw};
use crate::vm::{Call, Vm};

pub(super) const LARGEST: u32 = i32::MAX as u32;

/// A linear congruential generator, with the constants of Numerical Recipes.
#[derive(Default)]
struct Generator {
    state: u32,
    /// The seed that the VM had when `state` was set. A new one starts the sequence afresh.
    vm_seed: Option<u64>,
}

impl Payload for Generator {}

pub(super) fn reseed(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    *vm.state() = Generator { state: call.get(vm, 0).bits() as u32, vm_seed: Some(vm.heap.seed) };
    Ok(Raw::NULL)
}

pub(super) fn next(vm: &mut Vm, _: Call) -> Result<Raw, Throw> {
    let seed = vm.heap.seed;
    let Generator { state, vm_seed } = vm.state();
    if vm_seed.replace(seed) != Some(seed) {
        *state = fastrand::Rng::with_seed(seed).u32(..);
    }
    *state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    Ok(Raw::int(((*state ^ (*state >> 16)) & LARGEST).into()))
}
