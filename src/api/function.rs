//! The handle to a function.

use super::handle::handle;
use super::{FromValueRef, Handle, IntoArgs, IntoValue, Result};
use crate::heap::Raw;
use crate::vm::Vm;

handle! {
    /// A function: a script's, a built-in or the host's.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// let greet: quirrel::Function = vm.eval(r#"@(name) $"hello, {name}""#)?;
    /// assert_eq!(greet.call::<String>(&mut vm, ("Ada",))?, "hello, Ada");
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    Function(Function), "a function"
}

impl Function {
    /// Calls the function with a tuple of arguments, and `null` as `this`.
    ///
    /// # Errors
    ///
    /// Whatever the function throws, a limit that it hits, or
    /// [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) if the result is not a `T`.
    #[doc(alias = "sq_call")]
    #[inline]
    pub fn call<'vm, T: FromValueRef<'vm>>(
        &self,
        vm: &'vm mut Vm,
        arguments: impl IntoArgs,
    ) -> Result<T> {
        vm.call_for_host(self.0.raw(vm)?, Raw::NULL, arguments)
    }

    /// As [`call`](Self::call), with the given `this`.
    ///
    /// # Errors
    ///
    /// Those of [`call`](Self::call).
    #[doc(alias = "sq_call")]
    #[inline]
    pub fn call_on<'vm, T: FromValueRef<'vm>>(
        &self,
        vm: &'vm mut Vm,
        this: impl IntoValue,
        arguments: impl IntoArgs,
    ) -> Result<T> {
        let this = this.into_raw(vm)?.0;
        vm.call_for_host(self.0.raw(vm)?, this, arguments)
    }

    /// A copy of the function that always gets the given `this`, and keeps it alive.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if a handle belongs to another VM.
    #[doc(alias = "sq_bindenv")]
    pub fn bind(&self, vm: &mut Vm, this: impl IntoValue) -> Result<Self> {
        let bound = self.0.apply_with(vm, this, |vm, function, this| {
            vm.safe_point(&[this]).map(|()| vm.heap.bind(function, this))
        })?;
        Ok(Self(Handle::new(vm, bound)))
    }
}
