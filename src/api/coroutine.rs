//! The handles to generators and threads, which the host can run a step at a time.

use super::handle::handle;
use super::{FromValueRef, Function, IntoArgs, IntoValue, Result, ValueRef};
use crate::heap::{Fault, RunState};
use crate::vm::{Resumed, Resumption, Vm};

handle! {
    /// What calling a function that contains `yield` gives.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// let pages: quirrel::Generator = vm.eval("function pages() { yield 1; yield 2 } pages()")?;
    /// let mut seen = Vec::new();
    /// while let Some(page) = pages.next::<i64>(&mut vm)? {
    ///     seen.push(page);
    /// }
    /// assert_eq!(seen, [1, 2]);
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    Generator(Generator), "a generator"
}

impl Generator {
    /// Runs to the next `yield` and gives its value, or `None` once the generator has ended.
    ///
    /// # Errors
    ///
    /// Those of [`Function::call`]. The generator has then ended.
    pub fn next<'vm, T: FromValueRef<'vm>>(&self, vm: &'vm mut Vm) -> Result<Option<T>> {
        if self.is_finished(vm)? {
            return Ok(None);
        }
        match self.step(vm)? {
            Resumed::Suspended(value) => ValueRef::new(vm, value).to().map(Some),
            Resumed::Returned(_) => Ok(None),
        }
    }

    /// As a script's `resume`: gives what the generator yields, or what it returns.
    ///
    /// # Errors
    ///
    /// Those of [`Function::call`], and one for a generator that has ended or is running.
    #[doc(alias = "sq_resume")]
    pub fn resume<'vm, T: FromValueRef<'vm>>(&self, vm: &'vm mut Vm) -> Result<T> {
        let (Resumed::Suspended(value) | Resumed::Returned(value)) = self.step(vm)?;
        ValueRef::new(vm, value).to()
    }

    /// Whether it has returned or failed.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
    pub fn is_finished(&self, vm: &Vm) -> Result<bool> {
        Ok(vm.heap.generator(self.0.raw(vm)?).is_none_or(|body| body.state == RunState::Stopped))
    }

    fn step(&self, vm: &mut Vm) -> Result<Resumed> {
        self.0.apply(vm, |vm, generator| vm.resume(generator, Resumption::Next))
    }
}

handle! {
    /// A function with a stack of its own, which `suspend()` can pause at any depth of calls.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// let dialogue = vm.eval(r#"@() $"hello, {suspend("name?")}""#)?;
    /// let thread = vm.create_thread(&dialogue)?;
    /// assert_eq!(thread.start::<&str>(&mut vm, ())?, "name?");
    /// assert!(thread.is_suspended(&vm)?);
    /// assert_eq!(thread.wake::<&str>(&mut vm, "Ada")?, "hello, Ada");
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    Thread(Thread), "a thread"
}

impl Thread {
    /// Calls the thread's function, and gives what it suspends with or returns.
    ///
    /// # Errors
    ///
    /// Those of [`Function::call`], and one for a thread that is suspended or running.
    pub fn start<'vm, T: FromValueRef<'vm>>(
        &self,
        vm: &'vm mut Vm,
        arguments: impl IntoArgs,
    ) -> Result<T> {
        let result = vm.scoped(|vm| {
            let first = vm.fiber.top;
            arguments.push_onto(vm)?;
            let arguments = vm.fiber.stack[first..vm.fiber.top].to_vec();
            self.0.apply(vm, |vm, thread| vm.start_thread(thread, &arguments))
        })?;
        ValueRef::new(vm, result).to()
    }

    /// Makes the pending `suspend()` give `value`, and gives what the thread next suspends with
    /// or returns.
    ///
    /// # Errors
    ///
    /// Those of [`Function::call`], and one for a thread that is not suspended.
    #[doc(alias = "sq_wakeupvm")]
    pub fn wake<'vm, T: FromValueRef<'vm>>(
        &self,
        vm: &'vm mut Vm,
        value: impl IntoValue,
    ) -> Result<T> {
        let result =
            self.0.apply_with(vm, value, |vm, thread, value| vm.wake_thread(thread, Ok(value)))?;
        ValueRef::new(vm, result).to()
    }

    /// As [`wake`](Self::wake), but the pending `suspend()` throws `value`.
    ///
    /// # Errors
    ///
    /// Those of [`wake`](Self::wake).
    pub fn throw<'vm, T: FromValueRef<'vm>>(
        &self,
        vm: &'vm mut Vm,
        value: impl IntoValue,
    ) -> Result<T> {
        let result = self.0.apply_with(vm, value, |vm, thread, value| {
            vm.wake_thread(thread, Err(Fault::Value(value).into()))
        })?;
        ValueRef::new(vm, result).to()
    }

    /// Whether it is waiting to be woken.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
    #[doc(alias = "sq_getvmstate")]
    pub fn is_suspended(&self, vm: &Vm) -> Result<bool> {
        Ok(vm.heap.thread(self.0.raw(vm)?).is_some_and(|body| body.state == RunState::Suspended))
    }
}

impl Vm {
    /// Creates a thread that will run `function`, as a script's `newthread` does.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if the function belongs to another VM.
    pub fn create_thread(&mut self, function: &Function) -> Result<Thread> {
        let function = function.0.raw(self)?;
        self.create(|vm| Ok(vm.heap.new_thread(function))).map(Thread)
    }
}
