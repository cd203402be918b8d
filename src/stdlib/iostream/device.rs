//! What a stream reads from and writes to. Nothing here knows the VM or its limits.

use std::io::{self, Read, SeekFrom};

use crate::stdlib::output::Channel;

/// What a device holds in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::stdlib) enum Buffered {
    Nothing,
    /// Bytes that it has read ahead.
    Input,
    /// Bytes that it has yet to write.
    Output,
}

/// What can be read and positioned. The defaults suit a pipe.
pub(in crate::stdlib) trait Device: Read + Send {
    fn is_at_end(&mut self) -> bool;

    fn len(&self) -> Option<u64> {
        None
    }

    /// Gives the new position, or `None` if it stays where it was.
    fn seek(&mut self, _to: SeekFrom) -> Option<u64> {
        None
    }

    fn position(&mut self) -> Option<u64> {
        self.seek(SeekFrom::Current(0))
    }

    fn write_all(&mut self, _bytes: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn buffered(&self) -> Buffered {
        Buffered::Nothing
    }

    /// Adds to the output that is already buffered, if there is some and the bytes fit.
    fn extend_output(&mut self, _bytes: &[u8]) -> Option<()> {
        None
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn owned_bytes(&self) -> usize {
        0
    }
}

/// An output channel, which as a device has nothing to read.
#[derive(Clone, Copy)]
pub(in crate::stdlib) struct Outlet(pub Channel);

impl Read for Outlet {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Ok(0)
    }
}

impl Device for Outlet {
    fn is_at_end(&mut self) -> bool {
        true
    }
}

/// Reads into `buffer` until it is full or the device ends, and gives the count.
#[inline]
pub(super) fn fill(mut device: impl Read, buffer: &mut [u8]) -> usize {
    let mut filled = 0;
    while filled < buffer.len() {
        match device.read(&mut buffer[filled..]) {
            Ok(0) => break,
            Ok(count) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            // To a script, a stream that cannot be read is one with no data.
            Err(_) => break,
        }
    }
    filled
}
