//! What every handle is made of, and the operations that several kinds of handle share.

use std::fmt;

use super::convert::operands;
use super::{AsKey, ErrorKind, FromValueRef, IntoArgs, IntoValue, Result, Type, ValueRef};
use crate::heap::{Raw, Root, Throw};
use crate::vm::{Vm, missing, raw_set};

/// Keeps a value alive for the host, and knows which VM it belongs to.
#[derive(Clone)]
pub(crate) struct Handle {
    pub root: Root,
    pub(super) vm: u64,
}

impl Handle {
    #[inline]
    pub fn new(vm: &Vm, value: Raw) -> Self {
        Self { root: vm.heap.root(vm.heap.reference(value)), vm: vm.id }
    }

    /// The value, if this handle belongs to `vm`.
    #[inline(always)]
    pub fn raw(&self, vm: &Vm) -> Result<Raw> {
        if self.vm == vm.id && vm.heap.is_live(self.root.value) {
            Ok(self.root.value)
        } else {
            Err(self.misuse(vm))
        }
    }

    #[cold]
    fn misuse(&self, vm: &Vm) -> super::Error {
        let found = Type::of(self.root.value.kind());
        if self.vm == vm.id { ErrorKind::Collected { found } } else { ErrorKind::WrongVm { found } }
            .into()
    }

    #[inline(always)]
    pub fn view<'vm>(&self, vm: &'vm Vm) -> Result<ValueRef<'vm>> {
        Ok(ValueRef::new(vm, self.raw(vm)?))
    }

    #[inline]
    pub fn frozen(&self) -> Self {
        let mut frozen = self.clone();
        frozen.root.value = frozen.root.value.frozen();
        frozen
    }

    /// Runs one of the VM's operations on the value.
    #[inline(always)]
    pub fn apply<T>(
        &self,
        vm: &mut Vm,
        operation: impl FnOnce(&mut Vm, Raw) -> Result<T, Throw>,
    ) -> Result<T> {
        let value = self.raw(vm)?;
        vm.enter(|vm| operation(vm, value))
    }

    /// As [`Self::apply`], with an operand that the host supplies.
    #[inline(always)]
    pub fn apply_with<T>(
        &self,
        vm: &mut Vm,
        operand: impl IntoValue,
        operation: impl FnOnce(&mut Vm, Raw, Raw) -> Result<T, Throw>,
    ) -> Result<T> {
        let operand = operand.into_raw(vm)?.0;
        self.apply(vm, |vm, value| operation(vm, value, operand))
    }

    #[inline(always)]
    pub fn get<'vm, T: FromValueRef<'vm>>(
        &self,
        vm: &'vm mut Vm,
        key: impl IntoValue,
    ) -> Result<T> {
        let (key, found) = self.apply_with(vm, key, |vm, it, key| Ok((key, vm.get(it, key)?)))?;
        ValueRef::new(vm, found).read_under(key)
    }

    #[inline(always)]
    pub fn find<'vm, T: FromValueRef<'vm>>(
        &self,
        vm: &'vm mut Vm,
        key: impl IntoValue,
    ) -> Result<Option<T>> {
        let (key, found) = self.apply_with(vm, key, |vm, it, key| Ok((key, vm.find(it, key)?)))?;
        found.map(|found| ValueRef::new(vm, found).read_under(key)).transpose()
    }

    #[inline(always)]
    pub fn raw_get<'vm, T: FromValueRef<'vm>>(&self, vm: &'vm Vm, key: impl AsKey) -> Result<T> {
        let container = self.view(vm)?;
        let (key, value) = container.entry(&key)?;
        value.read_under(key.raw)
    }

    #[inline(always)]
    pub fn raw_find<'vm, T: FromValueRef<'vm>>(
        &self,
        vm: &'vm Vm,
        key: impl AsKey,
    ) -> Result<Option<T>> {
        let found = self.view(vm)?.find_entry(&key)?;
        found.map(|(key, value)| value.read_under(key.raw)).transpose()
    }

    /// Stores a value by one of the VM's writing operations.
    #[inline(always)]
    pub fn write(
        &self,
        vm: &mut Vm,
        (key, value): (impl IntoValue, impl IntoValue),
        how: impl FnOnce(&mut Vm, Raw, Raw, Raw) -> Result<(), Throw>,
    ) -> Result<()> {
        let (key, value) = operands(vm, key, value)?;
        self.apply(vm, |vm, object| how(vm, object, key, value))
    }

    #[inline(always)]
    pub fn raw_set(&self, vm: &mut Vm, key: impl IntoValue, value: impl IntoValue) -> Result<()> {
        self.write(vm, (key, value), |vm, object, key, value| {
            vm.with_room(&[key, value], |vm| raw_set(&mut vm.heap, object, key, value))
        })
    }

    pub fn call_method<'vm, T: FromValueRef<'vm>>(
        &self,
        vm: &'vm mut Vm,
        name: &str,
        arguments: impl IntoArgs,
    ) -> Result<T> {
        let method = self.apply_with(vm, name, |vm, object, name| {
            vm.push(name);
            vm.find_member(object, name)?.ok_or_else(|| missing(&vm.heap, object, name))
        })?;
        vm.call_for_host(method, self.raw(vm)?, arguments)
    }

    pub fn set_delegate(&self, vm: &mut Vm, delegate: Option<&super::Table>) -> Result<()> {
        self.apply_with(vm, delegate, |vm, object, delegate| vm.heap.set_delegate(object, delegate))
    }

    pub fn delegate(&self, vm: &Vm) -> Result<Option<super::Table>> {
        ValueRef::new(vm, vm.heap.delegate(self.raw(vm)?)).to()
    }

    pub fn shallow_clone(&self, vm: &mut Vm) -> Result<Self> {
        let copy = self.apply(vm, |vm, value| {
            vm.make_room(0)?;
            vm.shallow_clone(value)
        })?;
        Ok(Self::new(vm, copy))
    }

    pub fn debug(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.root.value;
        let frozen =
            if value.has_frozen_bit() && value.kind().is_freezable() { ", frozen" } else { "" };
        write!(f, "{name}(#{}{frozen})", value.id())
    }
}

impl PartialEq for Handle {
    fn eq(&self, other: &Self) -> bool {
        self.vm == other.vm && self.root.value.is_identical(other.root.value)
    }
}

impl Eq for Handle {}

impl std::hash::Hash for Handle {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.vm, self.root.value.bits()).hash(state);
    }
}

impl Vm {
    /// Readies the VM for the host to make an object of about `bytes`. It may collect.
    #[inline(always)]
    pub(crate) fn make_room(&mut self, bytes: usize) -> Result<(), Throw> {
        self.safe_point(&[])?;
        self.with_room(&[], |vm| vm.heap.meter.check_room(bytes))
    }

    /// Makes an object for the host, and a handle to it.
    #[inline(always)]
    pub(crate) fn create(
        &mut self,
        make: impl FnMut(&mut Self) -> Result<Raw, Throw>,
    ) -> Result<Handle> {
        let made = self.enter(|vm| {
            vm.safe_point(&[])?;
            vm.with_room(&[], make)
        })?;
        Ok(Handle::new(self, made))
    }
}

/// Declares a handle, with its conversions and the methods that every handle has.
macro_rules! handle {
    ($(#[$attribute:meta])* $name:ident($variant:ident), $expected:literal) => {
        $(#[$attribute])*
        #[derive(Clone, PartialEq, Eq, Hash)]
        pub struct $name(pub(crate) $crate::api::Handle);

        impl $name {
            /// Borrows the value, to print it or to read inside it without making handles.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
            /// Every other method that takes a VM checks that too.
            #[inline]
            pub fn view<'vm>(&self, vm: &'vm $crate::Vm) -> $crate::Result<$crate::ValueRef<'vm>> {
                self.0.view(vm)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.debug(stringify!($name), f)
            }
        }

        impl From<$name> for $crate::Value {
            fn from(handle: $name) -> Self {
                Self::$variant(handle)
            }
        }

        impl $crate::FromValue for $name {
            #[inline]
            fn from_value(value: $crate::ValueRef<'_>) -> $crate::Result<Self> {
                if value.type_of() == $crate::Type::$variant {
                    Ok(Self($crate::api::Handle::new(value.vm, value.raw)))
                } else {
                    Err($crate::Error::expected($expected, value))
                }
            }
        }

        $crate::api::convert::existing_value!(|it, vm| it.0.raw(vm), $name, &$name);
    };
}
pub(super) use handle;

/// Gives a handle the methods that freeze its object and convert it.
macro_rules! freezable {
    ($name:ident) => {
        impl $name {
            /// Gives a frozen reference to the same object.
            ///
            /// Writes through it are refused, and whatever is read through it is frozen too.
            /// Other references can still write, and this one sees their changes.
            #[doc(alias = "sq_freeze")]
            #[inline]
            #[must_use = "this handle stays writable; `freeze_in_place` freezes the object itself"]
            pub fn freeze(&self) -> Self {
                Self(self.0.frozen())
            }

            /// Freezes the object itself: every reference to it, old or new, acts as a frozen one.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
            #[doc(alias = "sq_freeze_inplace")]
            pub fn freeze_in_place(&self, vm: &mut $crate::Vm) -> $crate::Result<()> {
                self.0.raw(vm).map(|object| vm.heap.freeze_in_place(object))
            }

            /// Freezes in place the object and all the data that it leads to, delegates included.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
            pub fn deep_freeze(&self, vm: &mut $crate::Vm) -> $crate::Result<()> {
                self.0.raw(vm).map(|object| vm.heap.deep_freeze(object))
            }

            /// Whether this reference, or the object itself, is frozen.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
            #[inline]
            pub fn is_frozen(&self, vm: &$crate::Vm) -> $crate::Result<bool> {
                Ok(self.view(vm)?.is_frozen())
            }
        }
    };
}
pub(super) use freezable;

/// Gives a handle `get`, `set` and `call_method`, which follow the language's rules.
macro_rules! scripted_access {
    ($name:ident) => {
        impl $name {
            /// Reads as a script's `object[key]` does: own slots, then delegates, then `_get`.
            ///
            /// # Errors
            ///
            /// - [`ErrorKind::MissingKey`](crate::ErrorKind::MissingKey) if nothing has the key.
            /// - [`ErrorKind::Metamethod`](crate::ErrorKind::Metamethod) if a `_get` fails.
            /// - [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) if the value is not a `T`.
            #[doc(alias = "sq_get")]
            #[inline]
            pub fn get<'vm, T: $crate::FromValueRef<'vm>>(
                &self,
                vm: &'vm mut $crate::Vm,
                key: impl $crate::IntoValue,
            ) -> $crate::Result<T> {
                self.0.get(vm, key)
            }

            /// As [`get`](Self::get), with `None` for a key that nothing has.
            ///
            /// # Errors
            ///
            /// The others of [`get`](Self::get).
            #[inline]
            pub fn find<'vm, T: $crate::FromValueRef<'vm>>(
                &self,
                vm: &'vm mut $crate::Vm,
                key: impl $crate::IntoValue,
            ) -> $crate::Result<Option<T>> {
                self.0.find(vm, key)
            }

            /// Writes as a script's `object[key] = value` does: to a slot that exists, here or in
            /// a table's delegate, or else through `_set`.
            ///
            /// # Errors
            ///
            /// - [`ErrorKind::Frozen`](crate::ErrorKind::Frozen) if the object is frozen.
            /// - [`ErrorKind::MissingKey`](crate::ErrorKind::MissingKey) if nothing has the key.
            /// - [`ErrorKind::Metamethod`](crate::ErrorKind::Metamethod) if a `_set` fails.
            #[doc(alias = "sq_set")]
            #[inline]
            pub fn set(
                &self,
                vm: &mut $crate::Vm,
                key: impl $crate::IntoValue,
                value: impl $crate::IntoValue,
            ) -> $crate::Result<()> {
                self.0.write(vm, (key, value), $crate::Vm::set)
            }
        }
    };
    ($name:ident, methods) => {
        $crate::api::handle::scripted_access!($name);

        impl $name {
            /// Calls `object.name(arguments)`, with the object as `this`.
            ///
            /// # Errors
            ///
            /// Those of [`get`](Self::get) and of [`Function::call`](crate::Function::call).
            pub fn call_method<'vm, T: $crate::FromValueRef<'vm>>(
                &self,
                vm: &'vm mut $crate::Vm,
                name: &str,
                arguments: impl $crate::IntoArgs,
            ) -> $crate::Result<T> {
                self.0.call_method(vm, name, arguments)
            }

            /// Starts a loop that may call scripts or change the object between its steps.
            #[doc(alias = "sq_next")]
            pub fn cursor(&self) -> $crate::Cursor {
                $crate::Cursor::new(self.0.clone())
            }
        }
    };
}
pub(super) use scripted_access;

/// Gives a handle the reads that run no script.
macro_rules! raw_reads {
    ($name:ident) => {
        impl $name {
            /// Reads an own slot. No delegate is asked and no metamethod runs.
            ///
            /// # Errors
            ///
            /// - [`ErrorKind::MissingKey`](crate::ErrorKind::MissingKey) if there is no such slot.
            /// - [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) if the value is not a `T`.
            #[doc(alias = "sq_rawget")]
            #[inline]
            pub fn raw_get<'vm, T: $crate::FromValueRef<'vm>>(
                &self,
                vm: &'vm Vm,
                key: impl $crate::AsKey,
            ) -> Result<T> {
                self.0.raw_get(vm, key)
            }

            /// As [`raw_get`](Self::raw_get), with `None` if there is no such slot.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) if the value is not a `T`.
            #[inline]
            pub fn raw_find<'vm, T: $crate::FromValueRef<'vm>>(
                &self,
                vm: &'vm Vm,
                key: impl $crate::AsKey,
            ) -> Result<Option<T>> {
                self.0.raw_find(vm, key)
            }

            /// Whether there is an own slot under `key`.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if a handle belongs to another VM.
            #[inline]
            pub fn contains_key(&self, vm: &Vm, key: impl $crate::AsKey) -> Result<bool> {
                Ok(self.0.view(vm)?.find(key)?.is_some())
            }
        }
    };
}
pub(super) use raw_reads;
