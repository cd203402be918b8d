//! The bytes that `readobject` consumes.
//!
//! Finding a stream costs more than decoding a value, so a blob is read ahead. Whatever is left
//! over must be given back before a script can see the blob again.

use std::io::SeekFrom;
use std::ops::Range;

use super::damaged;
use crate::heap::{Raw, Throw};
use crate::stdlib::iostream::stream::{self, Stream};
use crate::stdlib::iostream::{Device, blob};
use crate::vm::Vm;

const WINDOW: usize = 256;
const TRUNCATED: &str = "Unexpected end of data";

pub(super) struct Input {
    stream: Raw,
    window: [u8; WINDOW],
    unread: Range<usize>,
}

impl Input {
    /// `stream` must stay reachable.
    pub fn new(stream: Raw) -> Self {
        Self { stream, window: [0; WINDOW], unread: 0..0 }
    }

    /// A little-endian number of `width` bytes.
    #[inline(always)]
    pub fn bits(&mut self, vm: &mut Vm, width: usize) -> Result<u64, Throw> {
        let bytes = self.take(vm, width)?;
        Ok(bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    }

    /// A string of `len` bytes. It may collect.
    pub fn text(&mut self, vm: &mut Vm, len: usize) -> Result<Raw, Throw> {
        if len <= WINDOW {
            vm.heap.meter.spend_on_bytes(len)?;
            return self.take(vm, len).map(|bytes| vm.heap.intern(bytes));
        }
        self.give_back(vm);
        let bytes = stream::read_up_to(vm, self.stream, len)?;
        if bytes.len() == len { Ok(vm.heap.intern(bytes)) } else { Err(damaged(TRUNCATED)) }
    }

    pub fn give_back(&mut self, vm: &mut Vm) {
        let unread = std::mem::take(&mut self.unread).len();
        if unread > 0
            && let Some(Stream::Blob(blob)) = vm.heap.payload_internal(self.stream)
        {
            blob.seek(SeekFrom::Current(-(unread as i64)));
        }
    }

    #[inline(always)]
    fn take(&mut self, vm: &mut Vm, len: usize) -> Result<&[u8], Throw> {
        if self.unread.len() < len {
            self.refill(vm, len)?;
        }
        self.unread.start += len;
        Ok(&self.window[self.unread.start - len..self.unread.start])
    }

    #[inline(never)]
    fn refill(&mut self, vm: &mut Vm, needed: usize) -> Result<(), Throw> {
        self.give_back(vm);
        let wanted = if blob::contents(&vm.heap, self.stream).is_some() { WINDOW } else { needed };
        let count = stream::read(vm, self.stream, &mut self.window[..wanted])?;
        if count < needed {
            return Err(damaged(TRUNCATED));
        }
        self.unread = 0..count;
        Ok(())
    }
}
