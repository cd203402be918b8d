//! Conversions between Rust values and script values. None of them loses anything silently.

mod arguments;
mod build;
mod containers;
mod descent;
mod scalars;
mod standard;
mod strings;

pub use arguments::{IntoArgs, Rest};
#[cfg(feature = "serde")]
pub(crate) use containers::wrong_length;
pub(crate) use descent::ELEMENT_BYTES;

use super::{Result, Value, ValueRef};
use crate::heap::Raw;
use crate::vm::Vm;

/// A value that nothing keeps alive. It is public only because hidden methods name it.
#[derive(Clone, Copy, Debug)]
pub struct Unrooted(pub(crate) Raw);

/// A Rust value that can be given to a script.
///
/// | Rust | Script |
/// |---|---|
/// | `()`, `None` | `null` |
/// | `bool`, the integer types, `f32`, `f64` | a bool, an integer (it must fit `i64`), a float |
/// | `&str`, `String`, `char`, `&[u8]`, `Box<[u8]>`, a path | a string |
/// | `Ordering` | -1, 0 or 1 |
/// | `Vec`, arrays, sets and tuples | a new array |
/// | `HashMap`, `BTreeMap` | a new table |
/// | a reference to a scalar, an `Option` or a collection | the same, from a clone |
/// | any other slice of numbers, bools, strings or [`Value`]s | a new array |
/// | a handle or a [`Value`], or a reference to one | the same object |
/// | a [`HostType`](crate::HostType) | a new userdata |
/// | `Serde<T>` | what `T` serializes to |
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be given to a script",
    note = "wrap a `serde::Serialize` type in `quirrel::Serde`, or implement `HostType` or `IntoValue`",
    note = "pass a borrowed array as a slice, `&array[..]`: one of bytes is a string, and any other an array"
)]
pub trait IntoValue: Sized {
    /// Whether converting may make an object, and so may collect.
    #[doc(hidden)]
    const ALLOCATES: bool = true;

    /// Makes the script value.
    ///
    /// # Errors
    ///
    /// If the value does not fit, belongs to another VM, or exceeds the memory limit.
    fn into_value(self, vm: &mut Vm) -> Result<Value>;

    /// As `into_value`, without making a handle.
    #[doc(hidden)]
    #[inline]
    fn into_raw(self, vm: &mut Vm) -> Result<Unrooted> {
        self.into_value(vm)?.raw(vm).map(Unrooted)
    }
}

/// A Rust type that can be read from a script value.
///
/// It covers the owned types that [`IntoValue`] lists, except `Ordering`; a host type must be
/// `Clone`. Nothing is coerced: only a bool is a `bool`, a float is no integer, and an integer is a
/// float only if that holds it exactly. `()` accepts anything, and `f32` rounds.
///
/// # Examples
///
/// ```
/// use quirrel::{Error, FromValue, ValueRef};
///
/// struct Port(u16);
///
/// impl FromValue for Port {
///     fn from_value(value: ValueRef<'_>) -> quirrel::Result<Self> {
///         let port = value.to().ok().filter(|&port| port >= 1024);
///         port.map(Port).ok_or_else(|| Error::expected("an unprivileged port", value))
///     }
/// }
///
/// let error = quirrel::Vm::new().eval::<Vec<Port>>("[8080, 80]").err().unwrap();
/// assert_eq!(error.message(), "[1]: expected an unprivileged port, found 80");
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read from a script value",
    note = "wrap a `serde::Deserialize` type in `quirrel::Serde`, or implement `FromValue`",
    note = "a `HostType` must be `Clone` to be read by value; a host function can take a reference to it"
)]
pub trait FromValue: Sized {
    /// Whether a script may leave out a final argument of this type.
    #[doc(hidden)]
    const IS_OPTIONAL: bool = false;

    /// Reads the value.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) if it is not a `Self`.
    fn from_value(value: ValueRef<'_>) -> Result<Self>;
}

/// A [`FromValue`] type, or one that borrows from the VM: `&str`, `&[u8]`, an `Option` of
/// either, or [`ValueRef`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read from a script value",
    note = "wrap a `serde::Deserialize` type in `quirrel::Serde`, or implement `FromValue`",
    note = "a `HostType` must be `Clone` to be read by value; a host function can take a reference to it"
)]
pub trait FromValueRef<'vm>: Sized {
    #[doc(hidden)]
    fn from_value_ref(value: ValueRef<'vm>) -> Result<Self>;
}

impl<'vm, T: FromValue> FromValueRef<'vm> for T {
    #[inline(always)]
    fn from_value_ref(value: ValueRef<'vm>) -> Result<Self> {
        T::from_value(value)
    }
}

impl<'vm> FromValueRef<'vm> for ValueRef<'vm> {
    #[inline(always)]
    fn from_value_ref(value: ValueRef<'vm>) -> Result<Self> {
        Ok(value)
    }
}

/// A key that can be looked up without changing the VM: a scalar, a string, a handle or a [`Value`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be looked up as a key",
    note = "a key is a number, a bool, `&str`, `&[u8]`, a handle or a `Value`"
)]
pub trait AsKey {
    /// The key, or `None` if it is a string that the VM does not have.
    #[doc(hidden)]
    fn find(&self, vm: &Vm) -> Result<Option<Unrooted>>;

    /// The bytes of a key that `find` did not find.
    #[doc(hidden)]
    fn name(&self) -> &[u8] {
        &[]
    }
}

/// Converts two values, keeping the first alive while the second is made.
#[inline(always)]
pub(crate) fn operands<V: IntoValue>(
    vm: &mut Vm,
    key: impl IntoValue,
    value: V,
) -> Result<(Raw, Raw)> {
    let key = key.into_raw(vm)?.0;
    vm.scoped(|vm| {
        if V::ALLOCATES {
            vm.push(key);
        }
        Ok((key, value.into_raw(vm)?.0))
    })
}

/// Writes `into_value` for a type that has its own `into_raw`.
macro_rules! value_from_raw {
    () => {
        fn into_value(self, vm: &mut $crate::Vm) -> $crate::Result<$crate::Value> {
            let raw = self.into_raw(vm)?.0;
            Ok($crate::ValueRef::new(vm, raw).to_value())
        }
    };
}
pub(crate) use value_from_raw;

/// Implements [`IntoValue`] and [`AsKey`] for types that need nothing made in the VM.
macro_rules! existing_value {
    (|$it:ident, $vm:ident| $raw:expr, $($type:ty),+) => {$(
        impl $crate::IntoValue for $type {
            const ALLOCATES: bool = false;

            $crate::api::convert::value_from_raw!();

            #[inline(always)]
            fn into_raw(self, $vm: &mut $crate::Vm) -> $crate::Result<$crate::api::Unrooted> {
                let $it = &self;
                $raw.map($crate::api::Unrooted)
            }
        }

        impl $crate::api::AsKey for $type {
            #[inline(always)]
            fn find(&self, $vm: &$crate::Vm) -> $crate::Result<Option<$crate::api::Unrooted>> {
                let $it = self;
                $raw.map(|raw| Some($crate::api::Unrooted(raw)))
            }
        }
    )+};
}
pub(crate) use existing_value;

/// Lets a wrapper of one field be used as what it wraps.
macro_rules! deref_to_field {
    ($wrapper:ty => $target:ty) => {
        impl<T> std::ops::Deref for $wrapper {
            type Target = $target;

            fn deref(&self) -> &$target {
                &self.0
            }
        }

        impl<T> std::ops::DerefMut for $wrapper {
            fn deref_mut(&mut self) -> &mut $target {
                &mut self.0
            }
        }
    };
}
pub(crate) use deref_to_field;
