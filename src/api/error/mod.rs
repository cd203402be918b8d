//! The error that the host sees. `throw.rs` converts it to and from the one that scripts unwind with.

mod describe;
mod kind;
mod path;
mod report;
mod throw;

use std::error::Error as StdError;
use std::sync::Arc;

pub use kind::ErrorKind;
pub use report::StackFrame;

use super::{FromValueRef, HostError, Value, ValueRef};
use crate::heap::Raw;
use crate::vm::Vm;

/// The result of anything that a VM can refuse.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure, with its [kind](ErrorKind) and the script calls that led to it.
///
/// It prints the position, the message, the source line and the call stack. It is
/// `Send + Sync + 'static`, so `?` turns it into an `anyhow::Error`.
///
/// # Examples
///
/// ```
/// let mut vm = quirrel::Vm::new();
/// let source = "let limits = { burst = 5 }\nreturn limits.brust";
/// let error = vm.eval_named::<i64>("rules.nut", source).unwrap_err();
/// assert_eq!(error.message(), "the table has no key `brust`; did you mean `burst`?");
/// assert_eq!((error.stack()[0].file(), error.stack()[0].line()), ("rules.nut", 2));
/// ```
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    path: String,
    stack: Vec<StackFrame>,
    /// The outer frames that `stack` leaves out.
    omitted: usize,
    /// What a script catches, where that is not the message.
    caught: Option<Value>,
    host_error: Option<Arc<dyn AsRef<AnyError> + Send + Sync>>,
    /// What the host can do about it.
    note: Option<String>,
    /// Whether a host type's field failed. That fields go through metamethods is not shown.
    is_of_field: bool,
}

type AnyError = dyn StdError + Send + Sync;

impl Error {
    /// Wraps a message, or an error of the host's own, to return from a host function.
    ///
    /// An `Error` that is passed in comes back as it is.
    pub fn host<M>(error: impl HostError<M>) -> Self {
        error.into_error()
    }

    pub(crate) fn holding(holder: impl AsRef<AnyError> + Send + Sync + 'static) -> Self {
        holder.as_ref().downcast_ref().cloned().unwrap_or_else(|| {
            let mut error = Self::from(ErrorKind::Host { message: holder.as_ref().to_string() });
            error.0.host_error = Some(Arc::new(holder));
            error
        })
    }

    /// Makes a host function throw `value`, which a script catches as it is.
    ///
    /// Throwing [`Value::Null`] from `_get` or `_set` means that there is no such key. To throw
    /// text, use [`host`](Self::host).
    #[doc(alias = "sq_throwobject")]
    pub fn throw(value: impl Into<Value>) -> Self {
        let value = value.into();
        let mut error = Self::from(ErrorKind::Thrown { message: "the host threw a value".into() });
        error.0.caught = Some(value);
        error
    }

    /// An error for [`FromValue`](crate::FromValue), which reads "expected …, found …".
    #[inline(always)]
    pub fn expected(what: impl std::fmt::Display, found: ValueRef<'_>) -> Self {
        Self::mismatch(&what, found.vm, found.raw)
    }

    /// It takes the parts of a `ValueRef`, which would be put in memory even on the fast path.
    #[cold]
    fn mismatch(what: &dyn std::fmt::Display, vm: &Vm, found: Raw) -> Self {
        let found = ValueRef::new(vm, found);
        let name = found.vm.heap.host_name(found.raw);
        let found = name.map_or_else(|| found.summary(), |name| format!("a `{name}`"));
        Self::wrong_type(format!("expected {what}, found {found}"))
    }

    /// What went wrong.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// What went wrong in one line, without the position and the call stack.
    pub fn message(&self) -> String {
        let path = self.path().map(|path| format!("{path}: ")).unwrap_or_default();
        let note = self.0.note.as_ref().map(|note| format!("; {note}")).unwrap_or_default();
        format!("{path}{}{note}", self.0.kind)
    }

    /// The script calls that were in progress, innermost first. The first is the error's position.
    ///
    /// It is empty if no script was involved, and a very deep stack is cut short.
    pub fn stack(&self) -> &[StackFrame] {
        &self.0.stack
    }

    /// The value that a script's `catch` would have received, if the error came from the VM.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// let error = vm.eval::<()>("throw { code = 429 }").unwrap_err();
    /// let thrown = error.thrown().unwrap().view(&vm)?;
    /// assert_eq!(thrown.get("code")?.to::<u16>()?, 429);
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    #[doc(alias = "sq_getlasterror")]
    pub fn thrown(&self) -> Option<&Value> {
        self.0.caught.as_ref()
    }

    /// The [thrown](Self::thrown) value, if there is one and it is a `T`.
    ///
    /// Read a struct as `Serde<T>`. To learn why a value is not a `T`, convert `thrown` itself.
    pub fn thrown_as<'vm, T: FromValueRef<'vm>>(&self, vm: &'vm Vm) -> Option<T> {
        self.thrown()?.view(vm).and_then(ValueRef::to).ok()
    }

    /// The error that a host function returned, or one of its sources, if it is an `E`.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// vm.register("parse", |text: &str| text.parse::<i64>())?;
    /// let error = vm.eval::<i64>(r#"parse("twelve")"#).unwrap_err();
    /// assert!(error.downcast_ref::<std::num::ParseIntError>().is_some());
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    pub fn downcast_ref<E: StdError + 'static>(&self) -> Option<&E> {
        let mut causes = std::iter::successors(self.host_error(), |&error| {
            error.downcast_ref::<Self>().map_or_else(|| error.source(), Self::host_error)
        });
        causes.find_map(<dyn StdError>::downcast_ref)
    }

    fn host_error(&self) -> Option<&(dyn StdError + 'static)> {
        Some(self.0.host_error.as_deref()?.as_ref())
    }

    /// An error of another kind, whose message covers this one's. It keeps the host's error.
    #[cold]
    pub(crate) fn restated(self, kind: ErrorKind) -> Self {
        let mut error = Self::from(kind);
        error.0.host_error = self.0.host_error;
        error
    }

    #[cold]
    pub(crate) fn noting(mut self, note: String) -> Self {
        self.0.note = Some(note);
        self
    }

    #[cold]
    pub(crate) fn of_field(mut self) -> Self {
        self.0.is_of_field = true;
        self
    }

    #[cold]
    pub(crate) fn data_too_deep() -> Self {
        ErrorKind::TooDeep { message: "the data is too deep to convert" }.into()
    }

    #[cold]
    pub(crate) fn wrong_type(message: impl Into<String>) -> Self {
        ErrorKind::WrongType { message: message.into() }.into()
    }
}

impl From<ErrorKind> for Error {
    #[cold]
    fn from(kind: ErrorKind) -> Self {
        let (path, stack, omitted, caught, host_error, note, is_of_field) = Default::default();
        Self(Box::new(Details {
            kind,
            path,
            stack,
            omitted,
            caught,
            host_error,
            note,
            is_of_field,
        }))
    }
}

/// Each is [`Error::host`], so that `?` and `into` work in a host function.
macro_rules! from_host_error {
    ($($type:ty),+) => {$(
        impl From<$type> for Error {
            fn from(error: $type) -> Self {
                Self::host(error)
            }
        }
    )+};
}
from_host_error!(&str, String, std::io::Error);

impl StdError for Error {
    /// The message already includes the host's error, so the chain goes on with its source.
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        self.host_error()?.source()
    }
}

const _: () = assert!(size_of::<Result<()>>() == size_of::<usize>());
