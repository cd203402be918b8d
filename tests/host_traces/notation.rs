//! How a trace writes values: `null`, `true`, `7`, `"f:1.5"`, `"s:text"`, `"t1"` for an object
//! made earlier, `"!t1"` for a frozen reference to it, and `"e:class"` for a failure.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use quirrel::{Error, ErrorKind, Value, Vm};
use serde_json::Value as Json;

/// The objects of a trace, by their ids.
#[derive(Default)]
pub struct Objects(HashMap<String, Value>);

impl Objects {
    pub fn bind(&mut self, id: &Json, object: impl Into<Value>) -> Result<()> {
        self.0.insert(id.as_str().context("an id is a string")?.into(), object.into());
        Ok(())
    }

    pub fn read(&self, vm: &mut Vm, written: &Json) -> Result<Value> {
        let text = match written {
            Json::Null => return Ok(Value::Null),
            Json::Bool(value) => return Ok(Value::Bool(*value)),
            Json::String(text) => text,
            _ => return written.as_i64().map(Value::Integer).context("not a value"),
        };
        if let Some(string) = text.strip_prefix("s:") {
            return Ok(vm.create_string(string)?.into());
        }
        if let Some(float) = text.strip_prefix("f:") {
            return Ok(Value::Float(float.parse()?));
        }
        let Some(object) = self.0.get(text.trim_start_matches('!')) else {
            bail!("{text} has not been made")
        };
        Ok(if text.starts_with('!') { object.freeze()? } else { object.clone() })
    }

    /// Gives each value one spelling, which no other value has.
    pub fn write(&self, vm: &Vm, value: &Value) -> Result<Json> {
        Ok(match value {
            Value::Null => Json::Null,
            Value::Bool(value) => (*value).into(),
            Value::Integer(value) => (*value).into(),
            Value::Float(nan) if nan.is_nan() => format!("f:nan({:#x})", nan.to_bits()).into(),
            Value::Float(value) => format!("f:{value:?}").into(),
            Value::String(string) => format!("s:{}", string.to_str(vm)?).into(),
            object => {
                let known = self.0.iter().find(|(_, known)| *known == object);
                let id = known.map_or_else(|| format!("{object:?}"), |(id, _)| id.clone());
                format!("{}{id}", if object.view(vm)?.is_frozen() { "!" } else { "" }).into()
            }
        })
    }

    /// An expected result, as [`Self::write`] would spell it.
    pub fn respell(&self, vm: &mut Vm, written: &Json) -> Result<Json> {
        match written {
            Json::Array(items) => items.iter().map(|item| self.respell(vm, item)).collect(),
            Json::String(text) if text.starts_with("f:") => {
                let float = self.read(vm, written)?;
                self.write(vm, &float)
            }
            _ => Ok(written.clone()),
        }
    }
}

pub fn failure(error: &Error) -> Json {
    match error.kind() {
        ErrorKind::MissingKey { .. } => "e:missing_key".into(),
        ErrorKind::OutOfRange { .. } => "e:out_of_range".into(),
        ErrorKind::EmptyArray => "e:empty_array".into(),
        ErrorKind::Frozen { .. } => "e:frozen".into(),
        ErrorKind::WrongType { .. } => "e:wrong_type".into(),
        ErrorKind::DelegateCycle => "e:delegate_cycle".into(),
        ErrorKind::Metamethod { .. } => "e:metamethod_error".into(),
        other => format!("e:{other:?}").into(),
    }
}
