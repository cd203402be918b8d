//! What a check reports.

use std::fmt;

/// A broken promise, with the smallest input that was found to break it.
///
/// `Debug` prints what `Display` does, so `unwrap` and `?` in a test both give a readable report.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{input}\n  {}", .reason.replace('\n', "\n  "))]
pub struct Failure {
    input: String,
    reason: String,
}

impl Failure {
    /// The call as Quirrel source, the Rust value that did not come back, or the script.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// What went wrong with it.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why one case failed. `?` makes one of an error that the check did not expect.
pub(super) struct Reason(pub String);

impl Reason {
    pub fn of(self, input: impl Into<String>) -> Failure {
        Failure { input: input.into(), reason: self.0 }
    }
}

impl From<crate::Error> for Reason {
    fn from(error: crate::Error) -> Self {
        Self(error.to_string())
    }
}

/// Ends a case with a formatted [`Reason`].
macro_rules! fail {
    ($($message:tt)+) => {
        return Err($crate::testing::failure::Reason(format!($($message)+)))
    };
}
pub(super) use fail;
