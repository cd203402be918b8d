//! A bound on the bytes of Rust stack in use.
//!
//! Each kind of recursion has a depth limit of its own, but they nest (a callback that compiles
//! a constant that calls a function), and frame sizes depend on the build. This bounds the sum.

#[derive(Clone, Copy, Debug)]
pub(crate) struct StackGuard {
    origin: usize,
    allowance: usize,
}

impl StackGuard {
    /// Allows `allowance` bytes beyond the caller's frame.
    #[inline]
    pub fn new(allowance: usize) -> Self {
        Self { origin: position(), allowance }
    }

    #[inline]
    pub fn is_exhausted(self) -> bool {
        self.origin.abs_diff(position()) > self.allowance
    }
}

#[inline]
fn position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}
