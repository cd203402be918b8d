//! The `sort` method of arrays, which is stable.
//!
//! The order is worked out apart from the array and stored only once it is whole, so a sort
//! that fails or is stopped leaves the array as it was.

mod merge;
mod uniform;

pub(in crate::stdlib) use uniform::text_prefix;

use super::in_method_words;
use crate::heap::{Fault, Limit, Raw, Throw, buffer_bytes};
use crate::syntax::TypeMask;
use crate::vm::{Builtin, Call, Group, Vm};

pub(super) static METHODS: Group = Group::type_methods(
    TypeMask::ARRAY,
    &[Builtin::full("sort([compare: function]): array", sort)],
);

fn sort(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let (array, compare) = (call.this(vm), call.get(vm, 0));
    if vm.heap.items_mut(array).map_err(in_method_words)?.len() < 2 {
        return Ok(array);
    }
    if !compare.is_null() {
        vm.quietly(|vm| sort_by(vm, array, |vm, left, right| ask(vm, compare, left, right)))?;
    } else if !vm.with_room(&[], |vm| uniform::try_sort(&mut vm.heap, array))? {
        sort_by(vm, array, |vm, left, right| {
            vm.heap.meter.spend(1)?;
            Ok(vm.order(left, right)? > 0)
        })?;
    }
    Ok(array)
}

/// Whether the script's function puts `left` after `right`.
#[inline(always)]
fn ask(vm: &mut Vm, compare: Raw, left: Raw, right: Raw) -> Result<bool, Throw> {
    let verdict = vm.call(compare, Raw::NULL, &[left, right]).map_err(|throw| {
        match throw.fault().as_caught() {
            Fault::Value(value) if vm.heap.string(*value).is_none() => {
                throw.reworded("compare func failed")
            }
            _ => throw,
        }
    })?;
    verdict.to_float().map(|verdict| verdict > 0.0).ok_or_else(|| {
        Throw::wrong_type("numeric value expected as return value of the compare function")
    })
}

/// Sorts positions in a copy of the array, which no script can reach.
fn sort_by(
    vm: &mut Vm,
    array: Raw,
    is_after: impl Fn(&mut Vm, Raw, Raw) -> Result<bool, Throw>,
) -> Result<(), Throw> {
    let len = vm.heap.items(array).len();
    let mut order: Vec<u32> = vm.with_room(&[], |vm| {
        let count = u32::try_from(len).map_err(|_| Limit::Memory)?;
        vm.heap.meter.request(buffer_bytes::<u32>(len + len / 2))?;
        Ok((0..count).collect())
    })?;
    let copy = vm.with_room(&[], |vm| vm.heap.array_clone(array))?;
    vm.push(copy);
    merge::sort(&mut order, |left, right| {
        let items = vm.heap.items(copy);
        let [left, right] = [left, right].map(|at| items.get(at as usize).unwrap_or(Raw::NULL));
        is_after(vm, left, right)
    })?;
    let unsorted = std::mem::take(vm.heap.items_mut(copy)?);
    let items = vm.heap.items_mut(array).map_err(in_method_words)?;
    if items.len() != len {
        return Err(Throw::message("array resized during sort operation"));
    }
    items.iter_mut().zip(order).for_each(|(item, from)| *item = unsorted[from as usize]);
    Ok(())
}
