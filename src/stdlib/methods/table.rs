//! The methods that only tables have.

use super::in_method_words;
use super::slots::copy_slots;
use crate::heap::{Heap, Raw, Throw};
use crate::syntax::TypeMask;
use crate::vm::{Args, Builtin, Call, Group, Vm};

pub(super) static METHODS: Group = Group::type_methods(
    TypeMask::TABLE,
    &[
        Builtin::leaf("pure len(): int", |heap, args| Ok(Raw::index(heap.table_len(args.this)))),
        Builtin::leaf("rawdelete(key)", delete),
        Builtin::leaf("clear(): table", clear),
        Builtin::leaf("pure keys(): array", |heap, args| list(heap, args.this, |(key, _)| key)),
        Builtin::leaf("pure values(): array", |heap, args| list(heap, args.this, |(_, it)| it)),
        Builtin::leaf("topairs(): array", to_pairs),
        Builtin::leaf("pure hasvalue(value): bool", has_value),
        Builtin::full("replace_with(other: table): table", replace_with),
    ],
);

fn delete(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let removed = heap.table_remove(args.this, args.get(0)).map_err(in_method_words)?;
    Ok(removed.unwrap_or(Raw::NULL))
}

fn clear(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    heap.table_clear(args.this).map_err(in_method_words)?;
    Ok(args.this)
}

fn list(heap: &mut Heap, table: Raw, pick: impl Fn((Raw, Raw)) -> Raw) -> Result<Raw, Throw> {
    let mut items = heap.array_buffer(heap.table_len(table))?;
    items.extend(heap.pairs(table).map(pick));
    Ok(heap.adopt_array(items))
}

fn to_pairs(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let mut pairs = heap.array_buffer(heap.table_len(args.this))?;
    let mut cursor = heap.table_cursor(args.this);
    while let Some((key, value)) = heap.table_next(args.this, &mut cursor) {
        let mut pair = heap.array_buffer(2)?;
        pair.extend([key, value]);
        pairs.push(heap.adopt_array(pair));
    }
    Ok(heap.adopt_array(pairs))
}

fn has_value(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    // The whole table is paid for, so that the fuel used does not depend on the seed.
    heap.meter.spend(heap.table_len(args.this) / 2)?;
    Ok(Raw::bool(heap.pairs(args.this).any(|(_, value)| value.equals(args.get(0)))))
}

fn replace_with(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let (this, other) = (call.this(vm), call.get(vm, 0));
    vm.heap.check_writable(this, None).map_err(in_method_words)?;
    if !this.is_identical(other) {
        vm.heap.table_clear(this)?;
        copy_slots(vm, other, this)?;
    }
    Ok(this)
}
