//! One call of a host function: how many arguments it takes, and where each one lies.

use crate::api::{Error, ErrorKind, Result, ValueRef};
use crate::heap::Raw;
use crate::vm::{Call, Vm};

/// How many arguments a parameter takes.
#[derive(Clone, Copy, Debug)]
pub enum Takes {
    Nothing,
    One,
    OneOrNone,
    All,
}

#[derive(Clone, Copy, Debug)]
pub struct Arity {
    pub least: usize,
    pub most: Option<usize>,
}

impl Arity {
    /// It is only evaluated while compiling, so its assertion is a compiler error.
    pub const fn of(mut parameters: &[Takes]) -> Self {
        let (mut least, mut most, mut is_variadic) = (0, 0, false);
        while let [first, rest @ ..] = parameters {
            assert!(
                !is_variadic || matches!(first, Takes::Nothing),
                "`Rest` takes all the remaining arguments, so it must come last"
            );
            match first {
                Takes::Nothing => {}
                Takes::One => (least, most) = (most + 1, most + 1),
                Takes::OneOrNone => most += 1,
                Takes::All => is_variadic = true,
            }
            parameters = rest;
        }
        Self { least, most: if is_variadic { None } else { Some(most) } }
    }
}

/// The name of a host function. A reference to it is one word, which the fast path only passes on.
#[derive(Debug)]
pub struct Name(pub(super) std::sync::Arc<str>);

#[derive(Clone, Copy, Debug)]
pub struct Invocation<'a> {
    pub(super) function: &'a Name,
    pub(super) call: Call,
}

impl<'a> Invocation<'a> {
    #[inline(always)]
    pub(super) fn check(self, Arity { least, most }: Arity) -> Result<()> {
        let found = self.call.count;
        if found >= least && most.is_none_or(|most| found <= most) {
            return Ok(());
        }
        Err(self.function.wrong_count(least, most, found))
    }

    #[inline(always)]
    pub(super) fn argument(self, position: usize) -> Argument<'a> {
        Argument { invocation: self, position }
    }
}

impl Name {
    #[cold]
    pub(super) fn wrong_count(&self, least: usize, most: Option<usize>, found: usize) -> Error {
        ErrorKind::ArgumentCount { function: self.0.to_string(), least, most, found }.into()
    }

    #[cold]
    pub(super) fn bad_argument(&self, position: usize, error: Error) -> Error {
        if error.kind().is_limit() {
            return error;
        }
        let (function, message) = (self.0.to_string(), error.message());
        error.restated(ErrorKind::BadArgument { function, position, message })
    }
}

/// The place of one argument.
#[derive(Clone, Copy, Debug)]
pub struct Argument<'a> {
    pub(super) invocation: Invocation<'a>,
    /// Counted from 1. `this` is 0.
    pub(super) position: usize,
}

impl Argument<'_> {
    /// Gives this place to a parameter, and moves on if the parameter uses it up.
    #[inline(always)]
    pub(super) fn assign(&mut self, takes: Takes) -> Self {
        let assigned = *self;
        self.position += usize::from(!matches!(takes, Takes::Nothing));
        assigned
    }

    /// Null if the script left it out.
    #[inline(always)]
    pub(super) fn raw(self, vm: &Vm) -> Raw {
        let Call { base, count } = self.invocation.call;
        if self.position <= count { vm.fiber.stack[base + 1 + self.position] } else { Raw::NULL }
    }

    #[inline(always)]
    pub(super) fn read<'vm, T>(
        self,
        vm: &'vm Vm,
        read: impl FnOnce(ValueRef<'vm>) -> Result<T>,
    ) -> Result<T> {
        read(ValueRef::new(vm, self.raw(vm)))
            .map_err(|error| self.invocation.function.bad_argument(self.position, error))
    }
}
