//! Creating, removing and listing the slots of a table or of the registry.

use super::Handle;
use crate::api::display::key_text;
use crate::api::{AsKey, ErrorKind, FromValue, IntoValue, Result, Type, ValueRef};
use crate::heap::{Metamethod, Raw};
use crate::vm::Vm;

/// Gives a handle the methods that a table shares with the registry.
macro_rules! slot_access {
    ($name:ident) => {
        $crate::api::handle::raw_reads!($name);

        impl $name {
            /// Stores as a script's `table[key] <- value` does. A new key goes to the delegate's
            /// `_newslot`, if it has one.
            ///
            /// # Errors
            ///
            /// - [`ErrorKind::Frozen`](crate::ErrorKind::Frozen) if the table is frozen.
            /// - [`ErrorKind::Metamethod`](crate::ErrorKind::Metamethod) if `_newslot` fails.
            #[doc(alias = "sq_newslot")]
            #[inline]
            pub fn new_slot(
                &self,
                vm: &mut Vm,
                key: impl IntoValue,
                value: impl IntoValue,
            ) -> Result<()> {
                self.0.new_slot(vm, key, value)
            }

            /// Removes a slot and gives its value, or gives what the delegate's `_delslot` returns.
            ///
            /// # Errors
            ///
            /// - [`ErrorKind::Frozen`](crate::ErrorKind::Frozen) if the table is frozen.
            /// - [`ErrorKind::MissingKey`](crate::ErrorKind::MissingKey) if there is no such slot.
            /// - [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) if the value is not a `T`.
            ///   The slot then stays.
            /// - [`ErrorKind::Metamethod`](crate::ErrorKind::Metamethod) if `_delslot` fails.
            #[doc(alias = "sq_deleteslot")]
            pub fn delete_slot<T: $crate::FromValue>(
                &self,
                vm: &mut Vm,
                key: impl IntoValue,
            ) -> Result<T> {
                self.0.delete_slot(vm, key)
            }

            /// Stores `value` under `key`, creating the slot if needed. No metamethod runs.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::Frozen`](crate::ErrorKind::Frozen) if the table is frozen.
            #[doc(alias = "sq_rawset")]
            #[inline]
            pub fn raw_set(
                &self,
                vm: &mut Vm,
                key: impl IntoValue,
                value: impl IntoValue,
            ) -> Result<()> {
                self.0.raw_set(vm, key, value)
            }

            /// Removes an own slot and gives its value, if there is one. No metamethod runs.
            ///
            /// # Errors
            ///
            /// - [`ErrorKind::Frozen`](crate::ErrorKind::Frozen) if the table is frozen.
            /// - [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) if the value is not a `T`.
            ///   The slot then stays.
            #[doc(alias = "sq_rawdeleteslot")]
            pub fn raw_delete<T: $crate::FromValue>(
                &self,
                vm: &mut Vm,
                key: impl $crate::api::AsKey,
            ) -> Result<Option<T>> {
                self.0.raw_delete(vm, key)
            }

            /// The number of own slots.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
            #[doc(alias = "sq_getsize")]
            #[inline]
            pub fn len(&self, vm: &Vm) -> Result<usize> {
                self.0.view(vm)?.len()
            }

            /// Whether there are no own slots.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
            #[inline]
            pub fn is_empty(&self, vm: &Vm) -> Result<bool> {
                Ok(self.len(vm)? == 0)
            }

            /// Removes every own slot. The delegate stays, and no metamethod runs.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::Frozen`](crate::ErrorKind::Frozen) if the table is frozen.
            #[doc(alias = "sq_clear")]
            pub fn clear(&self, vm: &mut Vm) -> Result<()> {
                self.0.apply(vm, |vm, table| vm.heap.table_clear(table))
            }

            /// The own keys and values, in the order that `foreach` gives.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
            #[doc(alias = "sq_next")]
            #[inline]
            pub fn iter<'vm>(
                &self,
                vm: &'vm Vm,
            ) -> Result<impl Iterator<Item = (ValueRef<'vm>, ValueRef<'vm>)> + use<'vm>> {
                self.0.view(vm)?.pairs()
            }
        }
    };
}
pub(in crate::api) use slot_access;

impl Handle {
    pub fn delete_slot<T: FromValue>(&self, vm: &mut Vm, key: impl IntoValue) -> Result<T> {
        let key = key.into_raw(vm)?.0;
        let is_intercepted = vm.heap.metamethod(self.raw(vm)?, Metamethod::DeleteSlot).is_some();
        if !is_intercepted && let Some(removed) = self.remove(vm, key)? {
            return Ok(removed);
        }
        let result = self.apply(vm, |vm, table| vm.delete_slot(table, key))?;
        ValueRef::new(vm, result).to()
    }

    pub fn raw_delete<T: FromValue>(&self, vm: &mut Vm, key: impl AsKey) -> Result<Option<T>> {
        match key.find(vm)? {
            Some(key) => self.remove(vm, key.0),
            None if self.view(vm)?.is_frozen() => {
                let key = Some(key_text(key.name()));
                Err(ErrorKind::Frozen { target: Type::Table, key }.into())
            }
            None => Ok(None),
        }
    }

    /// Converts the value before it removes the slot, so that a failure loses nothing.
    fn remove<T: FromValue>(&self, vm: &mut Vm, key: Raw) -> Result<Option<T>> {
        self.apply(vm, |vm, table| vm.heap.check_writable(table, Some(key)))?;
        let Some(value) = vm.heap.table_get(self.raw(vm)?, key) else { return Ok(None) };
        let value = ValueRef::new(vm, value).read_under(key)?;
        self.apply(vm, |vm, table| vm.heap.table_remove(table, key).map(|_| Some(value)))
    }
}
