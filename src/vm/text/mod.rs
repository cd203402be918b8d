//! `tostring`, and the joining of values into a string.

mod float;

use std::ops::Range;

pub(crate) use float::general_float;

use super::Vm;
use crate::heap::{Heap, Kind, Metamethod, Raw, Text, Throw};

/// Appends the `tostring` of `value`, as if it had no metamethod.
#[inline]
pub(crate) fn append_text(heap: &Heap, text: &mut Text, value: Raw) -> Result<(), Throw> {
    match value.kind() {
        Kind::String => text.push(heap.bytes(value)),
        Kind::Int => text.push(itoa::Buffer::new().format(value.bits() as i64).as_bytes()),
        Kind::Float => text.push_general(f64::from_bits(value.bits()), 6),
        Kind::Bool => text.push(if value.is_truthy() { b"true" } else { b"false" }),
        Kind::Null => text.push(b"null"),
        kind => {
            // The kind keeps the ids of built-ins and weak references apart from the arena's.
            let space = if value.is_object() { 0 } else { kind as u8 };
            text.push(format!("({} : 0x{space:04x}{:08x})", kind.name(), value.id()).as_bytes())
        }
    }
}

/// Joins values as [`append_text`] shows them. `separator` is a string or null.
#[inline]
pub(crate) fn concatenate(heap: &mut Heap, separator: Raw, values: &[Raw]) -> Result<Raw, Throw> {
    let (mut text, mut fuel) = (heap.text(), 0);
    let is_separated = values.len() > 1 && !heap.bytes(separator).is_empty();
    let head = values.first().copied().filter(|&first| heap.is_long_string(first));
    for (index, &value) in values.iter().enumerate().skip(head.is_some().into()) {
        if is_separated && index > 0 {
            text.push_short(heap.bytes(separator))?;
        }
        fuel += value.text_fuel();
        append_text(heap, &mut text, value)?;
    }
    // Finishing reports a shortfall.
    heap.meter.owe(fuel);
    match head {
        Some(head) => heap.finish_after(head, text),
        None => heap.finish(text),
    }
}

/// Whether `value` is of a type that may have a `_tostring`.
#[inline(always)]
pub(super) fn may_define_text(value: Raw) -> bool {
    value.is(Kind::Table) || value.is(Kind::Instance) || value.is(Kind::UserData)
}

impl Raw {
    /// The fuel for [`append_text`], apart from the length of a string.
    #[inline]
    pub(crate) fn text_fuel(self) -> usize {
        if self.is(Kind::String) || self.is(Kind::Int) { 1 } else { 8 }
    }
}

impl Text {
    /// As [`Self::push`], sparing a call for the none or one byte that most separators have.
    #[inline]
    pub(crate) fn push_short(&mut self, bytes: &[u8]) -> Result<(), Throw> {
        match *bytes {
            [] => Ok(()),
            [byte] => self.push(&[byte]),
            _ => self.push(bytes),
        }
    }
}

impl Vm {
    /// The string that the `_tostring` of `value` gives, or else `value` itself.
    #[inline]
    pub(crate) fn apply_tostring(&mut self, value: Raw) -> Result<Raw, Throw> {
        let text = self.call_metamethod(value, Metamethod::ToString, &[]).transpose()?;
        Ok(text.filter(|text| text.is(Kind::String)).unwrap_or(value))
    }

    pub(crate) fn stringify(&mut self, value: Raw) -> Result<Raw, Throw> {
        if value.is(Kind::String) {
            return Ok(value);
        }
        self.join_values(&[value])
    }

    pub(super) fn join_values(&mut self, values: &[Raw]) -> Result<Raw, Throw> {
        self.scoped(|vm| {
            let first = vm.fiber.top;
            values.iter().for_each(|&value| _ = vm.push(value));
            vm.join_slots(Raw::NULL, first..first + values.len())
        })
    }

    /// Joins the `tostring` of values on the stack, overwriting them. `separator` is a
    /// reachable string, or null.
    pub(crate) fn join_slots(&mut self, separator: Raw, slots: Range<usize>) -> Result<Raw, Throw> {
        for slot in slots.clone() {
            if may_define_text(self.fiber.stack[slot]) {
                self.fiber.stack[slot] = self.apply_tostring(self.fiber.stack[slot])?;
            }
        }
        self.with_room(&[], |vm| {
            concatenate(&mut vm.heap, separator, &vm.fiber.stack[slots.clone()])
        })
    }
}
