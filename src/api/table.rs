//! The handle to a table.

use super::handle::{freezable, handle, scripted_access, slot_access};
use super::{FromValue, Handle, IntoValue, Result, ValueRef};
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
slot_access!(Table);

impl Table {
    /// Copies the table into a Rust map, or any other [`FromValue`] type.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongType`](crate::ErrorKind::WrongType), with the path of what does not fit.
    pub fn to<T: FromValue>(&self, vm: &Vm) -> Result<T> {
        self.view(vm)?.to()
    }

    /// Attaches a delegate, or detaches it given `None`. The delegate's slots show through, and
    /// those named `_get`, `_set`, `_add` and so on are this table's metamethods. Scripts cannot
    /// attach one.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::Frozen`](crate::ErrorKind::Frozen) if this table is frozen.
    /// - [`ErrorKind::DelegateCycle`](crate::ErrorKind::DelegateCycle) if the chain leads back to it.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// let (settings, fallback) = (vm.create_table()?, vm.create_table()?);
    /// fallback.register(&mut vm, "_get", |key: &str| format!("no {key}"))?;
    /// settings.set_delegate(&mut vm, &fallback)?;
    /// assert_eq!(settings.get::<&str>(&mut vm, "colour")?, "no colour");
    /// assert!(settings.raw_get::<&str>(&vm, "colour").is_err());
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    #[doc(alias = "sq_setdelegate")]
    pub fn set_delegate<'a>(
        &self,
        vm: &mut Vm,
        delegate: impl Into<Option<&'a Table>>,
    ) -> Result<()> {
        self.0.set_delegate(vm, delegate.into())
    }

    /// The direct delegate, which is frozen if this table is.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
    #[doc(alias = "sq_getdelegate")]
    pub fn delegate(&self, vm: &Vm) -> Result<Option<Table>> {
        self.0.delegate(vm)
    }

    /// A writable copy that shares the values and the delegate, whose `_cloned` then runs. What
    /// a copy of a frozen table holds stays frozen.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Metamethod`](crate::ErrorKind::Metamethod) if `_cloned` fails.
    #[doc(alias = "sq_clone")]
    pub fn shallow_clone(&self, vm: &mut Vm) -> Result<Self> {
        self.0.shallow_clone(vm).map(Self)
    }
}

impl Vm {
    /// Creates an empty table.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfMemory`](crate::ErrorKind::OutOfMemory) at the memory limit.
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
    /// [`ErrorKind::OutOfMemory`](crate::ErrorKind::OutOfMemory) if it has yet to be made, and
    /// there is no room.
    #[doc(alias = "sq_pushroottable")]
    pub fn root(&mut self) -> Result<Table> {
        let root = self.enter(Vm::root_table)?;
        Ok(Table(Handle::new(self, root)))
    }
}
