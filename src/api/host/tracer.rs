//! How a host type tells the collector of the handles that it owns.

use std::collections::{BTreeMap, HashMap, VecDeque};

use crate::api::{
    Array, Class, Function, Generator, Instance, Str, Table, Thread, UserData, Value, WeakRef,
};
use crate::heap::Root;

/// Receives the handles that a [`HostType`](crate::HostType) owns.
pub struct Tracer<'a>(pub(super) &'a mut dyn FnMut(&Root));

impl Tracer<'_> {
    /// Reports a handle, or each one in an `Option`, a sequence or the values of a map.
    pub fn visit(&mut self, held: &(impl Trace + ?Sized)) {
        held.trace(self);
    }
}

impl std::fmt::Debug for Tracer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Tracer").finish_non_exhaustive()
    }
}

/// A handle, or something that owns handles.
pub trait Trace {
    /// Reports each handle that this owns, once.
    fn trace(&self, tracer: &mut Tracer<'_>);
}

macro_rules! handles {
    ($($handle:ty),+) => {$(
        impl Trace for $handle {
            fn trace(&self, tracer: &mut Tracer<'_>) {
                tracer.0(&self.0.root);
            }
        }
    )+};
}
handles!(Array, Class, Function, Generator, Instance, Str, Table, Thread, UserData, WeakRef);

impl Trace for Value {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        if let Err(handle) = self.parts() {
            tracer.0(&handle.root);
        }
    }
}

macro_rules! collections {
    ($($each:ident in $type:ty $(, $other:ident)*;)+) => {$(
        impl<T: Trace $(, $other)*> Trace for $type {
            fn trace(&self, tracer: &mut Tracer<'_>) {
                self.$each().for_each(|held| held.trace(tracer));
            }
        }
    )+};
}
collections! {
    iter in Option<T>;
    iter in [T];
    iter in Vec<T>;
    iter in VecDeque<T>;
    values in BTreeMap<K, T>, K;
    values in HashMap<K, T, S>, K, S;
}
