//! The host's control over what scripts may use, and over the collector and the seed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::vm::{Depths, Vm};

/// Stops a VM's running script from another thread.
///
/// # Examples
///
/// ```
/// let mut vm = quirrel::Vm::new();
/// let handle = vm.interrupt_handle();
/// std::thread::spawn(move || handle.interrupt());
/// let error = vm.eval::<()>("while (true) {}").unwrap_err();
/// assert!(matches!(error.kind(), quirrel::ErrorKind::Interrupted));
/// assert_eq!(vm.eval::<i64>("1 + 1")?, 2);
/// # Ok::<(), quirrel::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct InterruptHandle(Arc<AtomicBool>);

impl InterruptHandle {
    /// Ends the running call, or else the next one, with
    /// [`ErrorKind::Interrupted`](crate::ErrorKind::Interrupted).
    pub fn interrupt(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Withdraws an interrupt that has not stopped anything yet.
    pub fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }
}

impl Vm {
    /// Sets the fuel that is left, or removes the limit with `None`. A new VM has no limit.
    ///
    /// A call or a turn of a loop costs one unit. Built-ins and the compiler pay in proportion to
    /// their work. Set it before each call to give each its own budget.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// vm.set_fuel(10_000);
    /// let error = vm.eval::<()>("while (true) try { while (true) {} } catch (_) {}").unwrap_err();
    /// assert!(matches!(error.kind(), quirrel::ErrorKind::OutOfFuel));
    /// ```
    #[inline]
    pub fn set_fuel(&mut self, fuel: impl Into<Option<u64>>) {
        self.heap.meter.set_fuel(fuel.into());
    }

    /// The fuel that is left, if there is a limit.
    pub fn fuel(&self) -> Option<u64> {
        self.heap.meter.fuel()
    }

    /// Sets the moment after which no script runs, or removes it with `None`.
    pub fn set_deadline(&mut self, deadline: impl Into<Option<Instant>>) {
        self.heap.meter.deadline = deadline.into();
        self.heap.meter.end_slice();
    }

    /// Sets the deadline to `timeout` from now.
    pub fn set_timeout(&mut self, timeout: Duration) {
        self.set_deadline(Instant::now().checked_add(timeout));
    }

    /// A handle with which another thread can stop this VM's scripts.
    pub fn interrupt_handle(&self) -> InterruptHandle {
        InterruptHandle(Arc::clone(self.heap.meter.interrupt_flag()))
    }

    /// Sets the most bytes that live objects, stacks and bytecode may take. It starts at 1 GiB.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.heap.meter.set_limit(bytes);
    }

    /// The memory limit, in bytes.
    pub fn memory_limit(&self) -> usize {
        self.heap.meter.limit()
    }

    /// The bytes that survived the last collection, plus those allocated since.
    pub fn memory_used(&self) -> usize {
        self.heap.meter.bytes()
    }

    /// The bytes that are kept for reuse, as of the last collection: vacant arena slots and
    /// pooled buffers. They do not count against the limit.
    pub fn memory_spare(&self) -> usize {
        self.heap.spare_bytes()
    }

    /// The number of objects, strings included, that have been made and not yet collected.
    pub fn object_count(&self) -> usize {
        self.heap.object_count()
    }

    /// Frees every object that nothing leads to, cycles included, and gives their number.
    ///
    /// The VM does this by itself as it allocates.
    #[doc(alias = "sq_collectgarbage")]
    pub fn collect_garbage(&mut self) -> usize {
        self.collect(&[])
    }

    /// Makes the VM collect at every point where it may. That is very slow, and is for tests
    /// that look for an object freed too early.
    pub fn set_collect_always(&mut self, always: bool) {
        self.heap.meter.set_collect_always(always);
    }

    /// How deep calls, source and data may nest.
    pub fn depths(&self) -> Depths {
        self.depths
    }

    /// Changes how deep calls, source and data may nest.
    pub fn set_depths(&mut self, depths: Depths) {
        self.depths = depths;
        self.fiber.frames.shrink_to(depths.calls);
    }

    /// The seed that decides the order of tables. Each VM draws its own at random.
    pub fn seed(&self) -> u64 {
        self.heap.seed
    }
}
