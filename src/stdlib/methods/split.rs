//! Cutting a string into an array of strings.

use super::search::find;
use super::trim::is_space;
use crate::heap::{Heap, Raw, Throw};
use crate::vm::Args;

/// Which empty pieces are left out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Skip {
    None,
    Last,
    All,
}

/// Without a separator, it splits at runs of spaces.
pub(super) fn split(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let separator = args.get(0);
    match heap.string(separator) {
        None => split_at_bytes(heap, args.this, Skip::All, is_space),
        Some([]) => Err(Throw::message("empty separator")),
        Some(&[byte]) => split_where(heap, args.this, Skip::None, 1, |_, rest| find(rest, &[byte])),
        Some(bytes) => split_where(heap, args.this, Skip::None, bytes.len(), |heap, rest| {
            find(rest, heap.bytes(separator))
        }),
    }
}

pub(super) fn split_by_chars(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let separators = heap.bytes(args.get(0));
    if separators.is_empty() {
        return Err(Throw::message("empty separators string"));
    }
    let mut is_separator = [false; 256];
    separators.iter().for_each(|&byte| is_separator[usize::from(byte)] = true);
    heap.meter.spend_on_bytes(separators.len())?;
    let skip = if args.get(1).is_truthy() { Skip::All } else { Skip::Last };
    split_at_bytes(heap, args.this, skip, |&byte| is_separator[usize::from(byte)])
}

fn split_at_bytes(
    heap: &mut Heap,
    string: Raw,
    skip: Skip,
    is_separator: impl Fn(&u8) -> bool,
) -> Result<Raw, Throw> {
    split_where(heap, string, skip, 1, |_, rest| rest.iter().position(&is_separator))
}

/// `separator_in` finds the first separator, which is `width` bytes long, in what remains.
#[inline]
fn split_where(
    heap: &mut Heap,
    string: Raw,
    skip: Skip,
    width: usize,
    separator_in: impl Fn(&Heap, &[u8]) -> Option<usize>,
) -> Result<Raw, Throw> {
    let (pieces, len) = (heap.new_array(&[]), heap.bytes(string).len());
    heap.meter.spend_on_bytes(len)?;
    let mut start = 0;
    loop {
        let separator = separator_in(heap, &heap.bytes(string)[start..]);
        let end = separator.map_or(len, |at| start + at);
        heap.meter.spend(1)?;
        if end > start || skip == Skip::None || (skip == Skip::Last && separator.is_some()) {
            let piece = heap.substring(string, start..end)?;
            heap.array_push(pieces, piece)?;
        }
        if separator.is_none() {
            return Ok(pieces);
        }
        start = end + width;
    }
}
