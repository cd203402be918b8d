//! One key and its value, as tables, classes and instances store them.

use std::cell::Cell;

use super::raw::ShortTag;
use super::{Kind, Raw};

/// The position at which an instruction last found its key.
pub(crate) type Hint = Cell<u8>;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    key_bits: u64,
    value_bits: u64,
    /// The id of a string key, and 0 for any other, so that a field is found by one comparison.
    pub name: u32,
    key_tag: ShortTag,
    value_tag: ShortTag,
}

impl Entry {
    pub const VACANT: Self = Self::hidden(Raw::NULL);

    #[inline(always)]
    pub fn new(key: Raw, value: Raw) -> Self {
        let name = if key.is(Kind::String) { key.id() } else { 0 };
        Self {
            key_bits: key.bits,
            value_bits: value.bits,
            name,
            key_tag: key.short_tag(),
            value_tag: value.short_tag(),
        }
    }

    /// An entry that holds a value but has no key.
    pub const fn hidden(value: Raw) -> Self {
        let key_tag = Raw::VACANT.short_tag();
        Self { key_bits: 0, value_bits: value.bits, name: 0, key_tag, value_tag: value.short_tag() }
    }

    #[inline(always)]
    pub fn key(&self) -> Raw {
        Raw::from_short(self.key_tag, self.key_bits)
    }

    #[inline(always)]
    pub fn value(&self) -> Raw {
        Raw::from_short(self.value_tag, self.value_bits)
    }

    #[inline(always)]
    pub fn set_value(&mut self, value: Raw) {
        (self.value_tag, self.value_bits) = (value.short_tag(), value.bits);
    }

    #[inline(always)]
    pub fn is_vacant(&self) -> bool {
        self.key().is(Kind::Vacant)
    }

    pub fn freeze(&mut self) {
        (self.key_tag, self.value_tag) =
            (self.key().frozen().short_tag(), self.value().frozen().short_tag());
    }
}

/// Finds a field in a run of entries, trying the hint first and updating it.
#[inline(always)]
pub(super) fn position_of_name(entries: &[Entry], name: u32, hint: &Hint) -> Option<usize> {
    let hinted = usize::from(hint.get());
    if entries.get(hinted).is_some_and(|entry| entry.name == name) {
        return Some(hinted);
    }
    // The general path finds the fields of an instance that is too wide for a hint, by hash.
    u8::try_from(entries.len()).ok()?;
    let position = entries.iter().position(|entry| entry.name == name)?;
    hint.set(position as u8);
    Some(position)
}
