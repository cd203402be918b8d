//! Puts one of the VM's faults in the host's terms: a kind, a call stack and advice.

use std::sync::Arc;

use super::{Details, Error, ErrorKind, StackFrame};
use crate::api::{Type, ValueRef};
use crate::heap::{CallSite, Fault, Kind, Limit, Raw, Throw, Thrown};
use crate::syntax::nearest_name;
use crate::vm::Vm;

/// The most keys among which the nearest one is looked for.
pub(super) const MOST_KEYS: usize = 4096;

impl Vm {
    /// As [`Self::error`], for an operation that ran no script.
    #[cold]
    pub(crate) fn describe(&self, throw: Throw) -> Error {
        let Thrown { fault, trace, omitted, origin, .. } = *throw.0;
        let origin = origin.and_then(|origin| origin.downcast::<Error>().ok());
        let is_of_field = origin.as_ref().is_some_and(|origin| origin.0.is_of_field);
        let shown = if is_of_field { innermost(&fault) } else { &fault };
        let kind = self.kind_of(shown, origin.as_ref().map(|origin| origin.kind()));
        let mut error = match origin.map(Arc::unwrap_or_clone) {
            Some(Error(origin)) => Error(Box::new(Details { kind, is_of_field: false, ..*origin })),
            None => kind.into(),
        };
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
                ErrorKind::Thrown { message: view(value).thrown_text() }
            }
            (_, Some(origin)) => origin.clone(),
            (Fault::Message(message), _) => ErrorKind::Runtime { message: message.clone() },
            (Fault::WrongType(message), _) => ErrorKind::WrongType { message: message.clone() },
            (&Fault::MissingKey { key, container }, _) => {
                self.missing_key(container, view(key).key_text(), self.heap.string(key))
            }
            (&Fault::OutOfRange { index, len }, _) => {
                ErrorKind::OutOfRange { index: index.to_int().unwrap_or_default().into(), len }
            }
            (Fault::EmptyArray, _) => ErrorKind::EmptyArray,
            (&Fault::Frozen { kind, key }, _) => ErrorKind::Frozen {
                target: Type::of(kind),
                key: key.map(|key| view(key).key_text()),
            },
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
}

pub(super) fn innermost(fault: &Fault) -> &Fault {
    match fault {
        Fault::Metamethod { cause, .. } | Fault::Reworded { cause, .. } => innermost(cause),
        other => other,
    }
}
