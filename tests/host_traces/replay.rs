//! Runs the ops of one trace through the public handles.

use anyhow::{Context, Result, bail, ensure};
use quirrel::{Array, Cursor, Friend, Registry, Table, UserData, Value, ValueRef, Vm};
use serde_json::Value as Json;

use crate::metamethods;
use crate::notation::{Objects, failure};

pub struct Replay {
    vm: Vm,
    friend: Friend,
    objects: Objects,
    /// What the previous op returned, which the target `"^"` names.
    previous: Value,
}

enum Outcome {
    Done,
    Value(Value),
    Pairs(Vec<(Value, Value)>),
}

fn done((): ()) -> Outcome {
    Outcome::Done
}

fn count(len: usize) -> Outcome {
    Outcome::Value(Value::Integer(len as i64))
}

fn or_null(value: Option<impl Into<Value>>) -> Outcome {
    Outcome::Value(value.map_or(Value::Null, Into::into))
}

/// The ops that several kinds of handle have under the same method names.
macro_rules! shared {
    (access: $target:ident, $vm:ident, $name:ident, $operands:ident) => {
        match ($name, $operands) {
            ("get", [key]) => return Ok(Outcome::Value($target.get($vm, key)?)),
            ("set", [key, value]) => return Ok(done($target.set($vm, key, value)?)),
            _ => {}
        }
    };
    (slots: $target:ident, $vm:ident, $name:ident, $operands:ident) => {
        match ($name, $operands) {
            ("rawget", [key]) => return Ok(Outcome::Value($target.raw_get($vm, key)?)),
            ("rawset", [key, value]) => return Ok(done($target.raw_set($vm, key, value)?)),
            ("newslot", [key, value]) => return Ok(done($target.new_slot($vm, key, value)?)),
            ("delete", [key]) => return Ok(Outcome::Value($target.delete_slot($vm, key)?)),
            ("rawdelete", [key]) => return Ok(or_null($target.raw_delete::<Value>($vm, key)?)),
            _ => {}
        }
    };
    (delegate: $target:ident, $vm:ident, $name:ident, $operands:ident) => {
        match ($name, $operands) {
            ("getdelegate", []) => return Ok(or_null($target.delegate($vm)?)),
            ("setdelegate", [delegate]) => {
                let delegate: Option<Table> = delegate.to($vm)?;
                return Ok(done($target.set_delegate($vm, delegate.as_ref())?));
            }
            _ => {}
        }
    };
    (container: $target:ident, $vm:ident, $name:ident, $operands:ident) => {
        match ($name, $operands) {
            ("clone", []) => return Ok(Outcome::Value($target.shallow_clone($vm)?.into())),
            ("clear", []) => return Ok(done($target.clear($vm)?)),
            ("len", []) => return Ok(count($target.len($vm)?)),
            _ => {}
        }
    };
}

impl Replay {
    pub fn new(mut vm: Vm) -> Result<Self> {
        let friend = vm.create_friend()?;
        Ok(Self { vm, friend, objects: Objects::default(), previous: Value::Null })
    }

    pub fn check(&mut self, op: &[Json]) -> Result<()> {
        let [Json::String(name), subject, arguments @ .., expected] = op else {
            bail!("an op is a name, arguments and a result")
        };
        let (outcome, is_unordered) = match self.create(name, subject, arguments).transpose() {
            Some(created) => (created.map(done), false),
            None => {
                let is_table = matches!(self.target(subject), Ok(Value::Table(_)));
                (self.apply(name, subject, arguments), is_table)
            }
        };
        let write = |value| self.objects.write(&self.vm, value);
        let mut found = match &outcome {
            Ok(Outcome::Done) => "ok".into(),
            Ok(Outcome::Value(value)) => write(value)?,
            Ok(Outcome::Pairs(pairs)) => {
                let pair = |(key, value)| Ok(Json::from([write(key)?, write(value)?]));
                pairs.iter().map(|(key, value)| pair((key, value))).collect::<Result<_>>()?
            }
            Err(error) => failure(error.downcast_ref().with_context(|| format!("{error:#}"))?),
        };
        let mut expected = self.objects.respell(&mut self.vm, expected)?;
        if is_unordered {
            for pairs in [&mut found, &mut expected].into_iter().filter_map(Json::as_array_mut) {
                pairs.sort_by_cached_key(Json::to_string);
            }
        }
        ensure!(found == expected, "found {found}");
        if let Ok(Outcome::Value(value)) = outcome {
            self.previous = value;
        }
        Ok(())
    }

    /// Runs an op that makes an object. `None` is for any other op.
    fn create(&mut self, name: &str, id: &Json, arguments: &[Json]) -> Result<Option<()>> {
        let vm = &mut self.vm;
        let object: Value = match (name, arguments) {
            ("table", []) => vm.create_table()?.into(),
            ("userdata", []) => vm.create_userdata(())?.into(),
            ("array", [len]) => vm.create_array(len.as_i64().context("no size")? as usize)?.into(),
            ("fn", [Json::String(kind), own @ ..]) => {
                let own = self.objects.read(vm, own.first().unwrap_or_default())?;
                metamethods::create(vm, kind, own)?.into()
            }
            _ => return Ok(None),
        };
        self.previous = object.clone();
        self.objects.bind(id, object).map(Some)
    }

    fn target(&mut self, written: &Json) -> Result<Value> {
        if written == "^" {
            Ok(self.previous.clone())
        } else {
            self.objects.read(&mut self.vm, written)
        }
    }

    fn apply(&mut self, name: &str, target: &Json, arguments: &[Json]) -> Result<Outcome> {
        if let ("clone", [id]) = (name, arguments) {
            let outcome = self.apply(name, target, &[])?;
            if let Outcome::Value(copy) = &outcome {
                self.objects.bind(id, copy.clone())?;
            }
            return Ok(outcome);
        }
        let operands = arguments.iter().map(|operand| self.objects.read(&mut self.vm, operand));
        let operands = &operands.collect::<Result<Vec<_>>>()?[..];
        if target == "r0" {
            return on_registry(&self.vm.registry(), &mut self.vm, name, operands);
        }
        if target == "r1" {
            let work = |vm: &mut Vm| Ok(on_registry(&vm.registry(), vm, name, operands));
            return self.friend.run(&mut self.vm, work)?;
        }
        match self.target(target)? {
            Value::Table(table) => on_table(&table, &mut self.vm, name, operands),
            Value::Array(array) => on_array(&array, &mut self.vm, name, operands),
            Value::UserData(userdata) => on_userdata(&userdata, &mut self.vm, name, operands),
            other => bail!("{other:?} is no target"),
        }
    }
}

fn on_registry(
    registry: &Registry,
    vm: &mut Vm,
    name: &str,
    operands: &[Value],
) -> Result<Outcome> {
    shared!(access: registry, vm, name, operands);
    shared!(slots: registry, vm, name, operands);
    bail!("no such op on the registry")
}

fn on_userdata(
    userdata: &UserData,
    vm: &mut Vm,
    name: &str,
    operands: &[Value],
) -> Result<Outcome> {
    shared!(access: userdata, vm, name, operands);
    shared!(delegate: userdata, vm, name, operands);
    bail!("no such op on a userdata")
}

fn on_table(table: &Table, vm: &mut Vm, name: &str, operands: &[Value]) -> Result<Outcome> {
    shared!(access: table, vm, name, operands);
    shared!(slots: table, vm, name, operands);
    shared!(delegate: table, vm, name, operands);
    shared!(container: table, vm, name, operands);
    ensure!(name == "iter", "no such op on a table");
    let pairs = table.iter(vm)?.map(|(key, value)| (key.to_value(), value.to_value())).collect();
    confirmed(vm, pairs, table.cursor())
}

fn on_array(array: &Array, vm: &mut Vm, name: &str, operands: &[Value]) -> Result<Outcome> {
    shared!(container: array, vm, name, operands);
    // The index -1 becomes `usize::MAX`, which is as far out of range.
    Ok(match (name, operands) {
        ("get" | "rawget", &[Value::Integer(at)]) => Outcome::Value(array.get(vm, at as usize)?),
        ("set" | "rawset", [Value::Integer(at), value]) => {
            done(array.set(vm, *at as usize, value)?)
        }
        ("insert", [Value::Integer(at), value]) => done(array.insert(vm, *at as usize, value)?),
        ("remove", &[Value::Integer(at)]) => done(array.remove(vm, at as usize)?),
        ("resize", &[Value::Integer(len)]) => done(array.resize(vm, len as usize)?),
        ("append", [value]) => done(array.push(vm, value)?),
        ("reverse", []) => done(array.reverse(vm)?),
        ("pop", []) => Outcome::Value(array.pop(vm)?),
        ("iter", []) => {
            let pairs = (0..).map(Value::Integer).zip(array.iter(vm)?.map(ValueRef::to_value));
            let pairs = pairs.collect();
            confirmed(vm, pairs, array.cursor())?
        }
        _ => bail!("no such op on an array"),
    })
}

/// The pairs that an iterator gave, provided that a cursor gives the same ones, frozen alike.
fn confirmed(vm: &mut Vm, pairs: Vec<(Value, Value)>, mut cursor: Cursor) -> Result<Outcome> {
    let steps = std::iter::from_fn(|| cursor.next(vm).transpose());
    let stepped: Vec<(Value, Value)> = steps.collect::<quirrel::Result<_>>()?;
    ensure!(
        format!("{stepped:?}") == format!("{pairs:?}"),
        "a cursor gives {stepped:?}, not {pairs:?}"
    );
    Ok(Outcome::Pairs(pairs))
}
