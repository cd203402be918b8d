//! A value of the host's as the heap holds it, with what it reports to the collector.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::Tracer;
use crate::api::short_type_name;
use crate::heap::{Payload, Root};

/// What the collector and error messages ask of a host type.
#[derive(Debug)]
pub(in crate::api) struct Reports<T> {
    pub name: &'static str,
    pub trace: fn(&T, &mut Tracer<'_>),
    pub owned_bytes: fn(&T) -> usize,
}

#[derive(Debug)]
pub(in crate::api) struct Hosted<T: 'static> {
    pub value: T,
    pub reports: Option<&'static Reports<T>>,
}

impl<T: Any + Send> Payload for Hosted<T> {
    fn handles(&self, visit: &mut dyn FnMut(&Root)) {
        if let Some(reports) = self.reports {
            (reports.trace)(&self.value, &mut Tracer(visit));
        }
    }

    fn owned_bytes(&self) -> usize {
        self.reports.map_or(0, |reports| reported_bytes(|| (reports.owned_bytes)(&self.value)))
    }

    fn host_name(&self) -> Option<String> {
        Some(self.reports.map_or_else(short_type_name::<T>, |reports| reports.name.into()))
    }
}

/// What the host says that a value owns, kept from breaking the meter's sums or a collection.
#[inline(always)]
pub(in crate::api) fn reported_bytes(report: impl FnOnce() -> usize) -> usize {
    catch_unwind(AssertUnwindSafe(report)).map_or(0, |bytes| bytes.min(usize::MAX / 16))
}

/// Stands in for a value while host functions that can call scripts are reading it.
pub(in crate::api) struct Shared<T: 'static>(pub SharedBox<T>);

/// The value stays in its box, so that sharing a large one does not move it.
pub(in crate::api) type SharedBox<T> = Arc<Box<Hosted<T>>>;

impl<T: Any + Send + Sync> Payload for Shared<T> {
    fn handles(&self, visit: &mut dyn FnMut(&Root)) {
        self.0.handles(visit);
    }

    fn owned_bytes(&self) -> usize {
        size_of::<T>() + self.0.owned_bytes()
    }

    fn host_name(&self) -> Option<String> {
        self.0.host_name()
    }
}
