//! A script value that needs no VM.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::{Error, FromValue, IntoValue, Result, Type, Value, ValueRef, Vm};

/// An owned script value. It prints as a Quirrel expression that gives the same value.
///
/// `==` compares contents, and is as strict as table keys are: `1` differs from `1.0`, and `0.0`
/// from `-0.0`. It takes all NaNs as equal, and does not look at what is frozen.
///
/// # Examples
///
/// ```
/// use quirrel::testing::Data;
///
/// let mut vm = quirrel::Vm::new();
/// let data: Data = vm.eval(r#"freeze([1, -0.0, { name = "\xff" }])"#)?;
/// assert_eq!(data.to_string(), r#"freeze([1, -0.0, { ["name"] = "\xff" }])"#);
/// assert_eq!(vm.eval::<Data>(data.to_string())?, data);
/// # Ok::<(), quirrel::Error>(())
/// ```
#[derive(Clone, Default)]
#[non_exhaustive]
pub enum Data {
    /// `null`.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// An integer.
    Integer(i64),
    /// A float.
    Float(f64),
    /// A string, which need not be UTF-8.
    String(Vec<u8>),
    /// An array.
    Array(Vec<Data>),
    /// A table with no delegate.
    Table(BTreeMap<Data, Data>),
    /// A frozen reference to an array or a table, as a script's `freeze` gives.
    Frozen(Box<Data>),
    /// The source of an expression, which runs each time the value enters a VM. It stands for
    /// what is not plain data, such as `@(x) x` or `Basket()`. Reading a value never gives one.
    Expression(String),
}

impl Data {
    /// The value without its [`Frozen`](Self::Frozen) mark.
    pub fn thawed(&self) -> &Self {
        match self {
            Self::Frozen(inner) => inner.thawed(),
            other => other,
        }
    }

    fn into_thawed(self) -> Self {
        match self {
            Self::Frozen(inner) => *inner,
            other => other,
        }
    }

    /// All that is read through a frozen reference is frozen, so only the outermost is marked.
    fn into_frozen(self) -> Self {
        Self::Frozen(Box::new(match self {
            Self::Array(items) => Self::Array(items.into_iter().map(Self::into_thawed).collect()),
            Self::Table(slots) => {
                let thaw = |(key, value): (Self, Self)| (key.into_thawed(), value.into_thawed());
                Self::Table(slots.into_iter().map(thaw).collect())
            }
            other => other,
        }))
    }

    fn type_rank(&self) -> u8 {
        match self {
            Self::Null => 0,
            Self::Bool(_) => 1,
            Self::Integer(_) => 2,
            Self::Float(_) => 3,
            Self::String(_) => 4,
            Self::Array(_) => 5,
            Self::Table(_) => 6,
            Self::Expression(_) => 7,
            Self::Frozen(inner) => inner.type_rank(),
        }
    }
}

impl Ord for Data {
    fn cmp(&self, other: &Self) -> Ordering {
        let canonical = |float: f64| if float.is_nan() { f64::NAN } else { float };
        match (self.thawed(), other.thawed()) {
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Integer(a), Self::Integer(b)) => a.cmp(b),
            (Self::Float(a), Self::Float(b)) => canonical(*a).total_cmp(&canonical(*b)),
            (Self::String(a), Self::String(b)) => a.cmp(b),
            (Self::Array(a), Self::Array(b)) => a.cmp(b),
            (Self::Table(a), Self::Table(b)) => a.cmp(b),
            (Self::Expression(a), Self::Expression(b)) => a.cmp(b),
            (a, b) => a.type_rank().cmp(&b.type_rank()),
        }
    }
}

impl PartialOrd for Data {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Data {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Data {}

impl IntoValue for Data {
    fn into_value(self, vm: &mut Vm) -> Result<Value> {
        (&self).into_value(vm)
    }
}

impl IntoValue for &Data {
    fn into_value(self, vm: &mut Vm) -> Result<Value> {
        match self {
            Data::Null => Ok(Value::Null),
            Data::Bool(value) => Ok(Value::Bool(*value)),
            Data::Integer(value) => Ok(Value::Integer(*value)),
            Data::Float(value) => Ok(Value::Float(*value)),
            Data::String(bytes) => vm.create_string(bytes).map(Value::String),
            Data::Array(items) => vm.create_array_from(items).map(Value::Array),
            Data::Table(slots) => vm.create_table_from(slots).map(Value::Table),
            Data::Frozen(inner) => {
                let value = inner.as_ref().into_value(vm)?;
                Ok(value.freeze().unwrap_or(value))
            }
            Data::Expression(source) => vm.eval(source),
        }
    }
}

impl FromValue for Data {
    fn from_value(value: ValueRef<'_>) -> Result<Self> {
        let data = match value.type_of() {
            Type::Null => Self::Null,
            Type::Bool => Self::Bool(value.to()?),
            Type::Integer => Self::Integer(value.to()?),
            Type::Float => Self::Float(value.to()?),
            Type::String => Self::String(value.to::<Box<[u8]>>()?.into()),
            Type::Array => Self::Array(value.to()?),
            Type::Table => Self::Table(value.to()?),
            _ => return Err(Error::expected("plain data", value)),
        };
        Ok(if value.is_frozen() { data.into_frozen() } else { data })
    }
}

impl From<bool> for Data {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<i64> for Data {
    fn from(value: i64) -> Self {
        Self::Integer(value)
    }
}

impl From<f64> for Data {
    fn from(value: f64) -> Self {
        Self::Float(value)
    }
}

impl From<&str> for Data {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}
