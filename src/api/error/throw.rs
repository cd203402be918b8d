//! Carries errors across the boundary between the host and scripts, in both directions.
//!
//! An [`Error`] that enters a script travels inside the [`Throw`], and is whole when it comes out.

use std::sync::Arc;

use super::{Error, ErrorKind, Result, StackFrame};
use crate::api::convert::ELEMENT_BYTES;
use crate::api::{Type, ValueRef};
use crate::heap::{CallSite, Fault, Kind, Limit, Payload, Raw, Throw, Thrown};
use crate::syntax::nearest_name;
use crate::vm::Vm;

/// The most keys among which the nearest one is looked for.
const MOST_KEYS: usize = 4096;

/// The last uncatchable error that a host function was given by a call of its own.
#[derive(Default)]
struct Stops(Option<ErrorKind>);

impl Payload for Stops {}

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
            self.state::<Stops>().0 = Some(error.kind().clone());
        } else if matches!(error.kind(), ErrorKind::Interrupted) {
            self.heap.meter.clear_interrupt();
        } else if matches!(error.kind(), ErrorKind::OutOfMemory) {
            self.collect(&[]);
        }
        error
    }

    /// As [`Self::error`], for an operation that ran no script.
    #[cold]
    pub(crate) fn describe(&self, throw: Throw) -> Error {
        let Thrown { fault, trace, omitted, origin, .. } = *throw.0;
        let origin = origin.and_then(|origin| origin.downcast::<Error>().ok());
        let is_of_field = origin.as_ref().is_some_and(|origin| origin.0.is_of_field);
        let shown = if is_of_field { innermost(&fault) } else { &fault };
        let kind = self.kind_of(shown, origin.as_ref().map(|origin| origin.kind()));
        let mut error =
            origin.map_or_else(|| Error::from(ErrorKind::EmptyArray), Arc::unwrap_or_clone);
        (error.0.kind, error.0.is_of_field) = (kind, false);
        if let &Fault::MissingKey { container, .. } = innermost(&fault) {
            error.0.note = self.lacking_members(container);
        }
        if let Fault::Compile(diagnostic, source) = innermost(&fault) {
            let (function, source) = ("__main__".into(), Arc::clone(source));
            error.0.stack.push(StackFrame(CallSite { function, source, offset: diagnostic.at }));
        }
        error.0.stack.extend(trace.into_iter().map(StackFrame));
        error.0.omitted += omitted;
        error
    }

    /// Explains a userdata that has no keys at all.
    fn lacking_members(&self, userdata: Raw) -> Option<String> {
        let name = self.heap.host_name(userdata)?;
        self.heap.delegate(userdata).is_null().then(|| {
            format!(
                "this `{name}` has no members: make a `HostType` with `Vm::create_object`, or give \
                 the userdata a delegate"
            )
        })
    }

    fn kind_of(&self, fault: &Fault, origin: Option<&ErrorKind>) -> ErrorKind {
        let view = |raw: Raw| ValueRef::new(self, raw);
        match (fault, origin) {
            (Fault::Metamethod { name, cause, .. }, _) => match self.kind_of(cause, origin) {
                too_deep @ ErrorKind::TooDeep { .. } => too_deep,
                cause => ErrorKind::Metamethod { name, cause: Box::new(cause) },
            },
            (Fault::Reworded { cause, .. }, _) => self.kind_of(cause, origin),
            (&Fault::Value(value), None | Some(ErrorKind::Thrown { .. })) => {
                ErrorKind::Thrown { message: view(value).as_thrown() }
            }
            (_, Some(origin)) => origin.clone(),
            (Fault::Message(message), _) => ErrorKind::Runtime { message: message.clone() },
            (Fault::WrongType(message), _) => ErrorKind::WrongType { message: message.clone() },
            (&Fault::MissingKey { key, container }, _) => {
                self.missing_key(container, view(key).as_key(), self.heap.string(key))
            }
            (&Fault::OutOfRange { index, len }, _) => {
                ErrorKind::OutOfRange { index: index.to_int().unwrap_or_default().into(), len }
            }
            (Fault::EmptyArray, _) => ErrorKind::EmptyArray,
            (&Fault::Frozen { kind, key }, _) => {
                ErrorKind::Frozen { target: Type::of(kind), key: key.map(|key| view(key).as_key()) }
            }
            (Fault::DelegateCycle, _) => ErrorKind::DelegateCycle,
            (Fault::Compile(diagnostic, _), _) => ErrorKind::Compile {
                message: diagnostic.explanation.as_ref().unwrap_or(&diagnostic.message).clone(),
            },
            (Fault::TooDeep(message), _) => ErrorKind::TooDeep { message },
            (Fault::Limit(Limit::Fuel), _) => ErrorKind::OutOfFuel,
            (Fault::Limit(Limit::Memory), _) => ErrorKind::OutOfMemory,
            (Fault::Limit(Limit::Deadline), _) => ErrorKind::DeadlinePassed,
            (Fault::Limit(Limit::Interrupt), _) => ErrorKind::Interrupted,
            (Fault::Output(error), _) => ErrorKind::Output(Arc::clone(error)),
            (Fault::Panic(message), _) => ErrorKind::Panic { message: message.clone() },
            (Fault::Suspend(_), _) => {
                ErrorKind::Runtime { message: "cannot suspend through the host".into() }
            }
        }
    }

    /// `key` is the key as it is shown, and `name` its bytes if it is a string.
    #[cold]
    pub(crate) fn missing_key(
        &self,
        container: Raw,
        key: String,
        name: Option<&[u8]>,
    ) -> ErrorKind {
        let heap = &self.heap;
        let nearest = name.and_then(|name| {
            let slots = [container, heap.delegate(container)].map(|table| heap.pairs(table));
            let keys = slots.into_iter().flatten().map(|(key, _)| key);
            let keys = keys.chain(heap.member_keys(container)).take(MOST_KEYS);
            let names = keys.filter_map(|key| ValueRef::new(self, key).as_name());
            let names = names.chain(self.host_fields(heap.delegate(container)));
            // A table's own keys are the likelier meaning, and `raw_get` never sees a method.
            let methods = self.library.type_methods(container.kind()).map(|(_, row)| row.name);
            let methods = methods.filter(|_| !container.is(Kind::Table));
            nearest_name(str::from_utf8(name).ok()?, names.chain(methods))
        });
        ErrorKind::MissingKey { container: Type::of(container.kind()), key, nearest }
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
        let stop = self.find_state::<Stops>().and_then(|stops| stops.0.clone());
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

fn innermost(fault: &Fault) -> &Fault {
    match fault {
        Fault::Metamethod { cause, .. } | Fault::Reworded { cause, .. } => innermost(cause),
        other => other,
    }
}
