//! The registry: a table and typed Rust state that no script can reach.

use std::any::Any;

use super::handle::{scripted_access, slot_access};
use super::{Error, ErrorKind, Handle, IntoValue, Result, ValueRef, short_type_name};
use crate::heap::Payload;
use crate::vm::Vm;

/// Storage that a VM shares with its friends, and that no script can reach.
///
/// It has the methods of a table, for script values, and holds one Rust value of each type. Host
/// functions reach that state through a [`State`](crate::State) parameter or their `&mut Vm`, so it
/// needs no `Arc` or `Mutex`.
///
/// # Examples
///
/// ```
/// use quirrel::Vm;
///
/// struct Audit(Vec<String>);
///
/// let mut vm = Vm::new();
/// vm.registry().set_state(&mut vm, Audit(Vec::new()))?;
/// vm.register("audit", |vm: &mut Vm, line: String| {
///     vm.registry().state_mut::<Audit>(vm).map(|audit| audit.0.push(line))
/// })?;
/// vm.eval::<()>(r#"audit("login")"#)?;
/// assert_eq!(vm.registry().state::<Audit>(&vm)?.0, ["login"]);
/// # Ok::<(), quirrel::Error>(())
/// ```
///
/// A table can be handed to scripts:
///
/// ```
/// let mut vm = quirrel::Vm::new();
/// let registry = vm.create_table()?;
/// vm.expose_value("registry", registry)?;
/// # Ok::<(), quirrel::Error>(())
/// ```
///
/// The registry converts to no script value, so the same does not compile for it.
///
/// ```compile_fail,E0277
/// let mut vm = quirrel::Vm::new();
/// let registry = vm.registry();
/// vm.expose_value("registry", registry)?;
/// # Ok::<(), quirrel::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Registry(Handle);

scripted_access!(Registry);
slot_access!(Registry);

pub(super) struct Stored<T>(pub Option<T>);

impl<T: Any + Send> Payload for Stored<T> {}

impl<T> Default for Stored<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl Registry {
    /// Stores the state of type `T`, and gives the one that it replaces.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`] if this is the registry of another VM.
    pub fn set_state<T: Any + Send>(&self, vm: &mut Vm, state: T) -> Result<Option<T>> {
        Ok(self.slot(vm)?.replace(state))
    }

    /// Borrows the state of type `T`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Absent`] if none has been set.
    #[inline]
    pub fn state<'vm, T: Any + Send>(&self, vm: &'vm Vm) -> Result<&'vm T> {
        self.0.raw(vm)?;
        vm.find_state::<Stored<T>>().and_then(|state| state.0.as_ref()).ok_or_else(absent::<T>)
    }

    /// Borrows the state of type `T` to change it.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Absent`] if none has been set.
    #[inline]
    pub fn state_mut<'vm, T: Any + Send>(&self, vm: &'vm mut Vm) -> Result<&'vm mut T> {
        self.slot(vm)?.as_mut().ok_or_else(absent::<T>)
    }

    /// Takes the state of type `T` back out.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Absent`] if none has been set.
    pub fn take_state<T: Any + Send>(&self, vm: &mut Vm) -> Result<T> {
        self.slot(vm)?.take().ok_or_else(absent::<T>)
    }

    #[inline]
    fn slot<'vm, T: Any + Send>(&self, vm: &'vm mut Vm) -> Result<&'vm mut Option<T>> {
        self.0.raw(vm)?;
        Ok(&mut vm.state::<Stored<T>>().0)
    }
}

#[cold]
pub(super) fn absent<T>() -> Error {
    ErrorKind::Absent { name: short_type_name::<T>() }.into()
}

impl std::fmt::Debug for Registry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.debug("Registry", f)
    }
}

impl Vm {
    /// The registry.
    #[doc(alias = "sq_pushregistrytable")]
    #[inline]
    pub fn registry(&self) -> Registry {
        Registry(Handle::new(self, self.registry))
    }
}
