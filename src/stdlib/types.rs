//! The `types` module: a frozen class for each built-in type, whose members are its methods.

use super::{BuiltinModule, exports};
use crate::heap::{Kind, Payload, Raw, Throw, Tracer};
use crate::vm::{Builtin, Call, Group, Vm};

static FUNCTIONS: Group = Group::functions(&[Builtin::full("pure classof(obj): class", class_of)]);

pub(super) const GROUPS: &[&Group] = &[&FUNCTIONS];

pub(super) const MODULE: BuiltinModule = BuiltinModule { name: "types", needs: &[], build };

const CLASSES: [(&str, Kind); 14] = [
    ("Array", Kind::Array),
    ("Bool", Kind::Bool),
    ("Class", Kind::Class),
    ("Float", Kind::Float),
    ("Function", Kind::Closure),
    ("Generator", Kind::Generator),
    ("Instance", Kind::Instance),
    ("Integer", Kind::Int),
    ("Null", Kind::Null),
    ("String", Kind::String),
    ("Table", Kind::Table),
    ("Thread", Kind::Thread),
    ("UserData", Kind::UserData),
    ("WeakRef", Kind::WeakRef),
];

/// The classes made so far, by kind.
#[derive(Default)]
struct TypeClasses([Option<Raw>; Kind::COUNT]);

impl Payload for TypeClasses {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.values(self.0.into_iter().flatten());
    }
}

fn build(vm: &mut Vm) -> Result<Raw, Throw> {
    let classes = CLASSES.iter().map(|&(name, kind)| Ok((name, type_class(vm, kind)?)));
    let classes = classes.collect::<Result<Vec<_>, Throw>>()?;
    exports(vm, &[&FUNCTIONS], &classes)
}

/// It does not collect.
fn type_class(vm: &mut Vm, kind: Kind) -> Result<Raw, Throw> {
    if let Some(class) = vm.state::<TypeClasses>().0[kind as usize] {
        return Ok(class);
    }
    let class = vm.class_of_rows(None, vm.library.type_methods(kind))?;
    vm.heap.set_builtin_type(class, kind);
    vm.heap.freeze_in_place(class);
    vm.state::<TypeClasses>().0[kind as usize] = Some(class);
    Ok(class)
}

fn class_of(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let value = call.get(vm, 0);
    vm.heap.class_of(value).map_or_else(|| type_class(vm, value.kind().family()), Ok)
}
