//! The registry's Rust state: one value of each type, out of every script's reach.

use std::any::{Any, TypeId};

use super::Vm;
use crate::heap::{Payload, Tracer};

#[derive(Default)]
pub(super) struct States(Vec<(TypeId, Box<dyn Payload>)>);

impl States {
    /// Reports what the states hold, and gives their bytes.
    pub fn trace(&self, tracer: &mut Tracer<'_>) -> usize {
        self.0.iter().for_each(|(_, state)| state.trace(tracer));
        self.0.iter().map(|(_, state)| state.owned_bytes()).sum()
    }

    #[inline]
    fn position<T: Any>(&self) -> Option<usize> {
        self.0.iter().position(|(id, _)| *id == TypeId::of::<T>())
    }
}

impl Vm {
    #[inline]
    pub(crate) fn find_state<T: Payload>(&self) -> Option<&T> {
        let state: &dyn Any = &*self.states.0[self.states.position::<T>()?].1;
        state.downcast_ref()
    }

    /// The state of type `T`, made on first use.
    #[inline]
    pub(crate) fn state<T: Payload + Default>(&mut self) -> &mut T {
        let position = self.states.position::<T>().unwrap_or_else(|| {
            self.states.0.push((TypeId::of::<T>(), Box::<T>::default()));
            self.states.0.len() - 1
        });
        let state: &mut dyn Any = &mut *self.states.0[position].1;
        state.downcast_mut().expect("a state is filed under its own type")
    }
}
