//! The methods of classes and of their instances.

use crate::heap::{Heap, Metamethod, Raw, Throw};
use crate::syntax::TypeMask;
use crate::vm::{Args, Builtin, Call, Group, Vm};

pub(super) static OF_CLASSES: Group = Group::type_methods(
    TypeMask::CLASS,
    &[
        Builtin::full("instance(): instance", |vm, call| Ok(vm.instantiate(call.this(vm))?.0)),
        Builtin::leaf("pure getbase(): class|null", |heap, args| Ok(heap.base_class(args.this))),
        Builtin::leaf("newmember(key, value, [is_static]): class", new_member),
        Builtin::full("lock(): class", lock),
    ],
);

pub(super) static OF_INSTANCES: Group = Group::type_methods(
    TypeMask::INSTANCE,
    &[Builtin::leaf("pure getclass(): class", |heap, args| {
        Ok(heap.class_of(args.this).unwrap_or(Raw::NULL))
    })],
);

pub(super) static OF_BOTH: Group = Group::type_methods(
    TypeMask::CLASS.union(TypeMask::INSTANCE),
    &[Builtin::leaf("getmetamethod(name: string): function|null", metamethod)],
);

fn new_member(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    heap.add_member(args.this, args.get(0), args.get(1), args.get(2).is_truthy())?;
    Ok(args.this)
}

fn lock(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let class = call.this(vm);
    vm.heap.check_writable(class, None)?;
    vm.lock_class(class).map(|()| class)
}

fn metamethod(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let which = Metamethod::from_name(heap.bytes(args.get(0)));
    let which = which.ok_or_else(|| Throw::message("Unknown metamethod"))?;
    Ok(heap.metamethod(args.this, which).unwrap_or(Raw::NULL))
}
