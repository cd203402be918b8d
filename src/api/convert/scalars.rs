//! Null, bools, numbers and options.

use std::fmt::Display;

use super::{FromValue, IntoValue, Unrooted, existing_value, value_from_raw};
use crate::api::{Error, Result, ValueRef};
use crate::heap::Raw;
use crate::vm::Vm;

existing_value!(|_it, _vm| Ok(Raw::NULL), ());

/// A loop over a borrowed collection gives references, so those convert too.
macro_rules! scalar {
    (|$it:ident| $raw:expr, $type:ty) => {
        existing_value!(
            |it, _vm| {
                let $it = *it;
                $raw
            },
            $type
        );
        existing_value!(
            |it, _vm| {
                let $it = **it;
                $raw
            },
            &$type
        );
    };
}
scalar!(|it| Ok(Raw::bool(it)), bool);
scalar!(|it| Ok(Raw::float(it.into())), f32);
scalar!(|it| Ok(Raw::float(it)), f64);

impl FromValue for () {
    #[inline(always)]
    fn from_value(_: ValueRef<'_>) -> Result<Self> {
        Ok(())
    }
}

impl FromValue for bool {
    #[inline(always)]
    fn from_value(value: ValueRef<'_>) -> Result<Self> {
        value.raw.as_bool().ok_or_else(|| not_a_bool(value.vm, value.raw))
    }
}

/// Names the type of a number, since whoever returned `0` meant it as a bool.
#[cold]
fn not_a_bool(vm: &Vm, found: Raw) -> Error {
    let found = ValueRef::new(vm, found);
    match found.raw.to_float() {
        Some(_) => {
            Error::wrong_type(format!("expected a bool, found the {} {found}", found.type_of()))
        }
        None => Error::expected("a bool", found),
    }
}

impl FromValue for f64 {
    #[inline(always)]
    fn from_value(value: ValueRef<'_>) -> Result<Self> {
        match value.raw.as_int() {
            Some(int) if int as f64 as i128 == int.into() => Ok(int as f64),
            Some(_) => Err(Error::expected("a number that a float holds exactly", value)),
            None => value.raw.as_float().ok_or_else(|| Error::expected("a number", value)),
        }
    }
}

impl FromValue for f32 {
    #[inline]
    fn from_value(value: ValueRef<'_>) -> Result<Self> {
        let wide = value.raw.to_float().ok_or_else(|| Error::expected("a number", value))?;
        if wide.is_finite() && (wide as f32).is_infinite() {
            return Err(Error::expected("a number in the range of `f32`", value));
        }
        Ok(wide as f32)
    }
}

macro_rules! integers {
    ($($type:ty),+) => {$(
        scalar!(|it| i64::try_from(it).map(Raw::int).map_err(|_| too_wide(it)), $type);

        impl FromValue for $type {
            #[inline(always)]
            fn from_value(value: ValueRef<'_>) -> Result<Self> {
                let fitting = value.raw.as_int().and_then(|int| int.try_into().ok());
                let range = const { &(Self::MIN as i128, Self::MAX as u128) };
                fitting.ok_or_else(|| not_in_range(value.vm, value.raw, range))
            }
        }
    )+};
}
integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

#[cold]
fn too_wide(number: impl Display) -> Error {
    Error::wrong_type(format!("{number} does not fit a script's 64-bit signed integer"))
}

#[cold]
fn not_in_range(vm: &Vm, found: Raw, &(least, most): &(i128, u128)) -> Error {
    let found = ValueRef::new(vm, found);
    match (least, most >= i64::MAX as u128) {
        (0, true) => Error::expected("an integer that is not negative", found),
        (_, true) => Error::expected("an integer", found),
        _ => Error::expected(format_args!("an integer in {least}..={most}"), found),
    }
}

impl<T: IntoValue> IntoValue for Option<T> {
    const ALLOCATES: bool = T::ALLOCATES;

    value_from_raw!();

    #[inline(always)]
    fn into_raw(self, vm: &mut Vm) -> Result<Unrooted> {
        self.map_or(Ok(Unrooted(Raw::NULL)), |value| value.into_raw(vm))
    }
}

impl<T: IntoValue + Clone> IntoValue for &Option<T> {
    const ALLOCATES: bool = T::ALLOCATES;

    value_from_raw!();

    fn into_raw(self, vm: &mut Vm) -> Result<Unrooted> {
        self.clone().into_raw(vm)
    }
}

impl<T: FromValue> FromValue for Option<T> {
    const IS_OPTIONAL: bool = true;

    #[inline(always)]
    fn from_value(value: ValueRef<'_>) -> Result<Self> {
        if value.is_null() { Ok(None) } else { T::from_value(value).map(Some) }
    }
}
