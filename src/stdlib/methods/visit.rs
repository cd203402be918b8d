//! The methods of arrays and tables that call a function for each element.
//!
//! The function receives as many of the value, its key and the container as it has parameters
//! for, and is free to change the container.

use super::{element_count, in_method_words};
use crate::heap::{Kind, Raw, Throw};
use crate::syntax::TypeMask;
use crate::vm::{Builtin, Call, Group, Vm};

pub(super) static METHODS: Group = Group::type_methods(
    TypeMask::ARRAY.union(TypeMask::TABLE),
    &[
        Builtin::full("each(visit: function)", each),
        Builtin::full("map(convert: function)", map),
        Builtin::full("filter(test: function)", filter),
        Builtin::full("reduce(combine: function, [initial])", reduce),
        Builtin::full("pure findindex(test: function)", find_index),
        Builtin::full("pure findvalue(test: function, [fallback])", find_value),
    ],
);

pub(super) static IN_PLACE: Group = Group::type_methods(
    TypeMask::ARRAY,
    &[Builtin::full("apply(convert: function): array", apply)],
);

/// A new container of the same type as the one that is visited.
#[derive(Clone, Copy)]
struct Results(Raw);

impl Results {
    fn like(vm: &mut Vm, container: Raw, capacity: usize) -> Result<Self, Throw> {
        let results = if container.is(Kind::Array) {
            let items = vm.with_room(&[], |vm| vm.heap.array_buffer(capacity))?;
            vm.heap.adopt_array(items)
        } else {
            vm.heap.new_table()
        };
        vm.push(results);
        if results.is(Kind::Table) {
            vm.with_room(&[], |vm| vm.heap.table_reserve(results, capacity))?;
        }
        Ok(Self(results))
    }

    #[inline(always)]
    fn add(self, vm: &mut Vm, key: Raw, value: Raw) -> Result<(), Throw> {
        vm.with_room(&[value], |vm| {
            if self.0.is(Kind::Array) {
                vm.heap.array_push(self.0, value)
            } else {
                vm.heap.table_insert(self.0, key, value)
            }
        })
    }
}

fn each(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let visitor = vm.visitor(call)?;
    while let Some((key, value)) = visitor.next(vm)? {
        visitor.visit(vm, key, value)?;
    }
    Ok(Raw::NULL)
}

/// A function that throws null drops the element.
fn map(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let visitor = vm.visitor(call)?;
    let results = Results::like(vm, visitor.container, element_count(&vm.heap, visitor.container))?;
    while let Some((key, value)) = visitor.next(vm)? {
        match visitor.visit(vm, key, value) {
            Ok(converted) => results.add(vm, key, converted)?,
            Err(throw) if throw.is_null() => {}
            Err(throw) => return Err(throw),
        }
    }
    Ok(results.0)
}

fn filter(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let visitor = vm.visitor(call)?;
    let results = Results::like(vm, visitor.container, 0)?;
    while let Some((key, value)) = visitor.next_accepted(vm)? {
        results.add(vm, key, value)?;
    }
    Ok(results.0)
}

/// Without an initial value, the first element is one. What is appended meanwhile is left out.
fn reduce(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let visitor = vm.visitor(call)?;
    let mut total = call.optional(vm, 1);
    for _ in 0..element_count(&vm.heap, visitor.container) {
        // Stepping through an array or a table never collects, so `total` is safe.
        let Some((key, value)) = visitor.next(vm)? else { break };
        total = Some(match total {
            Some(total) => visitor.callback.call(vm, [total, value, key, visitor.container])?,
            None => value,
        });
    }
    Ok(total.unwrap_or(Raw::NULL))
}

fn find_index(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    Ok(vm.visitor(call)?.next_accepted(vm)?.map_or(Raw::NULL, |(key, _)| key))
}

fn find_value(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    if call.count > 2 {
        return Err(Throw::message("Too many arguments for findvalue()"));
    }
    Ok(vm.visitor(call)?.next_accepted(vm)?.map_or(call.get(vm, 1), |(_, value)| value))
}

fn apply(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let visitor = vm.visitor(call)?;
    let array = visitor.container;
    vm.heap.check_writable(array, None).map_err(in_method_words)?;
    for index in 0..element_count(&vm.heap, visitor.container) {
        let Some((key, value)) = visitor.next(vm)? else { break };
        let converted = visitor.visit(vm, key, value)?;
        if let Some(item) = vm.heap.items_mut(array).map_err(in_method_words)?.get_mut(index) {
            *item = converted;
        }
    }
    Ok(array)
}
