//! Errors in flight. They hold no text that can wait: most are caught, and never shown.
//!
//! The values in a [`Fault`] are not roots, so nothing may collect while one is held unpinned.

use std::any::Any;
use std::borrow::Cow;
use std::sync::Arc;

use super::{Kind, Raw, buffer_bytes};
use crate::syntax::{Diagnostic, Offset, Source};

/// A reason to stop that no script can catch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Fuel,
    Memory,
    Deadline,
    Interrupt,
}

#[derive(Clone, Debug)]
pub(crate) enum Fault {
    /// What a `throw` threw.
    Value(Raw),
    /// A failure of the VM or of a built-in, in the words that a script catches.
    Message(String),
    /// As `Message`, where the cause is a value of the wrong type.
    WrongType(String),
    MissingKey {
        key: Raw,
        container: Raw,
    },
    OutOfRange {
        index: Raw,
        len: usize,
    },
    EmptyArray,
    Frozen {
        kind: Kind,
        key: Option<Raw>,
    },
    DelegateCycle,
    /// A metamethod failed. With `is_named`, a script catches a string that says which.
    Metamethod {
        name: &'static str,
        is_named: bool,
        cause: Box<Fault>,
    },
    /// A fault whose script-visible text differs from the usual one for its kind.
    Reworded {
        text: Cow<'static, str>,
        cause: Box<Fault>,
    },
    Compile(Box<Diagnostic>, Arc<Source>),
    /// Calls or data nested too deep, in the words that a script catches.
    TooDeep(&'static str),
    Limit(Limit),
    /// What a script printed could not be written.
    Output(Arc<std::io::Error>),
    /// A host function panicked.
    Panic(String),
    /// `suspend()` is on its way to the thread's caller. The frames stay as they are.
    Suspend(Raw),
}

/// One entry of a call stack.
#[derive(Clone, Debug)]
pub(crate) struct CallSite {
    pub function: Arc<str>,
    pub source: Arc<Source>,
    pub offset: Offset,
}

impl CallSite {
    /// Its share of the source, which it may keep alive after the code has gone.
    pub fn bytes(&self) -> usize {
        share_of(&self.source)
    }
}

/// What each holder of a source is charged. Its table of lines may take four times the text.
pub(super) fn share_of(source: &Arc<Source>) -> usize {
    (source.name().len() + source.text().len() * 5) / Arc::strong_count(source)
}

#[derive(Clone, Debug)]
pub(crate) struct Thrown {
    pub fault: Fault,
    /// The frames unwound so far, innermost first.
    pub trace: Vec<CallSite>,
    /// The frames left out of `trace` once it grew long.
    pub omitted: usize,
    /// The host's own error, if that is what this began as.
    pub origin: Option<Arc<dyn Any + Send + Sync>>,
    /// Whether the script's error handler has seen it, or must not.
    pub reported: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Throw(pub Box<Thrown>);

impl Throw {
    #[cold]
    pub fn message(text: impl Into<String>) -> Self {
        Fault::Message(text.into()).into()
    }

    #[cold]
    pub fn wrong_type(text: impl Into<String>) -> Self {
        Fault::WrongType(text.into()).into()
    }

    #[cold]
    pub(super) fn expected(kind: Kind, found: Raw) -> Self {
        Self::wrong_type(format!("expected {}, found {}", kind.name(), found.type_name()))
    }

    pub fn fault(&self) -> &Fault {
        &self.0.fault
    }

    /// What it takes outside the heap, for whoever keeps it.
    pub fn bytes(&self) -> usize {
        buffer_bytes::<Thrown>(1)
            + self.fault().bytes()
            + buffer_bytes::<CallSite>(self.0.trace.capacity())
            + self.0.trace.iter().map(CallSite::bytes).sum::<usize>()
    }

    pub fn is_catchable(&self) -> bool {
        !matches!(
            self.fault(),
            Fault::Limit(_) | Fault::Output(_) | Fault::Panic(_) | Fault::Suspend(_)
        )
    }

    /// Whether this is the `throw null` with which a callback declines.
    pub fn is_null(&self) -> bool {
        matches!(self.fault().as_caught(), Fault::Value(value) if value.is_null())
    }

    pub fn is_out_of_memory(&self) -> bool {
        matches!(self.fault(), Fault::Limit(Limit::Memory))
    }

    /// Wraps the fault, unless it is one that must reach the host as it is.
    #[cold]
    pub fn wrapped(mut self, wrap: impl FnOnce(Box<Fault>) -> Fault) -> Self {
        if self.is_catchable() {
            let cause = std::mem::replace(&mut self.0.fault, Fault::EmptyArray);
            self.0.fault = wrap(Box::new(cause));
        }
        self
    }

    #[cold]
    pub fn reworded(self, text: impl Into<Cow<'static, str>>) -> Self {
        self.wrapped(|cause| Fault::Reworded { text: text.into(), cause })
    }
}

impl Fault {
    /// This fault without the wrappers that only the host sees.
    pub fn as_caught(&self) -> &Self {
        match self {
            Self::Metamethod { is_named: false, cause, .. } => cause.as_caught(),
            other => other,
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Message(text) | Self::WrongType(text) | Self::Panic(text) => text.len(),
            Self::Compile(diagnostic, source) => diagnostic.message.len() * 2 + share_of(source),
            Self::Metamethod { cause, .. } => buffer_bytes::<Self>(1) + cause.bytes(),
            Self::Reworded { text, cause } => text.len() + buffer_bytes::<Self>(1) + cause.bytes(),
            _ => 0,
        }
    }

    /// The values that this refers to.
    pub fn values(&self) -> [Raw; 2] {
        match *self {
            Self::Value(value) | Self::Suspend(value) => [value, Raw::NULL],
            Self::MissingKey { key, container } => [key, container],
            Self::Frozen { key, .. } => [key.unwrap_or(Raw::NULL), Raw::NULL],
            Self::Metamethod { ref cause, .. } | Self::Reworded { ref cause, .. } => cause.values(),
            _ => [Raw::NULL; 2],
        }
    }
}

impl From<Fault> for Throw {
    #[cold]
    fn from(fault: Fault) -> Self {
        Self(Box::new(Thrown {
            fault,
            trace: Vec::new(),
            omitted: 0,
            origin: None,
            reported: false,
        }))
    }
}

impl From<Limit> for Throw {
    #[cold]
    fn from(limit: Limit) -> Self {
        Fault::Limit(limit).into()
    }
}
