//! `format_call_stack_string`: the calls in progress and their variables, as text.

use crate::heap::{Kind, Raw, Text, Throw};
use crate::stdlib::introspection::levels;
use crate::vm::{Call, Vm, append_text};

/// The innermost calls whose variables are listed.
const LEVELS_WITH_LOCALS: usize = 10;
const FUEL_PER_LEVEL: usize = 12;
const SLOTS_SHOWN: usize = 3;
const ITEMS_SHOWN: usize = 4;

pub(super) fn format(vm: &mut Vm, _: Call) -> Result<Raw, Throw> {
    vm.heap.meter.spend(vm.fiber.frames.len() * FUEL_PER_LEVEL)?;
    vm.with_room(&[], |vm| {
        let mut text = vm.heap.text();
        write_stack(vm, &mut text)?;
        vm.heap.finish(text)
    })
}

fn write_stack(vm: &Vm, text: &mut Text) -> Result<(), Throw> {
    let callers = || levels(vm, &vm.fiber).skip(1).map(|it| it.inspect(vm, &vm.fiber, Raw::NULL));
    text.push(b"\nCALLSTACK\n")?;
    for level in callers() {
        let (source, line) = level.position();
        text.push(format!("*FUNCTION [{}()] {source}:{line}\n", level.function).as_bytes())?;
    }
    text.push(b"\nLOCALS\n")?;
    for (name, value) in
        callers().take(LEVELS_WITH_LOCALS).flat_map(|it| it.variables.into_iter().rev())
    {
        text.push(format!("[{name}] ").as_bytes())?;
        write_variable(vm, text, value)?;
        text.push(b"\n")?;
    }
    Ok(())
}

/// Shows one level of a container, and runs no metamethod.
fn write_variable(vm: &Vm, text: &mut Text, value: Raw) -> Result<(), Throw> {
    let heap = &vm.heap;
    match value.kind() {
        Kind::Table => {
            text.push(b"TABLE=")?;
            let slots = heap.pairs(value).take(SLOTS_SHOWN).map(|(key, value)| (Some(key), value));
            write_contents(vm, text, *b"{}", slots, heap.table_len(value))
        }
        Kind::Array => {
            text.push(b"ARRAY=")?;
            let items = heap.items(value).iter().take(ITEMS_SHOWN).map(|item| (None, item));
            write_contents(vm, text, *b"[]", items, heap.items(value).len())
        }
        Kind::Instance => text.push(b"INSTANCE=").and_then(|()| append_text(heap, text, value)),
        Kind::Closure => text.push(b"CLOSURE=").and_then(|()| write_briefly(vm, text, value)),
        Kind::Builtin | Kind::Native => {
            text.push(b"NATIVECLOSURE=").and_then(|()| write_briefly(vm, text, value))
        }
        _ => write_briefly(vm, text, value),
    }
}

fn write_contents(
    vm: &Vm,
    text: &mut Text,
    [open, close]: [u8; 2],
    entries: impl Iterator<Item = (Option<Raw>, Raw)>,
    len: usize,
) -> Result<(), Throw> {
    text.push(&[open])?;
    let mut shown = 0;
    for (key, value) in entries {
        text.push(if shown > 0 { b", " } else { b"" })?;
        if let Some(key) = key {
            append_text(&vm.heap, text, key)?;
            text.push(b"=")?;
        }
        write_briefly(vm, text, value)?;
        shown += 1;
    }
    if shown < len {
        return text.push(format!(", ...{} ({len})", char::from(close)).as_bytes());
    }
    text.push(&[close])
}

fn write_briefly(vm: &Vm, text: &mut Text, value: Raw) -> Result<(), Throw> {
    match (value.kind(), vm.function_name(value)) {
        (_, Some(name)) => text.push(format!("FN:{name}").as_bytes()),
        (Kind::Int | Kind::Float | Kind::Bool, _) => append_text(&vm.heap, text, value),
        (Kind::String, _) => {
            [b"\"", vm.heap.bytes(value), b"\""].into_iter().try_for_each(|it| text.push(it))
        }
        (kind, _) => text.push(kind.name().to_uppercase().as_bytes()),
    }
}
