//! Cutting a string into an array of strings.

use std::ops::Range;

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
    match heap.string(separator).map(<[u8]>::len) {
        None => split_at_bytes(heap, args.this, Skip::All, is_space),
        Some(0) => Err(Throw::message("empty separator")),
        Some(len) => split_where(heap, args.this, Skip::None, |heap, rest| {
            find(rest, heap.bytes(separator)).map(|at| at..at + len)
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
    split_where(heap, string, skip, |_, rest| {
        rest.iter().position(&is_separator).map(|at| at..at + 1)
    })
}

/// `separator_in` finds the first separator in what remains.
#[inline]
fn split_where(
    heap: &mut Heap,
    string: Raw,
    skip: Skip,
    separator_in: impl Fn(&Heap, &[u8]) -> Option<Range<usize>>,
) -> Result<Raw, Throw> {
    let pieces = heap.new_array(&[]);
    let mut start = 0;
    loop {
        let rest = &heap.bytes(string)[start..];
        let separator = separator_in(heap, rest);
        let (len, passed) = separator.as_ref().map_or((rest.len(), 0), |it| (it.start, it.len()));
        heap.meter.spend(1)?;
        heap.meter.spend_on_bytes(passed)?;
        if len > 0 || skip == Skip::None || (skip == Skip::Last && separator.is_some()) {
            let piece = heap.substring(string, start..start + len)?;
            heap.array_push(pieces, piece)?;
        }
        if separator.is_none() {
            return Ok(pieces);
        }
        start += len + passed;
    }
}
