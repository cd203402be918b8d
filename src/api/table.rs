//! The handle to a table.

use super::display::key_text;
use super::handle::{freezable, handle, scripted_access};
use super::{AsKey, ErrorKind, FromValue, Handle, IntoValue, Result, Type, ValueRef};
use crate::heap::{Metamethod, Raw};
use crate::vm::Vm;

handle! {
    /// A table: slots under keys of any type, in an order that follows the VM's seed.
    ///
    /// Methods that take `&mut Vm` and are not named `raw_` follow the language's rules, so they
    /// ask the delegate and may run metamethods. Use the raw ones for keys that came from outside.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// let player = vm.create_table()?;
    /// assert!(player.set(&mut vm, "lives", 3).is_err()); // `=` needs a slot that exists
    /// player.new_slot(&mut vm, "lives", 3)?; //             `<-` creates one
    /// assert_eq!(player.raw_get::<i64>(&vm, "lives")?, 3);
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    ///
    /// A table can be read while it is iterated:
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// let table = vm.create_table()?;
    /// for _ in table.iter(&vm)? {
    ///     table.raw_get::<i64>(&vm, "key")?;
    /// }
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    ///
    /// Changing it there does not compile. Use a [`cursor`](Self::cursor) for that.
    ///
    /// ```compile_fail,E0502
    /// let mut vm = quirrel::Vm::new();
    /// let table = vm.create_table()?;
    /// for _ in table.iter(&vm)? {
    ///     table.raw_set(&mut vm, "key", 1)?;
    /// }
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    Table(Table), "a table"
}
freezable!(Table);
scripted_access!(Table, methods);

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
                key: impl $crate::AsKey,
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
                self.0.view(vm)?.size()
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
pub(super) use slot_access;
slot_access!(Table);

impl Table {
    /// Copies the table into a Rust map, or any other [`FromValue`] type.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongType`], with the path of what does not fit.
    pub fn to<T: FromValue>(&self, vm: &Vm) -> Result<T> {
        self.view(vm)?.to()
    }

    /// Attaches a delegate, or detaches it. The delegate's slots show through, and those named
    /// `_get`, `_set`, `_add` and so on are this table's metamethods. Scripts cannot attach one.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::Frozen`] if this table is frozen.
    /// - [`ErrorKind::DelegateCycle`] if the chain leads back to it.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// let (settings, fallback) = (vm.create_table()?, vm.create_table()?);
    /// fallback.register(&mut vm, "_get", |key: &str| format!("no {key}"))?;
    /// settings.set_delegate(&mut vm, Some(&fallback))?;
    /// assert_eq!(settings.get::<&str>(&mut vm, "colour")?, "no colour");
    /// assert!(settings.raw_get::<&str>(&vm, "colour").is_err());
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    #[doc(alias = "sq_setdelegate")]
    pub fn set_delegate(&self, vm: &mut Vm, delegate: Option<&Table>) -> Result<()> {
        self.0.set_delegate(vm, delegate)
    }

    /// The direct delegate, which is frozen if this table is.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`] if it belongs to another VM.
    #[doc(alias = "sq_getdelegate")]
    pub fn delegate(&self, vm: &Vm) -> Result<Option<Table>> {
        self.0.delegate(vm)
    }

    /// A writable copy that shares the values and the delegate, whose `_cloned` then runs. What
    /// a copy of a frozen table holds stays frozen.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Metamethod`] if `_cloned` fails.
    #[doc(alias = "sq_clone")]
    pub fn shallow_clone(&self, vm: &mut Vm) -> Result<Self> {
        self.0.shallow_clone(vm).map(Self)
    }
}

impl Handle {
    pub(super) fn delete_slot<T: FromValue>(&self, vm: &mut Vm, key: impl IntoValue) -> Result<T> {
        let key = key.into_raw(vm)?.0;
        let is_intercepted = vm.heap.metamethod(self.raw(vm)?, Metamethod::DeleteSlot).is_some();
        if !is_intercepted && let Some(removed) = self.remove(vm, key)? {
            return Ok(removed);
        }
        let result = self.apply(vm, |vm, table| vm.delete_slot(table, key))?;
        ValueRef::new(vm, result).to()
    }

    pub(super) fn raw_delete<T: FromValue>(
        &self,
        vm: &mut Vm,
        key: impl AsKey,
    ) -> Result<Option<T>> {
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

impl Vm {
    /// Creates an empty table.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfMemory`] at the memory limit.
    #[doc(alias = "sq_newtable")]
    #[inline]
    pub fn create_table(&mut self) -> Result<Table> {
        self.create(|vm| Ok(vm.heap.new_table())).map(Table)
    }

    /// Creates a table of the given keys and values.
    ///
    /// # Errors
    ///
    /// Those of [`IntoValue::into_value`].
    pub fn create_table_from(
        &mut self,
        pairs: impl IntoIterator<Item = (impl IntoValue, impl IntoValue)>,
    ) -> Result<Table> {
        let table = self.table_of_pairs(pairs)?.0;
        Ok(Table(Handle::new(self, table)))
    }

    /// The root table, which scripts reach as `::name` and with `getroottable()`.
    ///
    /// Scripts can change it, so names that they must not replace belong in
    /// [`expose_value`](Self::expose_value).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfMemory`] if it has yet to be made, and
    /// there is no room.
    #[doc(alias = "sq_pushroottable")]
    pub fn root(&mut self) -> Result<Table> {
        let root = self.enter(Vm::root_table)?;
        Ok(Table(Handle::new(self, root)))
    }
}
