//! Turns closures into script functions.

use std::sync::{Arc, Mutex, TryLockError};

use super::body::{body, host_function, host_function_of};
use super::{HostFn, HostFnMut};
use crate::api::{ErrorKind, Function, IntoValue, Result, Table};
use crate::heap::{Native, NativeBody};
use crate::vm::{HostFunction, Vm};

impl Vm {
    /// Gives scripts a Rust function under `name`. [`HostFn`] lists what it can take and return.
    ///
    /// A wrong type or number of arguments is an error that names the function and the argument.
    /// No script can replace the name, and registering it again replaces the function for
    /// scripts that are already loaded.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongType`] if a script could not spell `name`.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// vm.register("repeat", |text: &str, times: Option<u8>| text.repeat(times.unwrap_or(2).into()))?;
    /// assert_eq!(vm.eval::<String>(r#"repeat("ab")"#)?, "abab");
    ///
    /// let error = vm.eval::<String>(r#"repeat("ab", 300)"#).unwrap_err();
    /// assert_eq!(error.message(), "argument 2 of `repeat`: expected an integer in 0..=255, found 300");
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    pub fn register<M>(&mut self, name: &str, function: impl HostFn<M>) -> Result<()> {
        let function = self.create_function(name, function)?;
        self.expose_value(name, function)
    }

    /// As [`register`](Self::register), for a closure that changes what it captured.
    ///
    /// Calling it again while it runs is an [`ErrorKind::InUse`], which scripts can catch.
    ///
    /// # Errors
    ///
    /// Those of [`register`](Self::register).
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// let mut ids = 1..;
    /// vm.register_mut("next_id", move || ids.next())?;
    /// assert_eq!(vm.eval::<Vec<i64>>("[next_id(), next_id()]")?, [1, 2]);
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    pub fn register_mut<M>(&mut self, name: &str, function: impl HostFnMut<M>) -> Result<()> {
        let function = self.create_function_mut(name, function)?;
        self.expose_value(name, function)
    }

    /// Makes a script function of a Rust one, without giving it a global name. Errors call it `name`.
    ///
    /// Handles that it captures keep their objects alive for as long as it lives.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfMemory`] at the memory limit.
    #[doc(alias = "sq_newclosure")]
    pub fn create_function<M, F: HostFn<M>>(
        &mut self,
        name: &str,
        function: F,
    ) -> Result<Function> {
        self.function_of(host_function(name, function))
    }

    /// As [`create_function`](Self::create_function), for a closure that changes what it captured.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfMemory`] at the memory limit.
    pub fn create_function_mut<M, F: HostFnMut<M>>(
        &mut self,
        name: &str,
        function: F,
    ) -> Result<Function> {
        let function = Mutex::new(function);
        let body = body(name, move |vm, call| {
            call.check(F::ARITY)?;
            let value = match function.try_lock() {
                Ok(mut function) => function.invoke(vm, call),
                Err(TryLockError::Poisoned(function)) => function.into_inner().invoke(vm, call),
                Err(TryLockError::WouldBlock) => {
                    Err(ErrorKind::InUse { name: call.function.0.to_string() }.into())
                }
            };
            Ok(value?.into_raw(vm)?.0)
        });
        self.function_of(host_function_of(name, F::ARITY, body))
    }

    pub(super) fn function_of(&mut self, function: HostFunction) -> Result<Function> {
        let native = Native { body: NativeBody::Host(Arc::new(function)), this: None };
        self.create(|vm| Ok(vm.heap.new_native(native.clone()))).map(Function)
    }
}

impl Table {
    /// Stores a Rust function under `name`: an export of a module, or a delegate's metamethod.
    ///
    /// # Errors
    ///
    /// Those of [`raw_set`](Self::raw_set).
    pub fn register<M>(&self, vm: &mut Vm, name: &str, function: impl HostFn<M>) -> Result<()> {
        let function = vm.create_function(name, function)?;
        self.raw_set(vm, name, function)
    }

    /// As [`register`](Self::register), for a closure that changes what it captured.
    ///
    /// # Errors
    ///
    /// Those of [`raw_set`](Self::raw_set).
    pub fn register_mut<M>(
        &self,
        vm: &mut Vm,
        name: &str,
        function: impl HostFnMut<M>,
    ) -> Result<()> {
        let function = vm.create_function_mut(name, function)?;
        self.raw_set(vm, name, function)
    }
}
