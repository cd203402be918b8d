//! The names that the host gives to every script.

use super::{Error, ErrorKind, IntoValue, Result, ValueRef, display};
use crate::heap::Raw;
use crate::syntax::is_keyword;
use crate::vm::Vm;

impl Vm {
    /// Gives scripts `value` under `name`, after freezing it in place all the way down.
    ///
    /// No script can change it, replace it or remove it. Exposing a name again replaces the value
    /// for scripts that are already loaded; what one of them copied earlier stays as it was. To
    /// share data that scripts may change, pass it as an argument or put it in the
    /// [`root`](Self::root) table.
    ///
    /// # Errors
    ///
    /// Those of [`IntoValue::into_value`], or [`ErrorKind::WrongType`] if a script could not spell
    /// `name`. The old value then stays.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// vm.expose_value("ports", vec![80, 443])?;
    /// assert_eq!(vm.eval::<i64>("ports[1]")?, 443);
    /// assert!(vm.eval::<()>("ports.append(22)").is_err());
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    pub fn expose_value(&mut self, name: &str, value: impl IntoValue) -> Result<()> {
        self.define(name, |vm| {
            let value = value.into_raw(vm)?.0;
            vm.heap.deep_freeze(value);
            Ok(value)
        })
    }

    /// Borrows what the host exposed or registered under `name`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Absent`] if there is no such name.
    #[inline]
    pub fn exposed(&self, name: &str) -> Result<ValueRef<'_>> {
        let value =
            self.global_value(name).ok_or_else(|| ErrorKind::Absent { name: name.into() })?;
        Ok(ValueRef::new(self, value))
    }

    pub(super) fn define(
        &mut self,
        name: &str,
        make: impl FnOnce(&mut Self) -> Result<Raw>,
    ) -> Result<()> {
        if display::name(name.as_bytes()).is_none_or(is_keyword) {
            return Err(Error::wrong_type(format!(
                "scripts cannot use {name:?} as a name: it must be letters, digits and `_`, and no keyword"
            )));
        }
        let value = make(self)?;
        self.set_global(name, value.frozen());
        Ok(())
    }
}
