//! The bound on every recursion over source text or a syntax tree.
//!
//! An error ends the whole compilation, so a failing path need not call `leave`.

use super::{Checked, Offset, StackGuard, complaint};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Nesting {
    levels_left: usize,
    stack: StackGuard,
}

impl Nesting {
    pub fn new(max_depth: usize, stack: StackGuard) -> Self {
        Self { levels_left: max_depth, stack }
    }

    #[inline]
    pub fn enter(&mut self, at: Offset) -> Checked {
        if self.levels_left == 0 || self.stack.is_exhausted() {
            return Err(complaint::too_deep(at));
        }
        self.levels_left -= 1;
        Ok(())
    }

    #[inline]
    pub fn leave(&mut self) {
        self.levels_left += 1;
    }
}
