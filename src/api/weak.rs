//! The handle to a weak reference.

use super::handle::handle;
use super::{Error, FromValueRef, Handle, IntoValue, Result, ValueRef};
use crate::vm::Vm;

handle! {
    /// A reference that does not keep its object alive. Stored in a slot, it reads as its target.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// let cache = vm.create_table()?;
    /// let weak = vm.create_weak_ref(&cache)?;
    /// assert_eq!(weak.upgrade(&vm)?, Some(cache));
    /// vm.collect_garbage();
    /// assert_eq!(weak.upgrade::<quirrel::Table>(&vm)?, None);
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    WeakRef(WeakRef), "a weak reference"
}

impl WeakRef {
    /// The object, or `None` once it has been collected.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) if it is not a `T`.
    #[doc(alias = "sq_getweakrefval")]
    pub fn upgrade<'vm, T: FromValueRef<'vm>>(&self, vm: &'vm Vm) -> Result<Option<T>> {
        let target = ValueRef::new(vm, vm.heap.upgrade(self.0.raw(vm)?));
        (!target.is_null()).then(|| target.to()).transpose()
    }
}

impl Vm {
    /// Creates a weak reference to an object. It is frozen if `target` is.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) for a scalar or a built-in function.
    #[doc(alias = "sq_weakref")]
    pub fn create_weak_ref(&mut self, target: impl IntoValue) -> Result<WeakRef> {
        let target = target.into_raw(self)?.0;
        if !target.is_object() {
            return Err(Error::expected("an object", ValueRef::new(self, target)));
        }
        Ok(WeakRef(Handle::new(self, target.downgrade())))
    }
}
