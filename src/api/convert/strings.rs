//! Strings. A script's are bytes, so reading one as `str` checks that it is UTF-8.

use std::borrow::Cow;
use std::sync::Arc;

use super::{AsKey, FromValue, FromValueRef, IntoValue, Unrooted, value_from_raw};
use crate::api::{Error, Result, ValueRef};
use crate::heap::Raw;
use crate::vm::Vm;

impl Vm {
    /// Interns a string of the host's. Only a new one needs room, and may collect.
    #[inline(always)]
    pub(crate) fn host_string(&mut self, bytes: &[u8]) -> Result<Raw> {
        self.heap.find_string(bytes).map_or_else(|| self.new_host_string(bytes), Ok)
    }

    fn new_host_string(&mut self, bytes: &[u8]) -> Result<Raw> {
        self.enter(|vm| vm.make_room(bytes.len()).map(|()| vm.heap.intern(bytes)))
    }
}

macro_rules! strings {
    (|$it:ident| $bytes:expr, $($type:ty),+) => {$(
        impl IntoValue for $type {
            value_from_raw!();

            #[inline(always)]
            fn into_raw(self, vm: &mut Vm) -> Result<Unrooted> {
                vm.host_string(self.name()).map(Unrooted)
            }
        }

        impl AsKey for $type {
            #[inline(always)]
            fn find(&self, vm: &Vm) -> Result<Option<Unrooted>> {
                Ok(vm.heap.find_string(self.name()).map(Unrooted))
            }

            #[inline(always)]
            fn name(&self) -> &[u8] {
                let $it = self;
                $bytes
            }
        }
    )+};
}
strings!(|it| it.as_bytes(), &str, &&str, String, &String, Box<str>, Arc<str>, Cow<'_, str>);
strings!(|it| it, &[u8], Box<[u8]>);

impl IntoValue for char {
    fn into_value(self, vm: &mut Vm) -> Result<crate::Value> {
        (&*self.encode_utf8(&mut [0; 4])).into_value(vm)
    }
}

impl<'vm> FromValueRef<'vm> for &'vm [u8] {
    #[inline(always)]
    fn from_value_ref(value: ValueRef<'vm>) -> Result<Self> {
        value.vm.heap.string(value.raw).ok_or_else(|| Error::expected("a string", value))
    }
}

impl<'vm> FromValueRef<'vm> for &'vm str {
    #[inline(always)]
    fn from_value_ref(value: ValueRef<'vm>) -> Result<Self> {
        let bytes: &[u8] = value.to()?;
        // Checking text takes far less time than copying it.
        value.vm.descent.count(bytes.len() / 4);
        str::from_utf8(bytes).map_err(|_| Error::expected("a UTF-8 string", value))
    }
}

macro_rules! read_from {
    ($($borrowed:ty => $($owned:ty),+;)+) => {$(
        impl<'vm> FromValueRef<'vm> for Option<&'vm $borrowed> {
            #[inline]
            fn from_value_ref(value: ValueRef<'vm>) -> Result<Self> {
                if value.is_null() { Ok(None) } else { value.to().map(Some) }
            }
        }

        $(impl FromValue for $owned {
            #[inline]
            fn from_value(value: ValueRef<'_>) -> Result<Self> {
                let string: &$borrowed = value.to()?;
                value.vm.descent.charge(string.len())?;
                Ok(string.into())
            }
        })+
    )+};
}
read_from! {
    str => String, Box<str>, Arc<str>;
    [u8] => Box<[u8]>;
}

impl FromValue for char {
    fn from_value(value: ValueRef<'_>) -> Result<Self> {
        let only = value.to::<&str>().ok().and_then(|text| text.parse().ok());
        only.ok_or_else(|| Error::expected("a string of one character", value))
    }
}
