//! Copies data between serde types and script values, by the rules of `convert`.

mod build;
mod compound;
mod contents;
mod error;
mod read;
mod write;

use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::convert::{deref_to_field, value_from_raw};
use super::{FromValue, IntoValue, Result, Unrooted, ValueRef};
use crate::vm::Vm;
use build::Access;

/// The name under which the `toml` crate passes a date or a time, as a struct of one string.
const TOML_DATETIME: &str = "$__toml_private_Datetime";

/// Passes a serde type to or from a script, as an argument, a result or the value of a slot.
///
/// Scripts get a copy that they may change. [`Vm::expose`] gives them a frozen one.
///
/// *Needs the `serde` feature.*
///
/// | Rust | Script |
/// |---|---|
/// | `None`, `()`, a unit struct | `null`; a field that is `None` keeps its slot |
/// | bools and numbers | as for [`IntoValue`] and [`FromValue`]: nothing wraps or is coerced |
/// | strings, `char`, bytes, a TOML date or time | a string |
/// | a sequence, a tuple, a tuple struct | an array |
/// | a struct, a map with keys of any type | a table; an instance can be read as one too |
/// | a unit variant | its name |
/// | any other variant | `{ Name = contents }`, or what its `#[serde(tag)]` asks for |
/// | `Some(x)`, a newtype struct | `x`, so `Some(None)` reads back as `None` |
///
/// Reading is raw: no delegate is asked and no metamethod runs. A struct ignores the slots that it
/// has no field for, unless it has `#[serde(deny_unknown_fields)]`.
///
/// For `flatten`, `tag` and `untagged`, serde first copies the whole value and then converts the
/// copy by its own rules. There every slot must hold data, a float takes any number, the path
/// of an error ends at the copied value, and data may be 64 containers deep (one for each 16 KiB
/// of [`Depths::stack_bytes`](crate::Depths::stack_bytes)).
///
/// # Examples
///
/// ```
/// use quirrel::Serde;
///
/// #[derive(Debug, serde::Serialize, serde::Deserialize)]
/// struct Route {
///     path: String,
///     limit: u8,
/// }
///
/// let mut vm = quirrel::Vm::new();
/// vm.register("halve", |Serde(route): Serde<Route>| {
///     Serde(Route { limit: route.limit / 2, ..route })
/// })?;
/// let Serde(route): Serde<Route> = vm.eval(r#"halve({ path = "/", limit = 200 })"#)?;
/// assert_eq!(route.limit, 100);
///
/// let error = vm.eval::<Serde<Vec<Route>>>(r#"[{ path = "/", limit = 300 }]"#).unwrap_err();
/// assert_eq!(error.message(), "[0].limit: expected an integer in 0..=255, found 300");
/// # Ok::<(), quirrel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Serde<T>(pub T);

deref_to_field!(Serde<T> => T);

impl<T: Serialize> IntoValue for Serde<T> {
    value_from_raw!();

    fn into_raw(self, vm: &mut Vm) -> Result<Unrooted> {
        vm.serialize(&self.0, Access::Writable).map(Unrooted)
    }
}

impl<T: DeserializeOwned> FromValue for Serde<T> {
    #[inline]
    fn from_value(value: ValueRef<'_>) -> Result<Self> {
        value.deserialize().map(Self)
    }
}

impl Vm {
    /// Gives scripts a copy of `value` under `name`, frozen all the way down.
    ///
    /// No script can change it, replace it or remove it. Exposing a name again replaces the value
    /// for scripts that are already loaded; what one of them copied earlier stays as it was.
    /// [`Serde`] lists what each Rust type becomes. If memory is short, the VM collects and
    /// serializes `value` a second time.
    ///
    /// *Needs the `serde` feature.* [`expose_value`](Self::expose_value) does not.
    ///
    /// # Errors
    ///
    /// After any of these, scripts still see the old value.
    ///
    /// - [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) if an integer does not fit `i64`,
    ///   two keys of a map become the same key, `value` fails to serialize, or a script could not
    ///   spell `name`. [`Error::path`](crate::Error::path) says where.
    /// - [`ErrorKind::TooDeep`](crate::ErrorKind::TooDeep) or
    ///   [`ErrorKind::OutOfMemory`](crate::ErrorKind::OutOfMemory) if it is too deep or too large.
    ///
    /// # Examples
    ///
    /// ```
    /// #[derive(serde::Serialize)]
    /// struct Config {
    ///     ports: Vec<u16>,
    /// }
    ///
    /// let mut vm = quirrel::Vm::new();
    /// vm.expose("config", &Config { ports: vec![80, 443] })?;
    /// assert_eq!(vm.eval::<u16>("config.ports[1]")?, 443);
    /// assert!(vm.eval::<()>("config.ports.append(22)").is_err());
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    pub fn expose(&mut self, name: &str, value: &(impl Serialize + ?Sized)) -> Result<()> {
        self.define(name, |vm| vm.serialize(value, Access::Frozen))
    }
}

impl<'vm> ValueRef<'vm> {
    /// Reads the value as a serde type, which may borrow its strings from the VM.
    ///
    /// [`Serde`] lists what each Rust type is read from.
    ///
    /// *Needs the `serde` feature.*
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) or
    ///   [`ErrorKind::MissingKey`](crate::ErrorKind::MissingKey) if it is not a `T`.
    ///   [`Error::path`](crate::Error::path) says where.
    /// - [`ErrorKind::Cycle`](crate::ErrorKind::Cycle),
    ///   [`ErrorKind::TooDeep`](crate::ErrorKind::TooDeep) or
    ///   [`ErrorKind::OutOfMemory`](crate::ErrorKind::OutOfMemory) if the copy would be endless,
    ///   too deep or too large.
    ///
    /// # Examples
    ///
    /// ```
    /// #[derive(serde::Deserialize)]
    /// struct Refusal<'a> {
    ///     code: u16,
    ///     reason: &'a str,
    /// }
    ///
    /// let mut vm = quirrel::Vm::new();
    /// let error = vm.eval::<()>(r#"throw { code = 429, reason = "slow down" }"#).unwrap_err();
    /// let refusal: Refusal = error.thrown().unwrap().view(&vm)?.deserialize()?;
    /// assert_eq!((refusal.code, refusal.reason), (429, "slow down"));
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    #[inline]
    pub fn deserialize<T: Deserialize<'vm>>(self) -> Result<T> {
        read::Reader::new(self).read(PhantomData)
    }
}
