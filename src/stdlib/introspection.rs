//! The type methods that describe functions and threads.

use crate::vm::Group;

pub(super) const GROUPS: &[&Group] = &[];
