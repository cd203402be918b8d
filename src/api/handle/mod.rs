//! What every handle is made of, and the operations that several kinds of handle share.

mod access;
mod methods;
mod slots;

use std::fmt;

pub(super) use methods::{freezable, handle, raw_reads, scripted_access};
pub(super) use slots::slot_access;

use super::{ErrorKind, FromValueRef, IntoArgs, IntoValue, Result, Type, ValueRef};
use crate::heap::{Raw, Root, Throw};
use crate::vm::{Vm, missing};

/// Keeps a value alive for the host, and knows which VM it belongs to.
#[derive(Clone)]
pub(crate) struct Handle {
    pub root: Root,
    pub(super) vm: u64,
}

impl Handle {
    #[inline]
    pub fn new(vm: &Vm, value: Raw) -> Self {
        Self::as_given(vm, vm.heap.reference(value))
    }

    /// As [`Self::new`], for an object that cannot have been frozen in place.
    #[inline(always)]
    fn as_given(vm: &Vm, value: Raw) -> Self {
        Self { root: vm.heap.root(value), vm: vm.id }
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
        Ok(Handle::as_given(self, made))
    }
}
