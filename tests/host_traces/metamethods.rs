//! The native functions that a trace puts in its delegates.

use anyhow::{Context, bail};
use quirrel::{Error, Function, Result, Table, This, Value, Vm};

/// Takes the function's own argument, then `this` and the first two arguments of the call.
type Behaviour = fn(&mut Vm, &Value, [Value; 3]) -> Result<Value>;

pub fn create(vm: &mut Vm, kind: &str, own: Value) -> anyhow::Result<Function> {
    let behaviour: Behaviour = match kind {
        "const" => |_, own, _| Ok(own.clone()),
        "this" => |_, _, [this, ..]| Ok(this),
        "echo" => |_, _, [_, x, _]| Ok(x),
        "decline" => |_, _, _| Err(decline()),
        "raise" => |vm, _, _| Err(Error::throw(vm.create_string("boom")?)),
        "lookup" => |vm, own, [_, x, _]| own.to::<Table>(vm)?.raw_find(vm, x)?.ok_or_else(decline),
        "take" => {
            |vm, own, [_, x, _]| Ok(own.to::<Table>(vm)?.raw_delete(vm, x)?.unwrap_or_default())
        }
        "store" => |vm, own, [_, x, y]| store(vm, own, x, y),
        "keep" => |vm, _, [this, x, y]| store(vm, &this, x, y),
        "mark" => |vm, _, [this, x, _]| store(vm, &this, "src", x),
        _ => bail!("no such kind of function"),
    };
    let function =
        move |vm: &mut Vm, This(this): This<Value>, x: Option<Value>, y: Option<Value>| {
            behaviour(vm, &own, [this, x.unwrap_or_default(), y.unwrap_or_default()])
        };
    vm.create_function(kind, function).context("cannot create the function")
}

fn decline() -> Error {
    Error::throw(Value::Null)
}

fn store(vm: &mut Vm, target: &Value, key: impl quirrel::IntoValue, value: Value) -> Result<Value> {
    let Value::Table(table) = target else { return Err(decline()) };
    table.raw_set(vm, key, value).map(|()| Value::Null)
}
