//! What the parameters of a host function hold during a call, and settle after it.

use std::marker::PhantomData;

use crate::api::convert::ELEMENT_BYTES;
use crate::vm::Vm;

/// Where a parameter keeps something for the length of a call.
pub trait Room: Default {
    #[inline(always)]
    fn give_back(&mut self, _: &mut Vm) {}
}

impl Room for () {}

/// The later room goes first, since it may hold a share of what the earlier one took.
impl<A: Room, B: Room> Room for (A, B) {
    #[inline(always)]
    fn give_back(&mut self, vm: &mut Vm) {
        self.1.give_back(vm);
        self.0.give_back(vm);
    }
}

/// Gives everything back when dropped, so that neither an error nor a panic loses a value.
pub(super) struct Loans<'vm, R: Room>(pub &'vm mut Vm, pub R);

impl<R: Room> Loans<'_, R> {
    /// Does what dropping does, but inline.
    #[inline(always)]
    pub fn settle(mut self) {
        std::mem::take(&mut self.1).give_back(self.0);
        std::mem::forget(self);
    }
}

impl<R: Room> Drop for Loans<'_, R> {
    #[inline]
    fn drop(&mut self) {
        self.1.give_back(self.0);
    }
}

/// Charges fuel for reading a `T`. Only a type that owns memory can take long to read.
#[derive(Debug)]
pub struct Toll<T>(Option<usize>, PhantomData<T>);

impl<T> Toll<T> {
    #[inline(always)]
    pub(super) fn start(&mut self, vm: &Vm) {
        self.0 = std::mem::needs_drop::<T>().then(|| vm.descent.copied.get());
    }
}

impl<T> Default for Toll<T> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<T> Room for Toll<T> {
    #[inline(always)]
    fn give_back(&mut self, vm: &mut Vm) {
        if let (true, Some(before)) = (std::mem::needs_drop::<T>(), self.0) {
            let copied = vm.descent.copied.replace(before).wrapping_sub(before);
            vm.heap.meter.owe(copied / ELEMENT_BYTES);
        }
    }
}
