//! The methods of strings, which are sequences of bytes.

use super::{from_start, join, search, slice_bounds, split, substitute, trim};
use crate::heap::{Heap, Raw, Throw};
use crate::syntax::TypeMask;
use crate::vm::{Args, Builtin, Group};

pub(super) static METHODS: Group = Group::type_methods(
    TypeMask::STRING,
    &[
        Builtin::leaf("pure len(): int", len),
        Builtin::leaf("pure hash(): int", hash),
        Builtin::leaf("pure slice([start: number, end: number]): string", slice),
        Builtin::leaf("pure hasindex(index: number, ...): bool", has_index),
        Builtin::leaf("pure indexof(part: string, [start: number]): int|null", search::index_of),
        Builtin::leaf("pure contains(part: string, [start: number]): bool", search::contains),
        Builtin::leaf("startswith(prefix: string): bool", search::starts_with),
        Builtin::leaf("endswith(suffix: string): bool", search::ends_with),
        Builtin::leaf("pure replace(old: string, new: string): string", search::replace),
        Builtin::leaf("pure tolower([start: number, end: number]): string", |heap, args| {
            change_case(heap, args, <[u8]>::make_ascii_lowercase)
        }),
        Builtin::leaf("pure toupper([start: number, end: number]): string", |heap, args| {
            change_case(heap, args, <[u8]>::make_ascii_uppercase)
        }),
        Builtin::full("pure subst(value, ...): string", substitute::substitute)
            .with_shortcut(substitute::try_substitute),
        Builtin::full("pure join(items: array, [filter: bool|function]): string", join::join)
            .with_shortcut(join::try_join),
        Builtin::full("pure concat(value, ...): string", join::concat)
            .with_shortcut(join::try_concat),
        Builtin::leaf("pure split([separator: string]): array", split::split),
        Builtin::leaf(
            "split_by_chars(separators: string, [skip_empty: bool]): array",
            split::split_by_chars,
        ),
        Builtin::leaf("strip(): string", trim::strip),
        Builtin::leaf("lstrip(): string", trim::strip_start),
        Builtin::leaf("rstrip(): string", trim::strip_end),
        Builtin::leaf("escape(): string", escape),
    ],
);

/// The methods that the `string` module also has, as functions of their first argument.
pub(in crate::stdlib) static SHARED_FUNCTIONS: Group = Group::functions(&[
    Builtin::leaf("pure strip(str: string): string", |heap, args| {
        trim::strip(heap, args.as_method())
    }),
    Builtin::leaf("pure lstrip(str: string): string", |heap, args| {
        trim::strip_start(heap, args.as_method())
    }),
    Builtin::leaf("pure rstrip(str: string): string", |heap, args| {
        trim::strip_end(heap, args.as_method())
    }),
    Builtin::leaf(
        "split_by_chars(str: string, separators: string, [skip_empty: bool]): array",
        |heap, args| split::split_by_chars(heap, args.as_method()),
    ),
    Builtin::leaf("pure escape(str: string): string", |heap, args| escape(heap, args.as_method())),
    Builtin::leaf("pure startswith(str: string, prefix: string): bool", |heap, args| {
        search::starts_with(heap, args.as_method())
    }),
    Builtin::leaf("pure endswith(str: string, suffix: string): bool", |heap, args| {
        search::ends_with(heap, args.as_method())
    }),
]);

fn len(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(Raw::index(heap.bytes(args.this).len()))
}

fn hash(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let hash = crate::stdlib::math::hash_of_text(heap.bytes(args.this)) as i64;
    Ok(Raw::int(if hash < 0 { !hash } else { hash }))
}

fn slice(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    heap.substring(args.this, slice_bounds(args, heap.bytes(args.this).len()))
}

fn has_index(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(super::is_index(args.whole(0), heap.bytes(args.this).len()))
}

/// Unlike `slice`, it refuses bounds that lie outside the string.
fn change_case(heap: &mut Heap, args: Args<'_>, change: fn(&mut [u8])) -> Result<Raw, Throw> {
    let len = heap.bytes(args.this).len();
    let start = from_start(args.whole(0), len);
    let end = from_start(args.int(1).unwrap_or(len as i64), len);
    if end < start {
        return Err(Throw::message("wrong indexes"));
    }
    if start < 0 || end > len as i64 {
        return Err(Throw::message("slice out of range"));
    }
    let mut text = heap.text();
    text.push(heap.bytes(args.this))?;
    change(&mut text[start as usize..end as usize]);
    heap.finish(text)
}

/// Quotes and backslashes get a backslash, and all that is not printable ASCII a numeric escape.
fn escape(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    const STEP: usize = 4096;
    let hex = |digit: u8| b"0123456789abcdef"[usize::from(digit)];
    let is_bare = |byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'\\' | b'"' | b'\'');
    let mut text = heap.text();
    for start in (0..heap.bytes(args.this).len()).step_by(STEP) {
        let before = text.len();
        let rest = &heap.bytes(args.this)[start..];
        for run in rest[..rest.len().min(STEP)].split_inclusive(|&byte| !is_bare(byte)) {
            let (&byte, bare) = run.split_last().unwrap_or((&0, &[]));
            text.push_short(bare)?;
            match byte {
                _ if is_bare(byte) => text.push(&[byte]),
                0 => text.push(b"\\0"),
                b' '..=b'~' => text.push(&[b'\\', byte]),
                _ => text.push(&[b'\\', b'x', hex(byte >> 4), hex(byte & 0xF)]),
            }?;
        }
        heap.meter.spend((text.len() - before) / 4)?;
    }
    heap.finish(text)
}
