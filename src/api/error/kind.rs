//! What went wrong, in a form that a host can match on.

use std::io;
use std::sync::Arc;

use crate::api::Type;

/// The cause of an [`Error`](crate::Error).
///
/// A script can catch all of these except the four limits, [`Output`](Self::Output) and
/// [`Panic`](Self::Panic). Keys and values are given as they would be written in a script.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum ErrorKind {
    /// The source text was rejected before it ran.
    #[error("{message}")]
    Compile { message: String },
    /// A script threw a value that nothing caught. [`Error::thrown`](crate::Error::thrown) has it.
    #[error("{message}")]
    Thrown { message: String },
    /// An operation of the language or its library failed, such as a division by zero.
    #[error("{message}")]
    Runtime { message: String },
    /// The host's own error, such as one that a host function returned, which
    /// [`Error::downcast_ref`](crate::Error::downcast_ref) gives back.
    #[error("{message}")]
    Host { message: String },
    /// A value has the wrong type for an operation, or does not fit the Rust type asked for.
    #[error("{message}")]
    WrongType { message: String },
    /// A host function was given an argument that it cannot take. `position` counts from 1, and
    /// is 0 for `this`.
    #[error("{} of `{function}`: {message}", argument_name(*.position))]
    BadArgument { function: String, position: usize, message: String },
    /// A host function that takes from `least` to `most` arguments was given `found`.
    #[error("`{function}` takes {}, but was given {found}", argument_count(*.least, *.most))]
    ArgumentCount { function: String, least: usize, most: Option<usize>, found: usize },
    /// A container has no such key. `nearest` is one that it has, if the key looks mistyped.
    #[error("the {container} has no key {key}{}", suggestion(.nearest))]
    MissingKey { container: Type, key: String, nearest: Option<String> },
    /// An index lies outside an array or a string of length `len`.
    #[error("index {index} is out of range for length {len}")]
    OutOfRange { index: i128, len: usize },
    /// An element was taken from an empty array.
    #[error("the array is empty")]
    EmptyArray,
    /// A write to frozen data was refused.
    #[error("cannot {}: the {target} is frozen", .key.as_ref().map_or("change it".into(), |key| format!("write {key}")))]
    Frozen { target: Type, key: Option<String> },
    /// A delegate would have led back to its own object.
    #[error("the delegate leads back to the object itself")]
    DelegateCycle,
    /// The metamethod `name` failed with `cause`.
    #[error("in the metamethod `{name}`: {cause}")]
    Metamethod { name: &'static str, cause: Box<ErrorKind> },
    /// A handle was used with a VM other than the one that made it.
    #[error("the {found} belongs to another VM")]
    WrongVm { found: Type },
    /// A handle's object was freed, because a [`HostType::trace`](crate::HostType::trace)
    /// reported a handle that its value did not own.
    #[error("the {found} was collected: a `HostType::trace` reported a handle it does not own")]
    Collected { found: Type },
    /// The Rust value or the `FnMut` function `name` is held by a call that has not returned.
    #[error("`{name}` is in use by a call that has not returned")]
    InUse { name: String },
    /// The Rust value `name` was taken out of its userdata, or was never put in the registry.
    #[error("there is no `{name}` here: it was taken out, or never put in")]
    Absent { name: String },
    /// Data that was being converted contains itself. [`Error::path`](crate::Error::path) says where.
    #[error("the {found} contains itself")]
    Cycle { found: Type },
    /// A module is missing or unreadable, or imports itself.
    #[error("{message}")]
    Module { message: String },
    /// Calls or data are nested deeper than the VM's [`Depths`](crate::Depths) allow.
    #[error("nested too deep: {message}")]
    TooDeep { message: &'static str },
    /// The fuel ran out. See [`Vm::set_fuel`](crate::Vm::set_fuel).
    #[error("the script ran out of fuel")]
    OutOfFuel,
    /// The memory limit was reached. See [`Vm::set_memory_limit`](crate::Vm::set_memory_limit).
    #[error("the memory limit was reached")]
    OutOfMemory,
    /// The deadline passed. See [`Vm::set_deadline`](crate::Vm::set_deadline).
    #[error("the script timed out: its deadline passed")]
    DeadlinePassed,
    /// An [`InterruptHandle`](crate::InterruptHandle) was tripped.
    #[error("the script was interrupted")]
    Interrupted,
    /// What a script printed could not be written.
    #[error("cannot write the script's output: {0}")]
    Output(Arc<io::Error>),
    /// A host function panicked, or replaced the VM that was running it. The VM can still be used.
    #[error("a host function panicked: {message}")]
    Panic { message: String },
}

impl ErrorKind {
    /// Whether the fuel, the memory limit, the deadline or an interrupt stopped the script.
    pub fn is_limit(&self) -> bool {
        matches!(
            self,
            Self::OutOfFuel | Self::OutOfMemory | Self::DeadlinePassed | Self::Interrupted
        )
    }

    /// The kind itself, or for a [`Metamethod`](Self::Metamethod) what failed inside it.
    pub fn root_cause(&self) -> &Self {
        match self {
            Self::Metamethod { cause, .. } => cause.root_cause(),
            other => other,
        }
    }
}

fn argument_name(position: usize) -> String {
    if position == 0 { "`this`".into() } else { format!("argument {position}") }
}

fn argument_count(least: usize, most: Option<usize>) -> String {
    let noun = if most.unwrap_or(least) == 1 { "argument" } else { "arguments" };
    match most {
        Some(most) if most == least => format!("{least} {noun}"),
        Some(most) => format!("{least} to {most} {noun}"),
        None => format!("at least {least} {noun}"),
    }
}

fn suggestion(nearest: &Option<String>) -> String {
    nearest.as_ref().map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}
