//! Building a string from values: `concat` and `join`.
//!
//! Text that is being built must not be held across a call into a script, so every `_tostring`
//! runs first, and its results wait in an array.

use crate::heap::{Heap, Raw, Throw};
use crate::vm::{Args, Call, Vm, append_text, concatenate};

/// Whether turning `value` into text is sure to run no script.
#[inline]
pub(super) fn is_inert(value: Raw) -> bool {
    !value.kind().is_freezable()
}

pub(super) fn try_concat(heap: &mut Heap, args: Args<'_>) -> Option<Raw> {
    args.all.iter().copied().all(is_inert).then(|| concatenate(heap, args.this, args.all).ok())?
}

pub(super) fn try_join(heap: &mut Heap, args: Args<'_>) -> Option<Raw> {
    let (items, filter) = (args.get(0), args.get(1));
    let is_plain = args.all.len() <= 2 && !needs_scripts(heap, items, filter);
    is_plain.then(|| join_plainly(heap, args.this, items, filter.is_truthy()).ok())?
}

fn needs_scripts(heap: &Heap, items: Raw, filter: Raw) -> bool {
    filter.is_function() || !heap.items(items).iter().all(is_inert)
}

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
    if needs_scripts(&vm.heap, items, filter) {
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

/// An empty array that stays on the stack.
pub(super) fn scratch_array(vm: &mut Vm) -> Raw {
    let array = vm.heap.new_array(&[]);
    vm.push(array);
    array
}

fn inconvertible_item(throw: Throw) -> Throw {
    throw.reworded("Failed to convert array item to string")
}
