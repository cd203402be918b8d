//! Turns closures into script functions.

use std::sync::{Arc, Mutex, TryLockError};

use super::parameter::{Arity, Invocation};
use super::{HostFn, HostFnMut};
use crate::api::{ErrorKind, Function, Result, Table, Unrooted};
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
        self.function_of(host_function(name, F::ARITY, move |vm, invocation| {
            function.invoke(vm, invocation)
        }))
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
        self.function_of(host_function(name, F::ARITY, move |vm, invocation| {
            match function.try_lock() {
                Ok(mut function) => function.invoke(vm, invocation),
                Err(TryLockError::Poisoned(function)) => {
                    function.into_inner().invoke(vm, invocation)
                }
                Err(TryLockError::WouldBlock) => {
                    Err(ErrorKind::InUse { name: invocation.function.into() }.into())
                }
            }
        }))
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
}

pub(super) fn host_function(
    name: &str,
    arity: Arity,
    invoke: impl Fn(&mut Vm, Invocation<'_>) -> Result<Unrooted> + Send + Sync + 'static,
) -> HostFunction {
    let name: Arc<str> = name.into();
    HostFunction {
        name: Arc::clone(&name),
        required: arity.least,
        takes_more: arity.most != Some(arity.least),
        body: Box::new(move |vm, call| {
            let (invocation, stop_count) = (Invocation { function: &name, call }, vm.stop_count);
            match invocation.check(arity).and_then(|()| invoke(vm, invocation)) {
                Ok(result) => Ok(result.0),
                Err(error) => Err(vm.throw_from_function(error, stop_count)),
            }
        }),
    }
}
