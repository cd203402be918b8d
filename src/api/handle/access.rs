//! Reading and writing under a key.
//!
//! Only the case of a table's own slot is inlined into the caller. It needs no check that the
//! object is alive, since a collected table has no slots. All else goes to the VM's operations.

use super::Handle;
use crate::api::convert::operands;
use crate::api::{AsKey, FromValueRef, IntoValue, Result, Unrooted, ValueRef};
use crate::heap::{Kind, Raw, Throw};
use crate::vm::{Vm, raw_set};

type Write = fn(&mut Vm, Raw, Raw, Raw) -> Result<(), Throw>;

impl Handle {
    #[inline(always)]
    fn table_in(&self, vm: &Vm) -> Option<Raw> {
        (self.vm == vm.id && self.root.value.is(Kind::Table)).then_some(self.root.value)
    }

    #[inline(always)]
    fn own_slot(&self, vm: &Vm, key: Raw) -> Option<Raw> {
        vm.heap.table_get(self.table_in(vm)?, key)
    }

    #[inline(always)]
    pub fn get<'vm, T: FromValueRef<'vm>>(
        &self,
        vm: &'vm mut Vm,
        key: impl IntoValue,
    ) -> Result<T> {
        let key = key.into_raw(vm)?.0;
        let found = self.own_slot(vm, key).map_or_else(|| self.look_up(vm, key, Vm::get), Ok)?;
        ValueRef::new(vm, found).read_under(key)
    }

    #[inline(always)]
    pub fn find<'vm, T: FromValueRef<'vm>>(
        &self,
        vm: &'vm mut Vm,
        key: impl IntoValue,
    ) -> Result<Option<T>> {
        let key = key.into_raw(vm)?.0;
        let found = match self.own_slot(vm, key) {
            None => self.look_up(vm, key, Vm::find)?,
            own => own,
        };
        found.map(|found| ValueRef::new(vm, found).read_under(key)).transpose()
    }

    #[inline(never)]
    fn look_up<T>(
        &self,
        vm: &mut Vm,
        key: Raw,
        how: impl FnOnce(&mut Vm, Raw, Raw) -> Result<T, Throw>,
    ) -> Result<T> {
        self.apply(vm, |vm, object| how(vm, object, key))
    }

    #[inline(always)]
    pub fn raw_get<'vm, T: FromValueRef<'vm>>(&self, vm: &'vm Vm, key: impl AsKey) -> Result<T> {
        let (key, value) = if let Some(Unrooted(key)) = key.find(vm)?
            && let Some(value) = self.own_slot(vm, key)
        {
            (key, value)
        } else {
            self.entry(vm, key)?
        };
        ValueRef::new(vm, value).read_under(key)
    }

    #[inline(never)]
    fn entry(&self, vm: &Vm, key: impl AsKey) -> Result<(Raw, Raw)> {
        self.view(vm)?.entry(&key).map(|(key, value)| (key.raw, value.raw))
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

    #[inline(always)]
    pub fn set(&self, vm: &mut Vm, key: impl IntoValue, value: impl IntoValue) -> Result<()> {
        let (key, value) = operands(vm, key, value)?;
        match self.table_in(vm).map(|table| vm.heap.table_replace(table, key, value)) {
            Some(Ok(true)) => Ok(()),
            _ => self.write(vm, key, value, Vm::set),
        }
    }

    #[inline(always)]
    pub fn new_slot(&self, vm: &mut Vm, key: impl IntoValue, value: impl IntoValue) -> Result<()> {
        let (key, value) = operands(vm, key, value)?;
        self.write(vm, key, value, Vm::new_slot)
    }

    #[inline(always)]
    pub fn raw_set(&self, vm: &mut Vm, key: impl IntoValue, value: impl IntoValue) -> Result<()> {
        let (key, value) = operands(vm, key, value)?;
        match self.table_in(vm).map(|table| vm.heap.table_insert(table, key, value)) {
            Some(Ok(())) => Ok(()),
            _ => self.write(vm, key, value, |vm, object, key, value| {
                vm.with_room(&[key, value], |vm| raw_set(&mut vm.heap, object, key, value))
            }),
        }
    }

    fn write(&self, vm: &mut Vm, key: Raw, value: Raw, how: Write) -> Result<()> {
        self.apply(vm, |vm, object| how(vm, object, key, value))
    }
}
