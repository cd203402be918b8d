//! Building a string from values: `concat`, `join` and `subst`.
//!
//! Text that is being built must not be held across a call into a script, so every `_tostring`
//! runs first, and its results wait in an array.

use std::ops::Range;

use crate::heap::{Heap, Raw, Throw};
use crate::vm::{Call, Vm, append_text};

pub(super) fn concat(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    vm.join_slots(call.this(vm), call.slots()).map_err(inconvertible_item)
}

/// The filter is a function, or `true` to leave out nulls and empty strings.
pub(super) fn join(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    if call.count > 2 {
        return Err(Throw::message("Too many arguments"));
    }
    let (separator, mut items, filter) = (call.this(vm), call.get(vm, 0), call.get(vm, 1));
    let mut skips_blanks = filter.as_bool() == Some(true);
    if filter.is_function() || vm.heap.items(items).iter().any(|item| item.kind().is_freezable()) {
        (items, skips_blanks) = (converted_items(vm, separator, items, filter)?, false);
    }
    vm.with_room(&[], |vm| join_plainly(&mut vm.heap, separator, items, skips_blanks))
}

/// The items that pass the filter, after their `_tostring`. The array is left on the stack.
fn converted_items(vm: &mut Vm, separator: Raw, items: Raw, filter: Raw) -> Result<Raw, Throw> {
    let (converted, walk) = (scratch_array(vm), vm.walk(items)?);
    while let Some((_, item)) = vm.next(walk)? {
        let is_kept = if filter.is_function() {
            vm.call(filter, separator, &[item])?.is_truthy()
        } else {
            !(filter.is_truthy() && is_blank(&vm.heap, item))
        };
        if is_kept {
            let item = vm.apply_tostring(item).map_err(inconvertible_item)?;
            vm.with_room(&[item], |vm| vm.heap.array_push(converted, item))?;
        }
    }
    Ok(converted)
}

#[inline]
fn is_blank(heap: &Heap, item: Raw) -> bool {
    item.is_null() || heap.string(item).is_some_and(<[u8]>::is_empty)
}

fn join_plainly(
    heap: &mut Heap,
    separator: Raw,
    array: Raw,
    skips_blanks: bool,
) -> Result<Raw, Throw> {
    const STEP: usize = 1024;
    let (mut text, len, mut is_first) = (heap.text(), heap.items(array).len(), true);
    for start in (0..len).step_by(STEP) {
        let step = start..len.min(start + STEP);
        let (separator, mut fuel) = (heap.bytes(separator), 0);
        for item in heap.items(array).part(step).iter() {
            fuel += item.text_fuel();
            if skips_blanks && is_blank(heap, item) {
                continue;
            }
            if !std::mem::take(&mut is_first) {
                text.push_short(separator)?;
            }
            append_text(heap, &mut text, item)?;
        }
        heap.meter.spend(fuel)?;
    }
    heap.finish(text)
}

/// Replaces `{0}` with the first argument, and `{name}` with that slot of the first table among
/// the arguments that has it. A placeholder that names nothing stays as it is.
pub(super) fn substitute(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let template = call.this(vm);
    vm.heap.meter.spend_on_bytes(vm.heap.bytes(template).len())?;
    let edits = scratch_array(vm);
    let mut passed = 0;
    while let Some(place) = next_placeholder(vm.heap.bytes(template), passed) {
        vm.heap.meter.spend(1 + (place.end - passed) / 8 + call.count / 4)?;
        passed = place.end;
        let name = &vm.heap.bytes(template)[place.start + 1..place.end - 1];
        let Some(value) = look_up(&vm.heap, &vm.fiber.stack[call.slots()], name) else { continue };
        let value = (vm.apply_tostring(value))
            .map_err(|throw| throw.reworded("subst: Failed to convert value to string"))?;
        let edit = [Raw::index(place.start), Raw::index(place.end), value];
        vm.with_room(&[value], |vm| vm.heap.grow_items(edits, 3).map(|all| all.extend(edit)))?;
    }
    vm.with_room(&[], |vm| apply_edits(&mut vm.heap, template, edits))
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
        heap.meter.spend(value.text_fuel())?;
        text.push(&heap.bytes(template)[copied..start.bits() as usize])?;
        append_text(heap, &mut text, value)?;
        copied = end.bits() as usize;
    }
    text.push(&heap.bytes(template)[copied..])?;
    heap.finish(text)
}

fn scratch_array(vm: &mut Vm) -> Raw {
    let array = vm.heap.new_array(&[]);
    vm.push(array);
    array
}

fn inconvertible_item(throw: Throw) -> Throw {
    throw.reworded("Failed to convert array item to string")
}
