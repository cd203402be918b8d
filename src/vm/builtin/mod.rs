//! How the standard library declares a function: one row, whose signature drives the checks.
//!
//! Rows are parsed while the crate compiles and live in static tables. A built-in is a plain
//! value that names its row, so a new VM pays nothing for the library.

mod library;
mod signature;

pub(crate) use library::{Group, Library};

use super::{Call, Vm};
use crate::heap::{Heap, Raw, Throw};
use crate::syntax::TypeMask;

const MAX_PARAMETERS: usize = 4;

#[derive(Clone, Copy)]
pub(super) enum Body {
    /// Needs only the heap, so the fast loop can call it. One that fails must have changed
    /// nothing, because it is run again after a collection.
    Leaf(fn(&mut Heap, Args<'_>) -> Result<Raw, Throw>),
    Full(fn(&mut Vm, Call) -> Result<Raw, Throw>),
    /// Calls its `this` with the arguments that remain, in the caller's own frame.
    Forward,
}

/// Serves the common cases of a full body with only the heap, so that the fast loop can call it.
/// One that gives `None` must have changed nothing.
type Shortcut = fn(&mut Heap, Args<'_>) -> Option<Raw>;

/// A signature reads `pure name(a: int, [b: string|null], ...: any): result`. Brackets hold the
/// optional parameters, and a function that has any ignores extra arguments.
pub(crate) struct Builtin {
    pub(super) body: Body,
    shortcut: Option<Shortcut>,
    /// The kinds that each parameter admits; the last is for every further argument.
    kinds: [u32; MAX_PARAMETERS + 1],
    pub required: usize,
    pub takes_more: bool,
    pub name: &'static str,
    parameters: [(&'static str, TypeMask); MAX_PARAMETERS],
    parameter_count: usize,
    pub variadic: Option<TypeMask>,
    pub result: TypeMask,
    pub is_pure: bool,
    /// What `debug.doc` and `getfuncinfos` tell scripts.
    pub doc: Option<&'static str>,
}

impl Builtin {
    pub const fn leaf(
        signature: &'static str,
        body: fn(&mut Heap, Args<'_>) -> Result<Raw, Throw>,
    ) -> Self {
        Self::parse(signature, Body::Leaf(body))
    }

    pub const fn full(
        signature: &'static str,
        body: fn(&mut Vm, Call) -> Result<Raw, Throw>,
    ) -> Self {
        Self::parse(signature, Body::Full(body))
    }

    pub const fn forward(signature: &'static str) -> Self {
        Self::parse(signature, Body::Forward)
    }

    pub const fn documented(self, doc: &'static str) -> Self {
        Self { doc: Some(doc), ..self }
    }

    pub const fn with_shortcut(self, shortcut: Shortcut) -> Self {
        Self { shortcut: Some(shortcut), ..self }
    }

    /// The result, if the heap alone is enough and nothing fails. The arguments must fit.
    #[inline(always)]
    pub(super) fn try_on_heap(&self, heap: &mut Heap, args: Args<'_>) -> Option<Raw> {
        match self.body {
            Body::Leaf(body) => body(heap, args).ok(),
            _ => self.shortcut?(heap, args),
        }
    }

    pub fn parameters(&self) -> &[(&'static str, TypeMask)] {
        &self.parameters[..self.parameter_count]
    }

    /// The position of the first argument of a wrong type, counted from 0.
    #[inline(always)]
    pub(super) fn misfit(&self, arguments: &[Raw]) -> Option<usize> {
        let fits = |at: usize, value: &Raw| value.is_among(self.kinds[at.min(MAX_PARAMETERS)]);
        arguments.iter().enumerate().position(|(at, value)| !fits(at, value))
    }

    #[inline(always)]
    pub(super) fn takes(&self, count: usize) -> bool {
        count == self.required || (count > self.required && self.takes_more)
    }
}

/// The `this` and the arguments of a leaf. Their types have been checked against its signature.
#[derive(Clone, Copy)]
pub(crate) struct Args<'a> {
    pub this: Raw,
    pub all: &'a [Raw],
}

impl Args<'_> {
    /// The argument at `index`, or null if there is none.
    #[inline(always)]
    pub fn get(self, index: usize) -> Raw {
        self.all.get(index).copied().unwrap_or(Raw::NULL)
    }

    /// These arguments, with the first in the place of `this`.
    #[inline(always)]
    pub fn as_method(self) -> Self {
        Self { this: self.get(0), all: self.all.get(1..).unwrap_or_default() }
    }

    /// A numeric argument as an integer, or `None` if it was left out.
    #[inline(always)]
    pub fn int(self, index: usize) -> Option<i64> {
        self.get(index).to_int()
    }

    /// A numeric argument as an integer, or 0 if it was left out.
    #[inline(always)]
    pub fn whole(self, index: usize) -> i64 {
        self.int(index).unwrap_or_default()
    }

    /// A numeric argument that the signature requires.
    #[inline(always)]
    pub fn float(self, index: usize) -> f64 {
        self.get(index).to_float().unwrap_or_default()
    }
}
