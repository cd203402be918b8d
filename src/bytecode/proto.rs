//! A compiled function: its instructions and all that they refer to.

use std::ops::Range;
use std::sync::Arc;

use super::{Op, Reg};
use crate::syntax::{Offset, Source, TypeMask};

/// A value that is known when compiling.
#[derive(Clone, Debug)]
pub(crate) enum Constant {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(Arc<[u8]>),
    /// Any other value, by the id that the compiler's environment gave it.
    Object(u32),
}

#[derive(Debug)]
pub(crate) struct Proto {
    pub ops: Vec<Op>,
    /// Where each instruction came from.
    pub offsets: Vec<Offset>,
    pub constants: Vec<Constant>,
    pub children: Vec<Proto>,
    /// The registers in use, the callee and `this` included. At most 256.
    pub frame_size: u16,
    pub memo_count: u16,
    pub signature: Signature,
    pub captures: Vec<Capture>,
    /// Innermost first.
    pub handlers: Vec<Handler>,
    pub locals: Vec<Local>,
    pub source: Arc<Source>,
    /// Where the function starts.
    pub offset: Offset,
}

#[derive(Debug)]
pub(crate) struct Signature {
    pub name: Arc<str>,
    /// Without `this` and `vargv`.
    pub parameters: Vec<Parameter>,
    /// How many of the last parameters have a default.
    pub default_count: u8,
    /// The type of `...`. `vargv` is the register after the parameters.
    pub variadic: Option<TypeMask>,
    pub result: TypeMask,
    pub is_pure: bool,
    pub is_nodiscard: bool,
    pub is_async: bool,
    pub doc: Option<Arc<[u8]>>,
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub name: Arc<str>,
    pub mask: TypeMask,
}

#[derive(Debug)]
pub(crate) struct Capture {
    pub name: Arc<str>,
    pub source: CaptureSource,
}

/// Where the enclosing function keeps a captured value, or its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CaptureSource {
    Register(Reg),
    Capture(u16),
    /// `base`: null until the closure becomes a member of a derived class.
    BaseClass,
}

/// One `catch` clause.
#[derive(Debug)]
pub(crate) struct Handler {
    pub covers: Range<u32>,
    pub target: u32,
    /// Receives the thrown value.
    pub caught: Reg,
    /// Holds the class of a typed clause.
    pub class: Option<Reg>,
}

/// A named register, for debuggers.
#[derive(Debug)]
pub(crate) struct Local {
    pub name: Arc<str>,
    pub register: Reg,
    pub live: Range<u32>,
}
