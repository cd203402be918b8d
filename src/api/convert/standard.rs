//! Types of the standard library that bindings often pass on as they are.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use super::{FromValue, IntoValue, Unrooted, value_from_raw};
use crate::api::{Error, Result, ValueRef};
use crate::heap::Raw;
use crate::vm::Vm;

/// -1, 0 or 1, as `_cmp` and a sort's comparison return.
impl IntoValue for Ordering {
    const ALLOCATES: bool = false;

    value_from_raw!();

    fn into_raw(self, _: &mut Vm) -> Result<Unrooted> {
        Ok(Unrooted(Raw::int(self as i64)))
    }
}

impl IntoValue for &Path {
    value_from_raw!();

    fn into_raw(self, vm: &mut Vm) -> Result<Unrooted> {
        let not_text = || Error::wrong_type(format!("the path {self:?} is not UTF-8"));
        self.to_str().ok_or_else(not_text)?.into_raw(vm)
    }
}

impl IntoValue for PathBuf {
    value_from_raw!();

    fn into_raw(self, vm: &mut Vm) -> Result<Unrooted> {
        self.as_path().into_raw(vm)
    }
}

impl FromValue for PathBuf {
    fn from_value(value: ValueRef<'_>) -> Result<Self> {
        String::from_value(value).map(Self::from)
    }
}
