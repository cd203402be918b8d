//! Removing the spaces from the ends of a string.

use crate::heap::{Heap, Raw, Throw};
use crate::vm::Args;

/// As C's `isspace`, which unlike Rust's takes in the vertical tab.
#[inline]
pub(super) fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

#[inline]
pub(super) fn leading_spaces(text: &[u8]) -> usize {
    text.iter().take_while(|byte| is_space(byte)).count()
}

pub(super) fn strip(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    trim(heap, args.this, true, true)
}

pub(super) fn strip_start(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    trim(heap, args.this, true, false)
}

pub(super) fn strip_end(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    trim(heap, args.this, false, true)
}

fn trim(heap: &mut Heap, string: Raw, at_start: bool, at_end: bool) -> Result<Raw, Throw> {
    let text = heap.bytes(string);
    let leading = if at_start { leading_spaces(text) } else { 0 };
    let trailing = text[leading..].iter().rev().take_while(|byte| at_end && is_space(byte)).count();
    if leading + trailing == 0 {
        return Ok(string);
    }
    let kept = leading..text.len() - trailing;
    heap.meter.spend((leading + trailing) / 8)?;
    heap.substring(string, kept)
}
