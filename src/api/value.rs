//! Any script value, as the host holds it.

use std::fmt;

use super::convert::existing_value;
use super::{
    Array, Class, Error, FromValue, FromValueRef, Function, Generator, Handle, Instance, IntoArgs,
    Result, Str, Table, Thread, UserData, ValueRef, WeakRef,
};
use crate::heap::{Kind, Raw};
use crate::vm::Vm;

/// Any script value. One that is not a scalar is a handle, and keeps its object alive.
///
/// `==` compares as table keys do: objects by identity, strings by content, floats by their bits,
/// and `1` differs from `1.0`. It never runs `_cmp`.
///
/// # Examples
///
/// ```
/// use quirrel::Value;
///
/// let mut vm = quirrel::Vm::new();
/// assert_eq!(vm.eval::<Value>("6 * 7")?, Value::Integer(42));
/// let list: Value = vm.eval("[1, 2.5, \"three\"]")?;
/// assert_eq!(list.view(&vm)?.to_string(), "[1, 2.5, \"three\"]");
/// # Ok::<(), quirrel::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "each variant is named after its type")]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Integer(i64),
    Float(f64),
    String(Str),
    Table(Table),
    Array(Array),
    Function(Function),
    Class(Class),
    Instance(Instance),
    UserData(UserData),
    Generator(Generator),
    Thread(Thread),
    WeakRef(WeakRef),
}

/// The type of a script value. It prints as a script's `type()` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant is named after its type")]
pub enum Type {
    Null,
    Bool,
    Integer,
    Float,
    String,
    Table,
    Array,
    Function,
    Class,
    Instance,
    UserData,
    Generator,
    Thread,
    WeakRef,
}

impl Type {
    #[inline]
    pub(crate) fn of(kind: Kind) -> Self {
        match kind {
            Kind::Null | Kind::Vacant | Kind::Cell | Kind::Cursor => Self::Null,
            Kind::Bool => Self::Bool,
            Kind::Int => Self::Integer,
            Kind::Float => Self::Float,
            Kind::String => Self::String,
            Kind::Table => Self::Table,
            Kind::Array => Self::Array,
            Kind::Builtin | Kind::Closure | Kind::Native => Self::Function,
            Kind::Class => Self::Class,
            Kind::Instance => Self::Instance,
            Kind::UserData => Self::UserData,
            Kind::Generator => Self::Generator,
            Kind::Thread => Self::Thread,
            Kind::WeakRef => Self::WeakRef,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl Value {
    /// Its type.
    #[doc(alias = "sq_gettype")]
    pub fn type_of(&self) -> Type {
        Type::of(self.identity().1)
    }

    /// Whether it is `null`.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// Whether a script's `if` would take it as true: anything but null, `false` and zero.
    #[doc(alias = "sq_tobool")]
    pub fn is_truthy(&self) -> bool {
        self.parts().map_or(true, Raw::is_truthy)
    }

    /// Borrows the value, to convert it, print it or read inside it.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
    #[inline]
    pub fn view<'vm>(&self, vm: &'vm Vm) -> Result<ValueRef<'vm>> {
        Ok(ValueRef::new(vm, self.raw(vm)?))
    }

    /// Converts it to a Rust type, which may borrow from the VM as `&str` does.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) if it is not a `T`.
    #[inline]
    pub fn to<'vm, T: FromValueRef<'vm>>(&self, vm: &'vm Vm) -> Result<T> {
        self.view(vm)?.to()
    }

    /// Gives a frozen reference to the same object. See [`Table::freeze`].
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) unless it is a table, an array, a
    /// userdata, a class or an instance.
    #[doc(alias = "sq_freeze")]
    pub fn freeze(&self) -> Result<Self> {
        Ok(match self {
            Self::Table(table) => table.freeze().into(),
            Self::Array(array) => array.freeze().into(),
            Self::UserData(userdata) => userdata.freeze().into(),
            Self::Class(class) => class.freeze().into(),
            Self::Instance(instance) => instance.freeze().into(),
            _ => return Err(Error::wrong_type(format!("cannot freeze this {}", self.type_of()))),
        })
    }

    /// Calls whatever a script can: a function, a class, or an object that has `_call`.
    ///
    /// # Errors
    ///
    /// Those of [`Function::call`], and [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) if it
    /// cannot be called.
    #[doc(alias = "sq_call")]
    pub fn call<'vm, T: FromValueRef<'vm>>(
        &self,
        vm: &'vm mut Vm,
        arguments: impl IntoArgs,
    ) -> Result<T> {
        vm.call_for_host(self.raw(vm)?, Raw::NULL, arguments)
    }

    /// The text that a script's `print` gives for it, which may run `_tostring`. Bytes that are
    /// not UTF-8 become U+FFFD. To see a container's contents, print its [`view`](Self::view).
    ///
    /// # Errors
    ///
    /// Those of `_tostring`.
    #[doc(alias = "sq_tostring")]
    pub fn to_text(&self, vm: &mut Vm) -> Result<String> {
        let value = self.raw(vm)?;
        let text = vm.enter(|vm| vm.safe_point(&[]).and_then(|()| vm.stringify(value)))?;
        Ok(String::from_utf8_lossy(vm.heap.bytes(text)).into_owned())
    }

    #[inline]
    pub(crate) fn raw(&self, vm: &Vm) -> Result<Raw> {
        self.parts().or_else(|handle| handle.raw(vm))
    }

    /// A scalar, or else the handle.
    #[inline]
    pub(crate) fn parts(&self) -> Result<Raw, &Handle> {
        match self {
            Self::Null => Ok(Raw::NULL),
            Self::Bool(value) => Ok(Raw::bool(*value)),
            Self::Integer(value) => Ok(Raw::int(*value)),
            Self::Float(value) => Ok(Raw::float(*value)),
            Self::String(Str(handle))
            | Self::Table(Table(handle))
            | Self::Array(Array(handle))
            | Self::Function(Function(handle))
            | Self::Class(Class(handle))
            | Self::Instance(Instance(handle))
            | Self::UserData(UserData(handle))
            | Self::Generator(Generator(handle))
            | Self::Thread(Thread(handle))
            | Self::WeakRef(WeakRef(handle)) => Err(handle),
        }
    }
}

impl Value {
    /// What tells it from every other value, of this VM or another.
    fn identity(&self) -> (u64, Kind, u64) {
        let (vm, raw) = self.parts().map_or_else(|it| (it.vm, it.root.value), |raw| (0, raw));
        (vm, raw.kind(), raw.bits())
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Value {}

impl std::hash::Hash for Value {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.identity().2.hash(state);
    }
}

impl ValueRef<'_> {
    /// The value in a form that outlives the borrow of the VM.
    #[inline]
    pub fn to_value(self) -> Value {
        let handle = || Handle::new(self.vm, self.raw);
        match self.type_of() {
            Type::Null => Value::Null,
            Type::Bool => Value::Bool(self.raw.is_truthy()),
            Type::Integer => Value::Integer(self.raw.bits() as i64),
            Type::Float => Value::Float(f64::from_bits(self.raw.bits())),
            Type::String => Value::String(Str(handle())),
            Type::Table => Value::Table(Table(handle())),
            Type::Array => Value::Array(Array(handle())),
            Type::Function => Value::Function(Function(handle())),
            Type::Class => Value::Class(Class(handle())),
            Type::Instance => Value::Instance(Instance(handle())),
            Type::UserData => Value::UserData(UserData(handle())),
            Type::Generator => Value::Generator(Generator(handle())),
            Type::Thread => Value::Thread(Thread(handle())),
            Type::WeakRef => Value::WeakRef(WeakRef(handle())),
        }
    }
}

impl FromValue for Value {
    #[inline]
    fn from_value(value: ValueRef<'_>) -> Result<Self> {
        Ok(value.to_value())
    }
}

existing_value!(|it, vm| it.raw(vm), Value, &Value);

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<i64> for Value {
    fn from(value: i64) -> Self {
        Self::Integer(value)
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self::Float(value)
    }
}
