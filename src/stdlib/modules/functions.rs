//! The functions that each script has for itself, and the `modules` module.
//!
//! A script's own functions are bound to its path, which they get as `this`.

use super::keepsakes;
use crate::heap::{Raw, Throw};
use crate::stdlib::BuiltinModule;
use crate::syntax::TypeMask;
use crate::vm::{Builtin, Call, Group, Vm};

pub(in crate::stdlib) const GROUPS: &[&Group] = &[&PER_SCRIPT, &FUNCTIONS];

pub(in crate::stdlib) const MODULE: BuiltinModule =
    BuiltinModule { name: "modules", needs: &[], build: |vm| vm.table_of_group(&FUNCTIONS) };

static PER_SCRIPT: Group = Group::methods(
    TypeMask::STRING,
    &[
        Builtin::full("require(name: string): any", require),
        Builtin::full("require_optional(name: string): any", require_optional),
        Builtin::full("persist(key: string, initializer: function): any", persist),
        Builtin::full("keepref(value): any", keep_reference),
    ],
);

static FUNCTIONS: Group = Group::functions(&[
    Builtin::full("get_native_module_names(): array", native_module_names)
        .documented("Lists the native modules that scripts can import"),
    Builtin::full("on_module_unload(callback: function): null", on_module_unload).documented(
        "Has a function called before the next reload, with false, or at closing, with true",
    ),
    Builtin::full("reset_static_memos(): null", reset_static_memos)
        .documented("Makes every static expression be evaluated again"),
]);

/// The table of a script's own names. It does not collect.
pub(super) fn bindings(vm: &mut Vm, path: &str, name: &str) -> Result<Raw, Throw> {
    let (path, name) = (vm.heap.intern(path), vm.heap.intern(name));
    let mut names =
        vec![("__name__", name), ("__filename__", path), ("__static_analysis__", Raw::bool(false))];
    for (id, row) in vm.library.rows_of(&PER_SCRIPT) {
        // A function that the host registered under one of these names takes its place.
        if vm.global_value(row.name).is_none() {
            names.push((row.name, vm.heap.bind(id.value(), path)));
        }
    }
    vm.heap.table_of(&names)
}

fn text(vm: &Vm, string: Raw) -> String {
    super::shown(vm.heap.bytes(string)).into_owned()
}

/// The calling script and the name that it asks for, cut off just past the longest allowed.
fn request(vm: &Vm, call: Call) -> (String, Vec<u8>) {
    let name = vm.heap.bytes(call.get(vm, 0));
    (text(vm, call.this(vm)), name[..name.len().min(super::LONGEST_NAME + 1)].to_vec())
}

fn require(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let name = vm.heap.bytes(call.get(vm, 0));
    if let Some(exports) = super::valid_name(name).and_then(|name| super::built_native(vm, name)) {
        return vm.heap.meter.spend_on_bytes(name.len()).map(|()| exports);
    }
    let (importer, name) = request(vm, call);
    super::import(vm, &importer, &name)
}

/// A module that the host has not enabled counts as missing.
fn require_optional(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let (importer, name) = request(vm, call);
    let builtin = crate::stdlib::MODULES.iter().find(|module| module.name.as_bytes() == name);
    if let Some(refused) = builtin.filter(|module| !module.is_granted(vm)) {
        return Ok(super::built_native(vm, refused.name).unwrap_or(Raw::NULL));
    }
    Ok(super::find(vm, &importer, &name)?.unwrap_or(Raw::NULL))
}

fn persist(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let (path, key) = (text(vm, call.this(vm)), call.get(vm, 0));
    let fresh = vm.heap.new_table();
    let saved = *keepsakes::of(vm).persisted.entry(path).or_insert(fresh);
    if let Some(value) = vm.heap.table_get(saved, key) {
        return Ok(value);
    }
    let initializer = call.get(vm, 1);
    let value = vm
        .call(initializer, Raw::NULL, &[])
        .map_err(|it| it.reworded("Failed to call initializer"))?;
    if !value.kind().is_freezable() {
        return Err(Throw::message(format!(
            "Persist '{}' is not mutable, probably an error",
            text(vm, key)
        )));
    }
    vm.with_room(&[value], |vm| vm.heap.table_insert(saved, key, value)).map(|()| value)
}

fn keep_reference(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let (path, value) = (text(vm, call.this(vm)), call.get(vm, 0));
    let fresh = vm.heap.new_array(&[]);
    let kept = *keepsakes::of(vm).kept.entry(path).or_insert(fresh);
    vm.with_room(&[], |vm| vm.heap.array_push(kept, value)).map(|()| value)
}

fn native_module_names(vm: &mut Vm, _: Call) -> Result<Raw, Throw> {
    Ok(super::native_name_array(vm))
}

fn on_module_unload(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let callback = call.get(vm, 0);
    let code = vm.heap.closure(callback).and_then(|closure| vm.program.get(closure.code));
    if let Some(count @ 2..) = code.map(|code| code.proto.signature.parameters.len()) {
        return Err(Throw::message(format!(
            "Function accepts 'this' + optional argument, but provided function requires {} args",
            count + 1
        )));
    }
    keepsakes::add_callback(vm, callback).map(|()| Raw::NULL)
}

fn reset_static_memos(vm: &mut Vm, _: Call) -> Result<Raw, Throw> {
    vm.heap.meter.spend(vm.program.len() / 2)?;
    vm.program.reset_memos();
    Ok(Raw::NULL)
}
