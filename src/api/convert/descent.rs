//! Bounds the copying of nested script data into Rust.
//!
//! A container can hold itself, or hold another so many times over that the copy would dwarf the
//! original. So one conversion may go only so deep, and copy no more than the memory limit.

use crate::api::{Error, ErrorKind, Result, ValueRef};
use crate::vm::Descent;

/// What an element of a container is charged.
pub(crate) const ELEMENT_BYTES: usize = 32;

impl Descent {
    /// Counts work that a script pays fuel for, if it is for the arguments of a host function.
    #[inline]
    pub(crate) fn count(&self, bytes: usize) {
        self.copied.set(self.copied.get().wrapping_add(bytes));
    }

    /// Counts what is copied out of a container.
    #[inline]
    pub(crate) fn charge(&self, bytes: usize) -> Result<()> {
        self.count(bytes);
        if self.stack.get().is_some() {
            let left = self.bytes_left.get().checked_sub(bytes);
            self.bytes_left.set(left.ok_or_else(|| Error::from(ErrorKind::OutOfMemory))?);
        }
        Ok(())
    }
}

/// Leaves a container when dropped, so that a panic in the host's code leaves it too.
struct Inside<'a>(&'a Descent);

impl Drop for Inside<'_> {
    #[inline]
    fn drop(&mut self) {
        let mut open = self.0.open.borrow_mut();
        open.pop();
        if open.is_empty() {
            self.0.stack.set(None);
        }
    }
}

impl ValueRef<'_> {
    /// Runs `read` on the contents of this container.
    #[inline]
    pub(crate) fn descend<T>(self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        let inside = self.go_inside()?;
        let result = read();
        drop(inside);
        result.map_err(|error| self.blame_cycle(error))
    }

    fn go_inside(&self) -> Result<Inside<'_>> {
        let (vm, descent) = (self.vm, &self.vm.descent);
        let stack = descent.stack.get().unwrap_or_else(|| {
            descent.bytes_left.set(vm.heap.meter.limit().saturating_mul(2));
            vm.stack_guard()
        });
        descent.stack.set(Some(stack));
        descent.open.borrow_mut().push(self.raw.id());
        let inside = Inside(descent);
        if descent.open.borrow().len() > vm.depths.data || stack.is_exhausted() {
            return Err(Error::data_too_deep());
        }
        descent.charge((self.len().unwrap_or(0) + 1) * ELEMENT_BYTES)?;
        Ok(inside)
    }

    /// A type of finite depth may read cyclic data, so a cycle is only looked for after a failure.
    #[cold]
    fn blame_cycle(self, error: Error) -> Error {
        let is_endless =
            matches!(error.kind(), ErrorKind::TooDeep { .. } | ErrorKind::Cycle { .. });
        if is_endless
            && self.raw.is_object()
            && self.vm.descent.open.borrow().contains(&self.raw.id())
        {
            return ErrorKind::Cycle { found: self.type_of() }.into();
        }
        error
    }
}
