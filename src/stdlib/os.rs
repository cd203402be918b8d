//! Between the byte strings of scripts and the operating system.

use std::ffi::OsStr;
use std::io;

use crate::heap::Throw;

/// The fuel for a request to the file system, which takes as long as many instructions.
pub(super) const CALL_FUEL: usize = 200;

/// A path, a command or a variable as the system takes it.
#[cfg(unix)]
pub(super) fn string(bytes: &[u8]) -> io::Result<&OsStr> {
    Ok(std::os::unix::ffi::OsStrExt::from_bytes(bytes))
}

/// A path, a command or a variable as the system takes it.
#[cfg(not(unix))]
pub(super) fn string(bytes: &[u8]) -> io::Result<&OsStr> {
    str::from_utf8(bytes).map(OsStr::new).map_err(io::Error::other)
}

/// An error that a script catches as `text`. The host also learns the subject and the cause.
#[cold]
pub(super) fn failure(text: &'static str, subject: &[u8], cause: io::Error) -> Throw {
    const LONGEST: usize = 512;
    let subject = String::from_utf8_lossy(subject.get(..LONGEST).unwrap_or(subject));
    Throw::message(format!("{text}: `{subject}`: {cause}")).reworded(text)
}
