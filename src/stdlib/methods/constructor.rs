//! What calling the class of a built-in type does.

use super::number::{to_float, to_integer};
use crate::heap::{Heap, Kind, Raw, Throw};
use crate::syntax::TypeMask;
use crate::vm::{Args, Builtin, Group};

const fn of(receiver: TypeMask, row: &'static [Builtin; 1]) -> Group {
    Group::type_methods(receiver, row).for_any_this()
}

pub(super) static NULL: Group =
    of(TypeMask::NULL, &[Builtin::leaf("constructor(...)", |_, _| Ok(Raw::NULL))]);

pub(super) static BOOL: Group = of(
    TypeMask::BOOL,
    &[Builtin::leaf("constructor([value]): bool", |_, args| {
        Ok(Raw::bool(args.get(0).is_truthy()))
    })],
);

pub(super) static INTEGER: Group =
    of(TypeMask::INT, &[Builtin::leaf("constructor([value, base]): int", integer)]);

pub(super) static FLOAT: Group =
    of(TypeMask::FLOAT, &[Builtin::leaf("constructor([value]): float", float)]);

pub(super) static STRING: Group = of(
    TypeMask::STRING,
    &[Builtin::full("constructor(value): string", |vm, call| {
        vm.stringify(call.get(vm, 0)).map_err(|throw| throw.reworded("cannot convert to String"))
    })],
);

pub(super) static ARRAY: Group = of(
    TypeMask::ARRAY,
    &[Builtin::leaf("constructor(size: number, [filler]): array", super::filled_array)],
);

pub(super) static TABLE: Group =
    of(TypeMask::TABLE, &[Builtin::leaf("constructor(): table", |heap, _| Ok(heap.new_table()))]);

pub(super) static WEAK_REFERENCE: Group = of(
    TypeMask::WEAKREF,
    &[Builtin::leaf("constructor(target)", |_, args| Ok(args.get(0).downgrade()))],
);

fn integer(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let value = args.all.first().copied().unwrap_or(Raw::int(0));
    to_integer(heap, value, args.int(1))?.ok_or_else(|| inconvertible(value, "Integer"))
}

fn float(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let value = args.all.first().copied().unwrap_or(Raw::int(0));
    to_float(heap, value)?.ok_or_else(|| inconvertible(value, "Float"))
}

fn inconvertible(value: Raw, class: &str) -> Throw {
    if value.is(Kind::String) {
        Throw::message(format!("cannot convert string to {class}"))
    } else {
        Throw::wrong_type(format!("cannot convert to {class}"))
    }
}
