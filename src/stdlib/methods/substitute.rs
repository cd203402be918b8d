//! The `subst` method of strings.
//!
//! As in [`join`](super::join), every `_tostring` runs before any text is built.

use std::ops::Range;

use super::join::{is_inert, scratch_array};
use crate::heap::{Heap, Raw, Throw};
use crate::vm::{Args, Call, Vm, append_text};

/// Replaces `{0}` with the first argument, and `{name}` with that slot of the first table among
/// the arguments that has it. A placeholder that names nothing stays as it is.
pub(super) fn substitute(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let template = call.this(vm);
    let (edits, mut placeholders) = (scratch_array(vm), Placeholders::of(&mut vm.heap, template)?);
    while let Some((place, value)) =
        placeholders.next(&mut vm.heap, &vm.fiber.stack[call.slots()])?
    {
        let value = (vm.apply_tostring(value))
            .map_err(|throw| throw.reworded("subst: Failed to convert value to string"))?;
        let edit = [Raw::index(place.start), Raw::index(place.end), value];
        vm.with_room(&[value], |vm| vm.heap.grow_items(edits, 3).map(|all| all.extend(edit)))?;
    }
    vm.with_room(&[], |vm| apply_edits(&mut vm.heap, template, edits))
}

pub(super) fn try_substitute(heap: &mut Heap, args: Args<'_>) -> Option<Raw> {
    let (mut text, mut copied) = (heap.text(), 0);
    let mut placeholders = Placeholders::of(heap, args.this).ok()?;
    while let Some((place, value)) = placeholders.next(heap, args.all).ok()? {
        is_inert(value).then_some(())?;
        text.push(&heap.bytes(args.this)[copied..place.start]).ok()?;
        append_text(heap, &mut text, value).ok()?;
        copied = place.end;
    }
    text.push(&heap.bytes(args.this)[copied..]).ok()?;
    heap.finish(text).ok()
}

/// A walk through a template, which pays for turning each value into text.
struct Placeholders {
    template: Raw,
    passed: usize,
}

impl Placeholders {
    fn of(heap: &mut Heap, template: Raw) -> Result<Self, Throw> {
        heap.meter.spend_on_bytes(heap.bytes(template).len())?;
        Ok(Self { template, passed: 0 })
    }

    /// The next placeholder that names something, and its value.
    #[inline]
    fn next(
        &mut self,
        heap: &mut Heap,
        arguments: &[Raw],
    ) -> Result<Option<(Range<usize>, Raw)>, Throw> {
        while let Some(place) = next_placeholder(heap.bytes(self.template), self.passed) {
            let name = &heap.bytes(self.template)[place.start + 1..place.end - 1];
            let value = look_up(heap, arguments, name);
            let search = (place.end - self.passed) / 8 + arguments.len() / 4;
            heap.meter.spend(search + value.map_or(1, Raw::text_fuel))?;
            self.passed = place.end;
            if let Some(value) = value {
                return Ok(Some((place, value)));
            }
        }
        Ok(None)
    }
}

/// The next pair of braces that has text, and no other braces, between them.
fn next_placeholder(template: &[u8], from: usize) -> Option<Range<usize>> {
    let mut open = None;
    for at in memchr::memchr2_iter(b'{', b'}', &template[from..]).map(|at| from + at) {
        match (template[at], open) {
            (b'{', _) => open = Some(at),
            (_, Some(start)) if at > start + 1 => return Some(start..at + 1),
            _ => open = None,
        }
    }
    None
}

fn look_up(heap: &Heap, arguments: &[Raw], name: &[u8]) -> Option<Raw> {
    let by_position = || {
        let position = name.iter().try_fold(0_usize, |sum, &byte| {
            sum.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)? as usize)
        });
        arguments.get(position?).copied()
    };
    by_position().or_else(|| {
        let key = heap.find_string(name)?;
        arguments.iter().find_map(|&table| heap.table_get(table, key))
    })
}

/// `edits` holds the start, the end and the value of each placeholder in turn.
fn apply_edits(heap: &mut Heap, template: Raw, edits: Raw) -> Result<Raw, Throw> {
    let (mut text, mut copied) = (heap.text(), 0);
    for first in (0..heap.items(edits).len()).step_by(3) {
        let edit = heap.items(edits);
        let [start, end, value] = [0, 1, 2].map(|at| edit.get(first + at).unwrap_or(Raw::NULL));
        heap.meter.spend(1)?;
        text.push(&heap.bytes(template)[copied..start.bits() as usize])?;
        append_text(heap, &mut text, value)?;
        copied = end.bits() as usize;
    }
    text.push(&heap.bytes(template)[copied..])?;
    heap.finish(text)
}
