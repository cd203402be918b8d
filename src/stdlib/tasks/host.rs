//! The host's side: running tasks, and making, settling and reading futures.

use super::failure::History;
use super::future::{self, Producer, State};
use super::scheduler;
use crate::api::convert::existing_value;
use crate::api::{Error, FromValue, FromValueRef, Handle, HostError, Instance, IntoValue};
use crate::api::{Result, Value, ValueRef};
use crate::heap::Fault;
use crate::vm::Vm;

/// A value that arrives later: the result of an `async` function, or a promise of the host's.
///
/// Scripts see an instance of the `async` module's `Future` class. It is no Rust future: it
/// advances only in [`Vm::run_tasks`].
///
/// # Examples
///
/// ```
/// use quirrel::{Function, Future, Vm};
///
/// let mut vm = Vm::new();
/// let greet: Function = vm.eval(r#"return async @(name) $"hello, {await name}""#)?;
/// let name = vm.create_future()?;
/// let greeting: Future = greet.call(&mut vm, (&name,))?;
/// vm.run_tasks()?;
/// assert!(greeting.is_pending(&vm)?);
///
/// name.resolve(&mut vm, "Ada")?;
/// vm.run_tasks()?;
/// assert_eq!(greeting.result(&mut vm)?, Some("hello, Ada"));
/// # Ok::<(), quirrel::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Future(Handle);

impl Future {
    /// Gives the future its value. What awaits it goes on in the next [`Vm::run_tasks`].
    ///
    /// A future that has already settled stays as it is, as it does for a script.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::Runtime`](crate::ErrorKind::Runtime) if an `async` function returned it.
    /// - [`ErrorKind::Frozen`](crate::ErrorKind::Frozen) if it is frozen.
    /// - Those of [`IntoValue::into_value`].
    pub fn resolve(&self, vm: &mut Vm, value: impl IntoValue) -> Result<()> {
        self.0.apply_with(vm, value, |vm, this, value| future::settle(vm, this, Ok(value)))
    }

    /// Makes every `await` of the future throw: a message, an error of the host's own, or the
    /// value in an [`Error::throw`]. If no script catches it, the host gets the same error back.
    ///
    /// # Errors
    ///
    /// Those of [`resolve`](Self::resolve).
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// vm.create_future()?.reject(&mut vm, "no route to the server")?;
    /// assert_eq!(vm.run_tasks().unwrap_err().message(), "no route to the server");
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    pub fn reject<M>(&self, vm: &mut Vm, error: impl HostError<M>) -> Result<()> {
        let mut throw = vm.throw(error.into_error());
        if !throw.is_catchable() {
            // The limit stopped some other call, and here it is only a reason.
            throw = Fault::Message(vm.describe(throw).message()).into();
        }
        self.0.apply(vm, |vm, this| future::settle(vm, this, Err(throw)))
    }

    /// Whether it has neither a value nor a failure yet.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
    pub fn is_pending(&self, vm: &Vm) -> Result<bool> {
        Ok(vm.heap.payload::<State>(self.0.raw(vm)?).is_some_and(State::is_pending))
    }

    /// Its value, or `None` while it is pending. It runs no task.
    ///
    /// # Errors
    ///
    /// The error with which it failed, which then counts as handled, or
    /// [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) if the value is not a `T`.
    pub fn result<'vm, T: FromValueRef<'vm>>(&self, vm: &'vm mut Vm) -> Result<Option<T>> {
        let this = self.0.raw(vm)?;
        if let Some(history) = History::of(&vm.heap, this) {
            self.mark_handled(vm)?;
            return Err(vm.error(history.into_throw()));
        }
        let value = future::settled_value(&vm.heap, this).and_then(Result::ok);
        value.map(|value| ValueRef::new(vm, value).to()).transpose()
    }

    /// Keeps [`Vm::run_tasks`] from reporting its failure, for a host that will ask for the
    /// [`result`](Self::result).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
    pub fn mark_handled(&self, vm: &mut Vm) -> Result<()> {
        self.0.raw(vm).map(|this| future::mark_handled(&mut vm.heap, this))
    }

    /// Gives a reference with which a script can await the future but not settle it. The value
    /// that it gets is frozen too.
    #[must_use = "this handle stays writable"]
    pub fn freeze(&self) -> Self {
        Self(self.0.frozen())
    }
}

impl std::fmt::Debug for Future {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.debug("Future", f)
    }
}

impl From<Future> for Value {
    fn from(future: Future) -> Self {
        Self::Instance(Instance(future.0))
    }
}

impl FromValue for Future {
    fn from_value(value: ValueRef<'_>) -> Result<Self> {
        match value.vm.heap.payload::<State>(value.raw) {
            Some(_) => Ok(Self(Handle::new(value.vm, value.raw))),
            None => Err(Error::expected("a future", value)),
        }
    }
}

existing_value!(|it, vm| it.0.raw(vm), Future, &Future);

impl Vm {
    /// Creates a pending future, for the host to hand to a script and settle later.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfMemory`](crate::ErrorKind::OutOfMemory) at the memory limit.
    pub fn create_future(&mut self) -> Result<Future> {
        self.create(|vm| future::create(vm, Producer::Holder)).map(Future)
    }

    /// Runs the tasks that `async` functions started, until each has ended or awaits a pending
    /// future. Tasks run nowhere else.
    ///
    /// # Errors
    ///
    /// A limit, or the failure of a future that nothing awaited or marked as handled. It gives
    /// one error at a time and keeps the other tasks and failures for the next call.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// vm.eval::<()>(r#"async function sync() { throw "offline" } sync()"#)?;
    /// assert_eq!(vm.run_tasks().unwrap_err().message(), "offline");
    /// assert!(!vm.has_ready_tasks());
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    pub fn run_tasks(&mut self) -> Result<()> {
        if !self.has_ready_tasks() {
            return Ok(());
        }
        self.enter(|vm| vm.nested(scheduler::run))
    }

    /// Whether [`run_tasks`](Self::run_tasks) has a step to run or a failure to report.
    pub fn has_ready_tasks(&self) -> bool {
        scheduler::has_work(self)
    }

    /// Drops the steps that are ready to run and the failures not yet reported, so that what a
    /// failed script left behind does not run with the next one. Their futures never settle.
    pub fn discard_ready_tasks(&mut self) {
        scheduler::clear(self);
    }
}
