//! The methods of the built-in types.

use crate::vm::Group;

pub(super) const GROUPS: &[&Group] = &[];
