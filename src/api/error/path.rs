//! Where in nested data a conversion failed. Each container adds its step as the error leaves it.

use super::{Error, ErrorKind};
use crate::api::ValueRef;

impl Error {
    /// Where in nested data a conversion failed, such as `routes[3].limit`.
    pub fn path(&self) -> Option<&str> {
        let path = &*self.0.path;
        (!path.is_empty()).then(|| path.strip_prefix('.').unwrap_or(path))
    }

    /// Notes that the failure happened under `key` of a container.
    #[cold]
    pub(crate) fn under(self, key: ValueRef<'_>) -> Self {
        match key.as_name() {
            Some(name) => self.under_step(format_args!(".{name}")),
            None => self.under_step(format_args!("[{}]", key.abridged(60))),
        }
    }

    #[cold]
    pub(crate) fn under_index(self, index: usize) -> Self {
        self.under_step(format_args!("[{index}]"))
    }

    #[cold]
    pub(crate) fn under_step(mut self, step: std::fmt::Arguments<'_>) -> Self {
        self.0.path.insert_str(0, &step.to_string());
        self
    }

    /// Notes that it was a key, which has no path, that failed.
    #[cold]
    pub(crate) fn in_key(self) -> Self {
        match self.kind() {
            ErrorKind::WrongType { .. } => {
                Self::wrong_type(format!("in a key: {}", self.message()))
            }
            _ => self,
        }
    }
}
