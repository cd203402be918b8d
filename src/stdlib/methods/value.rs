//! The methods that nearly every type has.

use crate::heap::{Heap, Raw, Throw};
use crate::syntax::TypeMask;
use crate::vm::{Args, Builtin, Call, Group, Vm, concatenate};

const SCALAR: TypeMask = TypeMask::NUMBER.union(TypeMask::BOOL).union(TypeMask::STRING);
const NOT_NULL: TypeMask = TypeMask::ANY.difference(TypeMask::NULL);
const NOT_NULL_OR_USERDATA: TypeMask = NOT_NULL.difference(TypeMask::USERDATA);

pub(super) static CLONE: Group = Group::type_methods(
    NOT_NULL,
    &[Builtin::full("clone()", |vm, call| vm.shallow_clone(call.this(vm)))],
)
.for_any_this();

pub(super) static WEAK_REFERENCE: Group = Group::type_methods(
    NOT_NULL_OR_USERDATA,
    &[Builtin::leaf("weakref()", |_, args| Ok(args.this.downgrade()))],
)
.for_any_this();

pub(super) static SCALAR_TEXT: Group =
    Group::type_methods(SCALAR, &[Builtin::leaf("pure tostring(): string", scalar_text)]);

pub(super) static OBJECT_TEXT: Group = Group::type_methods(
    NOT_NULL_OR_USERDATA.difference(SCALAR),
    &[Builtin::full("tostring(): string", object_text)],
)
.for_any_this();

pub(super) static FROZEN: Group = Group::type_methods(
    super::KEYED.union(TypeMask::ARRAY).union(TypeMask::USERDATA),
    &[Builtin::leaf("is_frozen(): bool", |heap, args| Ok(Raw::bool(heap.is_frozen(args.this))))],
)
.for_any_this();

pub(super) static TARGET: Group = Group::type_methods(
    TypeMask::WEAKREF,
    &[Builtin::leaf("ref()", |heap, args| Ok(heap.upgrade(args.this)))],
);

fn scalar_text(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    if heap.string(args.this).is_some() {
        return Ok(args.this);
    }
    concatenate(heap, Raw::NULL, &[args.this])
}

fn object_text(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    vm.stringify(call.this(vm))
}
