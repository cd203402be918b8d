//! Carries errors across the boundary between the host and scripts, in both directions.
//!
//! An [`Error`] that enters a script travels inside the [`Throw`], and is whole when it comes out.

use std::sync::Arc;

use super::describe::{MOST_KEYS, innermost};
use super::{Error, ErrorKind, Result};
use crate::api::ValueRef;
use crate::api::convert::ELEMENT_BYTES;
use crate::heap::{Fault, Limit, Payload, Throw};
use crate::vm::Vm;

/// The last uncatchable error that a host function was given by a call of its own.
#[derive(Default)]
struct LastStop(Option<ErrorKind>);

impl Payload for LastStop {}

impl Vm {
    /// Runs one of the VM's operations for the host, and lets go of what it pushed.
    #[inline(always)]
    pub(crate) fn enter<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Throw>,
    ) -> Result<T> {
        self.scoped(work).map_err(|throw| self.error(throw))
    }

    #[cold]
    pub(crate) fn error(&mut self, throw: Throw) -> Error {
        // Describing it copies a thrown string, or searches a table for the nearest key.
        self.heap.meter.owe(match *innermost(throw.fault()) {
            Fault::Value(value) => self.heap.bytes(value).len() / ELEMENT_BYTES,
            Fault::MissingKey { container, .. } => self.heap.table_len(container).min(MOST_KEYS),
            _ => 0,
        });
        let caught = throw.is_catchable().then(|| self.caught_value(&throw));
        let mut error = self.describe(throw);
        // Scripts may catch a mere description of what a module threw. The host gets the value.
        if error.0.caught.is_none() || !matches!(error.kind(), ErrorKind::Thrown { .. }) {
            error.0.caught = caught.map(|caught| ValueRef::new(self, caught).to_value());
        }
        if caught.is_some() {
            return error;
        }
        if self.is_running() {
            self.stop_count = self.stop_count.wrapping_add(1);
            self.state::<LastStop>().0 = Some(error.kind().clone());
        } else if matches!(error.kind(), ErrorKind::Interrupted) {
            self.heap.meter.clear_interrupt();
        } else if matches!(error.kind(), ErrorKind::OutOfMemory) {
            self.collect(&[]);
        }
        error
    }

    /// Raises an error of the host's in the running script.
    #[cold]
    pub(crate) fn throw(&self, error: Error) -> Throw {
        let fault = uncatchable(error.kind()).unwrap_or_else(|| {
            match error.thrown().map(|value| value.raw(self)) {
                Some(Ok(value)) => Fault::Value(value),
                _ => Fault::Message(error.message()),
            }
        });
        error.disguised_as(fault)
    }

    /// As [`Self::throw`], for a host function that began when `stop_count` had the given value.
    /// If one of its calls hit a limit, that is its failure, however it rewrapped the error.
    #[cold]
    pub(crate) fn throw_from_function(&self, error: Error, stop_count: u32) -> Throw {
        let stop = self.find_state::<LastStop>().and_then(|last| last.0.clone());
        match stop.filter(|_| stop_count != self.stop_count && uncatchable(error.kind()).is_none())
        {
            Some(kind) => self.throw(kind.into()),
            None => self.throw(error),
        }
    }
}

impl Error {
    /// A throw that scripts see as `fault`, and the host as this error.
    pub(crate) fn disguised_as(self, fault: Fault) -> Throw {
        let mut throw = Throw::from(fault);
        throw.0.reported = !self.stack().is_empty();
        throw.0.origin = Some(Arc::new(self));
        throw
    }
}

fn uncatchable(kind: &ErrorKind) -> Option<Fault> {
    Some(match kind {
        ErrorKind::OutOfFuel => Fault::Limit(Limit::Fuel),
        ErrorKind::OutOfMemory => Fault::Limit(Limit::Memory),
        ErrorKind::DeadlinePassed => Fault::Limit(Limit::Deadline),
        ErrorKind::Interrupted => Fault::Limit(Limit::Interrupt),
        ErrorKind::Output(error) => Fault::Output(Arc::clone(error)),
        ErrorKind::Panic { message } => Fault::Panic(message.clone()),
        _ => return None,
    })
}
