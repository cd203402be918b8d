//! The value stack as Rust code uses it, and the bounds on how deep Rust code may nest.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Vm;
use super::message::{NATIVE_OVERFLOW, too_deep};
use crate::heap::{Fault, Fiber, Limit, Raw, Throw, WINDOW, buffer_bytes};
use crate::syntax::StackGuard;

/// A stack longer than this is given back once no script is running.
const RESTING_STACK: usize = 4096;

impl Vm {
    /// Keeps `value` alive until the running native returns or the stack is cut back below it,
    /// and gives its slot.
    #[inline]
    pub(crate) fn push(&mut self, value: Raw) -> usize {
        let slot = self.fiber.top;
        match self.fiber.stack.get_mut(slot) {
            Some(free) => *free = value,
            None => {
                self.heap.meter.add_bytes(size_of::<Raw>());
                self.fiber.stack.push(value);
            }
        }
        self.fiber.top += 1;
        slot
    }

    /// Runs `work`, then lets go of whatever it pushed.
    #[inline(always)]
    pub(crate) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let top = self.fiber.top;
        let result = work(self);
        self.fiber.top = top;
        result
    }

    /// Makes the stack reach a whole window beyond `base`. It may collect.
    #[inline]
    pub(crate) fn reserve_window(&mut self, base: usize) -> Result<(), Throw> {
        if base + WINDOW <= self.fiber.stack.len() {
            Ok(())
        } else {
            self.grow_stack(base + WINDOW)
        }
    }

    #[cold]
    fn grow_stack(&mut self, needed: usize) -> Result<(), Throw> {
        let len = self.fiber.stack.len();
        let target = (needed + 16).max(len + len / 2);
        if u32::try_from(target).is_err() {
            return Err(Limit::Memory.into());
        }
        self.with_room(&[], |vm| vm.heap.meter.request(buffer_bytes::<Raw>(target - len)))?;
        let stack = &mut self.fiber.stack;
        stack.try_reserve_exact(target - stack.len()).map_err(|_| Limit::Memory)?;
        stack.resize(target, Raw::NULL);
        Ok(())
    }

    /// Makes room for one more frame. The fast loop calls only while there is spare capacity,
    /// so the capacity never exceeds the limit on depth.
    #[inline]
    pub(super) fn reserve_frame(&mut self, base: usize) -> Result<(), Throw> {
        let frames = &mut self.fiber.frames;
        if frames.len() >= self.depths.calls {
            return Err(too_deep(
                "too many calls are in progress",
                "stack overflow, cannot resize stack",
            ));
        }
        if frames.len() == frames.capacity() {
            let additional = frames.len().max(8).min(self.depths.calls - frames.len());
            self.heap.meter.add_bytes(size_of::<crate::heap::Frame>() * additional);
            frames.reserve_exact(additional);
        }
        self.reserve_window(base)
    }

    pub(super) fn release_stack(&mut self) {
        let Fiber { stack, frames, top } = &mut self.fiber;
        if stack.len() > RESTING_STACK.max(*top) && frames.is_empty() {
            stack.truncate(RESTING_STACK.max(*top));
            stack.shrink_to_fit();
            frames.shrink_to(64);
        }
    }

    /// The bound on the Rust stack, counted from the host's outermost call.
    #[inline]
    pub(crate) fn stack_guard(&self) -> StackGuard {
        if self.nesting == 0 { StackGuard::new(self.depths.stack_bytes) } else { self.stack_guard }
    }

    /// Runs Rust code that may be entered again from inside, and lets go of what it pushed.
    #[inline(always)]
    pub(crate) fn nested<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Throw>,
    ) -> Result<T, Throw> {
        if self.nesting == 0 {
            self.stack_guard = self.stack_guard();
            self.heap.meter.wake();
        } else if !self.may_nest() {
            return Err(too_deep(
                "too many callbacks, metamethods or imports are in progress",
                NATIVE_OVERFLOW,
            ));
        }
        self.nesting += 1;
        let mut result = self.scoped(work);
        self.nesting -= 1;
        self.heap.meter.is_idle = self.nesting == 0;
        if self.deferred.is_some()
            && self.nesting == 0
            && let Err(throw) = self.finish_deferred()
            && result.is_ok()
        {
            result = Err(throw);
        }
        result
    }

    /// Does the work that the library has put off, if there is any. It does not collect.
    #[cold]
    pub(crate) fn finish_deferred(&mut self) -> Result<(), Throw> {
        self.deferred.take().map_or(Ok(()), |finish| finish(self))
    }

    #[inline(always)]
    pub(super) fn may_nest(&self) -> bool {
        self.nesting < self.depths.callbacks && !self.stack_guard.is_exhausted()
    }

    /// Whether any script or native is running.
    pub(crate) fn is_running(&self) -> bool {
        self.nesting > 0
    }

    /// Runs the host's code, and turns a panic in it into an error that no script can catch.
    #[inline(always)]
    pub(crate) fn contain_panic<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Throw>,
    ) -> Result<T, Throw> {
        let (nesting, frames) = (self.nesting, self.fiber.frames.len());
        catch_unwind(AssertUnwindSafe(|| work(self)))
            .unwrap_or_else(|panic| Err(self.recover(panic, nesting, frames)))
    }

    #[cold]
    fn recover(&mut self, panic: Box<dyn Any + Send>, nesting: usize, frames: usize) -> Throw {
        self.nesting = nesting;
        self.fiber.frames.truncate(frames);
        let text = panic.downcast_ref::<&str>().copied();
        let text = text.or_else(|| panic.downcast_ref::<String>().map(String::as_str));
        Fault::Panic(text.unwrap_or("(no message)").to_owned()).into()
    }
}
