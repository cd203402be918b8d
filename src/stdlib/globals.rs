//! The functions that every script can name.

use crate::vm::Group;

pub(super) static FUNCTIONS: Group = Group::functions(&[]);

pub(super) const GROUPS: &[&Group] = &[&FUNCTIONS];
