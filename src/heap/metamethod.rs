//! The metamethods, and where each kind of object keeps them.

use super::{Heap, Kind, Object, Raw, body};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Metamethod {
    Add, Sub, Mul, Div, Modulo, Negate, Compare, Get, Set, NewSlot, DeleteSlot, NextIndex, Call,
    Cloned, TypeOf, ToString, Lock,
}

impl Metamethod {
    pub const COUNT: usize = Self::Lock as usize + 1;

    #[rustfmt::skip]
    const ALL: [(Self, &str); Self::COUNT] = [
        (Self::Add, "_add"), (Self::Sub, "_sub"), (Self::Mul, "_mul"), (Self::Div, "_div"),
        (Self::Modulo, "_modulo"), (Self::Negate, "_unm"), (Self::Compare, "_cmp"),
        (Self::Get, "_get"), (Self::Set, "_set"), (Self::NewSlot, "_newslot"),
        (Self::DeleteSlot, "_delslot"), (Self::NextIndex, "_nexti"), (Self::Call, "_call"),
        (Self::Cloned, "_cloned"), (Self::TypeOf, "_typeof"), (Self::ToString, "_tostring"),
        (Self::Lock, "_lock"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn from_name(name: &[u8]) -> Option<Self> {
        Self::ALL.iter().find(|(_, known)| known.as_bytes() == name).map(|&(which, _)| which)
    }
}

impl Heap {
    /// A metamethod of a class or of an instance, or an own slot of the object's delegate.
    #[inline]
    pub fn metamethod(&self, object: Raw, which: Metamethod) -> Option<Raw> {
        if object.is(Kind::Instance) || object.is(Kind::Class) {
            let class = self.class_of(object).unwrap_or(object);
            let found = body!(self, class, Class)?.metamethods[which as usize];
            return (!found.is_null()).then_some(found.seen_through(class));
        }
        let delegate = Some(self.delegate(object)).filter(|delegate| !delegate.is_null())?;
        self.table_get(delegate, self.find_metamethod_name(which)?)
    }
}
