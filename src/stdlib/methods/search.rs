//! Finding and replacing text in a string, in linear time.

use crate::heap::{Heap, Raw, Throw};
use crate::vm::Args;

/// The position of the first `needle`, which is not empty, in `haystack`.
#[inline]
pub(super) fn find(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    /// How far a plain scan is quicker than setting up a search.
    const NEAR: usize = 24;
    let (first, others) = match *needle {
        [byte] => return memchr::memchr(byte, haystack),
        [first, ref others @ ..] if needle.len() <= NEAR => (first, others),
        _ => return memchr::memmem::find(haystack, needle),
    };
    let is_match = |place: &[u8]| place[0] == first && place[1..].iter().eq(others);
    let near = haystack.windows(needle.len()).take(NEAR).position(is_match);
    near.or_else(|| Some(NEAR + memchr::memmem::find(haystack.get(NEAR..)?, needle)?))
}

fn position(heap: &mut Heap, args: Args<'_>) -> Result<Option<usize>, Throw> {
    let needle = heap.bytes(args.get(0));
    if needle.is_empty() {
        return Err(Throw::message("empty substring"));
    }
    let start = usize::try_from(args.whole(1)).unwrap_or(usize::MAX);
    let rest = heap.bytes(args.this).get(start..).unwrap_or_default();
    let found = if needle.len() <= rest.len() { find(rest, needle) } else { None };
    heap.meter.spend_on_bytes(found.map_or(rest.len(), |at| at + needle.len()))?;
    Ok(found.map(|at| start + at))
}

pub(super) fn index_of(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(position(heap, args)?.map_or(Raw::NULL, Raw::index))
}

pub(super) fn contains(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(Raw::bool(position(heap, args)?.is_some()))
}

pub(super) fn starts_with(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    has_affix(heap, args, <[u8]>::starts_with)
}

pub(super) fn ends_with(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    has_affix(heap, args, <[u8]>::ends_with)
}

#[inline]
fn has_affix(
    heap: &mut Heap,
    args: Args<'_>,
    test: impl Fn(&[u8], &[u8]) -> bool,
) -> Result<Raw, Throw> {
    let (text, affix) = (heap.bytes(args.this), heap.bytes(args.get(0)));
    let (has_it, compared) = (test(text, affix), affix.len().min(text.len()));
    heap.meter.spend_on_bytes(compared)?;
    Ok(Raw::bool(has_it))
}

pub(super) fn replace(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let (string, old, new) = (args.this, args.get(0), args.get(1));
    let (len, old_len) = (heap.bytes(string).len(), heap.bytes(old).len());
    if old_len == 0 || old_len > len {
        return Ok(string);
    }
    heap.meter.spend_on_bytes(len)?;
    let mut found = find(heap.bytes(string), heap.bytes(old));
    if found.is_none() {
        return Ok(string);
    }
    let (mut text, mut start) = (heap.text(), 0);
    while let Some(gap) = found {
        heap.meter.spend(1)?;
        let rest = &heap.bytes(string)[start..];
        text.push(&rest[..gap])?;
        text.push_short(heap.bytes(new))?;
        found = find(&rest[gap + old_len..], heap.bytes(old));
        start += gap + old_len;
    }
    text.push(&heap.bytes(string)[start..])?;
    heap.finish(text)
}
