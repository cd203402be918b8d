//! How far the conversion of nested data for the host has gone.

use std::cell::{Cell, RefCell};

use crate::syntax::StackGuard;

#[derive(Default)]
pub(crate) struct Descent {
    /// The ids of the containers that are being read. It is never borrowed across a call.
    pub open: RefCell<Vec<u32>>,
    /// Set while any container is being read.
    pub stack: Cell<Option<StackGuard>>,
    pub bytes_left: Cell<usize>,
    /// The bytes that conversions have copied. It wraps, and host functions pay for the difference.
    pub copied: Cell<usize>,
}
