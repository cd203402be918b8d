//! `tostring`, and the joining of values into a string.

use std::ops::Range;

use super::Vm;
use crate::heap::{Heap, Kind, Metamethod, Raw, Text, Throw};

/// Formats as C's `%g` does, with `precision` significant digits.
pub(crate) fn general_float(value: f64, precision: usize) -> String {
    if !value.is_finite() {
        let sign = if value.is_sign_negative() { "-" } else { "" };
        return format!("{sign}{}", if value.is_nan() { "nan" } else { "inf" });
    }
    let precision = precision.max(1);
    let scientific = format!("{:.*e}", precision - 1, value.abs());
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
    let exponent: i32 = exponent.parse().unwrap_or_default();
    let mut text = String::with_capacity(precision + 8);
    text.extend(value.is_sign_negative().then_some('-'));
    let is_plain = (-4..precision as i32).contains(&exponent);
    let mut digits = mantissa.chars().filter(char::is_ascii_digit);
    if is_plain && exponent < 0 {
        text.push_str(&"0.000"[..(1 - exponent) as usize]);
    } else {
        text.extend(digits.by_ref().take(if is_plain { exponent as usize + 1 } else { 1 }));
        text.push('.');
    }
    text.extend(digits);
    text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    if !is_plain {
        text += &format!("e{exponent:+03}");
    }
    text
}

/// Appends the `tostring` of `value`, as if it had no metamethod.
#[inline]
pub(crate) fn append_text(heap: &Heap, text: &mut Text, value: Raw) -> Result<(), Throw> {
    match value.kind() {
        Kind::String => text.push(heap.bytes(value)),
        Kind::Int => text.push(itoa::Buffer::new().format(value.bits() as i64).as_bytes()),
        Kind::Float => text.push(general_float(f64::from_bits(value.bits()), 6).as_bytes()),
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
    let mut text = heap.text();
    let separator = heap.bytes(separator);
    for (index, &value) in values.iter().enumerate() {
        if index > 0 && !separator.is_empty() {
            text.push(separator)?;
        }
        append_text(heap, &mut text, value)?;
    }
    heap.meter.spend(values.len() / 2)?;
    heap.finish(text)
}

/// Whether `value` is of a type that may have a `_tostring`.
#[inline(always)]
pub(super) fn may_define_text(value: Raw) -> bool {
    value.is(Kind::Table) || value.is(Kind::Instance) || value.is(Kind::UserData)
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
