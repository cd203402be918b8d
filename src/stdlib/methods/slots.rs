//! The methods that tables, classes and instances share: raw access, and merging.

use super::{INSERT_FUEL, KEYED, in_method_words};
use crate::heap::{Heap, Kind, Raw, Throw};
use crate::syntax::TypeMask;
use crate::vm::{Args, Builtin, Call, Group, Vm, missing, raw_find, raw_set};

pub(super) static RAW_ACCESS: Group = Group::type_methods(
    KEYED,
    &[
        Builtin::leaf("pure rawget(key)", |heap, args| own_slot(heap, args.this, args.get(0))),
        Builtin::leaf("rawset(key, value)", set),
        Builtin::leaf("pure rawin(key): bool", has),
        Builtin::leaf("pure hasindex(key): bool", has),
    ],
);

pub(super) static SWAP: Group = Group::type_methods(
    TypeMask::TABLE.union(TypeMask::INSTANCE),
    &[Builtin::leaf("swap(first, second)", swap)],
);

pub(super) static MERGING: Group = Group::type_methods(
    TypeMask::TABLE.union(TypeMask::CLASS),
    &[
        Builtin::full("__update(other: table|class|instance, ...)", update),
        Builtin::full("pure __merge(other: table|class|instance, ...)", merge),
    ],
);

#[inline]
fn own_slot(heap: &Heap, object: Raw, key: Raw) -> Result<Raw, Throw> {
    raw_find(heap, object, key).ok_or_else(|| in_method_words(missing(heap, object, key)))
}

fn has(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(Raw::bool(raw_find(heap, args.this, args.get(0)).is_some()))
}

fn set(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    heap.check_writable(args.this, Some(args.get(0))).map_err(in_method_words)?;
    raw_set(heap, args.this, args.get(0), args.get(1))?;
    Ok(args.this)
}

fn swap(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let (this, first, second) = (args.this, args.get(0), args.get(1));
    heap.check_writable(this, Some(first)).map_err(in_method_words)?;
    let values = [own_slot(heap, this, first)?, own_slot(heap, this, second)?];
    raw_set(heap, this, first, values[1]).map_err(in_method_words)?;
    // Only a method or a static member can be read and yet not be written.
    if let Err(throw) = raw_set(heap, this, second, values[0]) {
        raw_set(heap, this, first, values[0])?;
        return Err(in_method_words(throw));
    }
    Ok(this)
}

fn update(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let this = call.this(vm);
    vm.heap.check_writable(this, None).map_err(in_method_words)?;
    copy_arguments(vm, call, this)
}

fn merge(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let this = call.this(vm);
    let merged = if this.is(Kind::Class) { vm.heap.new_class(None)? } else { vm.heap.new_table() };
    vm.push(merged);
    copy_slots(vm, this, merged)?;
    copy_arguments(vm, call, merged)
}

fn copy_arguments(vm: &mut Vm, call: Call, target: Raw) -> Result<Raw, Throw> {
    for index in 0..call.count {
        let source = call.get(vm, index);
        if !source.matches(KEYED) {
            return Err(Throw::wrong_type(format!(
                "parameter {} of '<unknown>' has an invalid type '{}' ; expected: \
                 'table|class|instance'",
                index + 2,
                source.type_name(),
            )));
        }
        copy_slots(vm, source, target)?;
    }
    Ok(target)
}

/// Does `target[key] <- value` for all that `source` has. `target` must be reachable.
pub(super) fn copy_slots(vm: &mut Vm, source: Raw, target: Raw) -> Result<(), Throw> {
    if source.is(Kind::Table) && vm.heap.is_plain_table(target) {
        return vm.with_room(&[], |vm| copy_plainly(&mut vm.heap, source, target));
    }
    vm.scoped(|vm| {
        let walk = vm.walk(source)?;
        while let Some((key, value)) = vm.next(walk)? {
            vm.heap.meter.spend(INSERT_FUEL)?;
            vm.new_slot(target, key, value)?;
        }
        Ok(())
    })
}

/// Copies between tables where no metamethod can run. A second attempt does no harm.
fn copy_plainly(heap: &mut Heap, source: Raw, target: Raw) -> Result<(), Throw> {
    heap.table_reserve(target, heap.table_len(source).saturating_sub(heap.table_len(target)))?;
    let mut cursor = heap.table_cursor(source);
    while let Some((key, value)) = heap.table_next(source, &mut cursor) {
        heap.meter.spend(INSERT_FUEL)?;
        heap.table_insert(target, key, value)?;
    }
    Ok(())
}
