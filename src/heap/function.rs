//! Closures, the cells of their variables, and native functions.

use std::any::Any;
use std::sync::Arc;

use super::{CodeId, Heap, Kind, Object, Raw, body, buffer_bytes};

/// A row of the standard library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BuiltinId {
    pub group: u8,
    pub row: u8,
}

impl BuiltinId {
    /// One high bit is always set, since a value of all zeros is false.
    #[inline]
    pub const fn value(self) -> Raw {
        Raw::new(Kind::Builtin, 1 << 16 | (self.group as u64) << 8 | self.row as u64)
    }

    #[inline(always)]
    pub fn of(value: Raw) -> Option<Self> {
        value
            .is(Kind::Builtin)
            .then_some(Self { group: (value.bits() >> 8) as u8, row: value.bits() as u8 })
    }
}

#[derive(Clone)]
pub(crate) struct Closure {
    /// The captured values, then the default parameters, then the bound `this` if there is one.
    pub captures: Box<[Raw]>,
    pub code: CodeId,
    /// The number of arguments with which a call needs no adjusting, or more than any call has.
    pub plain_arity: u16,
    pub is_bound: bool,
    /// The capture that holds `base`.
    pub base_capture: Option<u16>,
}

impl Closure {
    pub const NEVER_PLAIN: u16 = u16::MAX;
}

#[derive(Clone)]
pub(crate) enum NativeBody {
    Builtin(BuiltinId),
    /// A function of the host's, in a form that only the VM knows.
    Host(Arc<dyn Any + Send + Sync>),
}

#[derive(Clone)]
pub(crate) struct Native {
    pub body: NativeBody,
    /// What `bindenv` bound, or what the function was made to work on.
    pub this: Option<Raw>,
}

impl Heap {
    /// A buffer for a closure or a generator, all of which the caller must overwrite.
    #[inline]
    pub fn value_buffer(&mut self, len: usize) -> Box<[Raw]> {
        if len == 0 { Box::default() } else { self.value_pool.take(len, Raw::NULL) }
    }

    #[inline]
    pub fn new_closure(&mut self, closure: Closure) -> Raw {
        let bytes = super::bytes_of(&closure.captures);
        self.allocate_with(Kind::Closure, bytes, || Object::Closure(closure))
    }

    /// Whoever hands a script one of the captures must pass it [`Raw::seen_through`] `value`.
    #[inline(always)]
    pub fn closure(&self, value: Raw) -> Option<&Closure> {
        body!(self, value, Closure)
    }

    /// The code of a closure that takes `count` arguments as they are.
    #[inline(always)]
    pub fn plain_code(&self, value: Raw, count: usize) -> Option<CodeId> {
        self.closure(value).filter(|it| usize::from(it.plain_arity) == count).map(|it| it.code)
    }

    pub fn new_native(&mut self, native: Native) -> Raw {
        self.allocate(Kind::Native, Object::Native(Box::new(native)), buffer_bytes::<Native>(1))
    }

    #[inline(always)]
    pub fn native(&self, value: Raw) -> Option<&Native> {
        body!(self, value, Native).map(|native| &**native)
    }

    /// A copy of a function that always gets the given `this`.
    pub fn bind(&mut self, function: Raw, this: Raw) -> Raw {
        let bound = if let Some(closure) = self.closure(function) {
            let unbound =
                &closure.captures[..closure.captures.len() - usize::from(closure.is_bound)];
            let captures = unbound.iter().copied().chain([this]).collect();
            let plain_arity = Closure::NEVER_PLAIN;
            self.new_closure(Closure { captures, plain_arity, is_bound: true, ..*closure })
        } else if let Some(id) = BuiltinId::of(function) {
            self.new_native(Native { body: NativeBody::Builtin(id), this: Some(this) })
        } else if let Some(native) = self.native(function) {
            self.new_native(Native { body: native.body.clone(), this: Some(this) })
        } else {
            function
        };
        bound.seen_through(function)
    }

    /// A copy of a closure that uses `base`, for the class that derives from `base`.
    pub(super) fn with_base_class(&mut self, function: Raw, base: Raw) -> Raw {
        match self.closure(function).filter(|_| !base.is_null()) {
            Some(closure @ &Closure { base_capture: Some(capture), .. }) => {
                let mut method = closure.clone();
                method.captures[usize::from(capture)] = base;
                self.new_closure(method).seen_through(function)
            }
            _ => function,
        }
    }

    #[inline]
    pub fn new_cell(&mut self, value: Raw) -> Raw {
        self.allocate_with(Kind::Cell, 0, || Object::Cell(value))
    }

    #[inline(always)]
    pub fn cell(&self, cell: Raw) -> Option<Raw> {
        body!(self, cell, Cell).copied()
    }

    #[inline(always)]
    pub fn set_cell(&mut self, cell: Raw, value: Raw) {
        if let Some(content) = body!(mut self, cell, Cell) {
            *content = value;
        }
    }
}
