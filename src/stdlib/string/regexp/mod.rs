//! The `regexp` class.

mod compile;
mod matcher;
mod pattern;

use std::ops::Range;

use matcher::{Goal, Matcher};
use pattern::Pattern;

use crate::heap::{Heap, Payload, Raw, Throw};
use crate::stdlib::native_class;
use crate::syntax::TypeMask;
use crate::vm::{Args, Builtin, Group};

pub(super) static METHODS: Group = Group::methods(
    TypeMask::INSTANCE,
    &[
        Builtin::leaf("constructor(pattern: string): instance", constructor),
        Builtin::leaf("match(str: string): bool", matches),
        Builtin::leaf("search(str: string, [start: int]): table|null", search),
        Builtin::leaf("capture(str: string, [start: int]): array|null", capture),
        Builtin::leaf("subexpcount(): int", subexpcount),
        Builtin::leaf("_typeof(): string", |heap, _| Ok(heap.intern("regexp"))),
        Builtin::leaf("_cloned(other: instance)", cloned),
    ],
);

const INVALID: &str = "invalid regexp object";

struct Regexp {
    pattern: Pattern,
    /// Holds the groups of the latest match, and saves the next one from allocating.
    matcher: Matcher,
}

impl Payload for Regexp {
    fn owned_bytes(&self) -> usize {
        self.pattern.bytes() + self.matcher.bytes()
    }
}

fn regexp(heap: &Heap, this: Raw) -> Result<&Regexp, Throw> {
    heap.payload(this).ok_or_else(|| native_class::wrong_receiver(heap, this, INVALID))
}

fn constructor(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    heap.meter.spend(16 + heap.bytes(args.get(0)).len() * 4)?;
    let pattern = compile::compile(heap.bytes(args.get(0))).map_err(Throw::message)?;
    initialize(heap, args.this, pattern)
}

fn cloned(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let pattern = regexp(heap, args.get(0))?.pattern.clone();
    initialize(heap, args.this, pattern)
}

fn initialize(heap: &mut Heap, this: Raw, pattern: Pattern) -> Result<Raw, Throw> {
    if heap.instance_state(this).is_some() {
        return Err(Throw::message(INVALID));
    }
    heap.meter.spend_on_bytes(pattern.bytes())?;
    heap.meter.check_room(pattern.bytes())?;
    native_class::attach(heap, this, Regexp { pattern, matcher: Matcher::default() })?;
    Ok(Raw::NULL)
}

fn subexpcount(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(Raw::index(regexp(heap, args.this)?.pattern.groups.len()))
}

fn matches(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    run(heap, args.this, args.get(0), 0, Goal::WholeText).map(Raw::bool)
}

fn search(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let Some(start) = find(heap, args)? else { return Ok(Raw::NULL) };
    let keys = span_keys(heap);
    span_table(heap, keys, args.this, 0, start)
}

fn capture(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let Some(start) = find(heap, args)? else { return Ok(Raw::NULL) };
    let (keys, count) = (span_keys(heap), regexp(heap, args.this)?.pattern.groups.len());
    let mut spans = heap.array_buffer(count)?;
    for group in 0..count {
        spans.push(span_table(heap, keys, args.this, group, start)?);
    }
    Ok(heap.adopt_array(spans))
}

/// Searches from the optional start index, and gives that index if there is a match.
fn find(heap: &mut Heap, args: Args<'_>) -> Result<Option<usize>, Throw> {
    let start = usize::try_from(args.whole(1))
        .ok()
        .filter(|&start| start <= heap.bytes(args.get(0)).len())
        .ok_or_else(|| Throw::message("start index out of range"))?;
    Ok(run(heap, args.this, args.get(0), start, Goal::FirstMatch)?.then_some(start))
}

fn span_keys(heap: &mut Heap) -> [Raw; 2] {
    [heap.intern("begin"), heap.intern("end")]
}

/// Where a group of the latest match lies. One that took no part is empty, at 0.
fn span_table(
    heap: &mut Heap,
    keys: [Raw; 2],
    this: Raw,
    group: usize,
    offset: usize,
) -> Result<Raw, Throw> {
    let Regexp { pattern, matcher } = regexp(heap, this)?;
    let shifted = |Range { start, end }| [offset + start, offset + end];
    let span = matcher.group(pattern.groups[group]).map_or([0, 0], shifted);
    Ok(heap.new_record(&keys, &span.map(Raw::index)))
}

/// Matches the string `text` as if it began at `start`.
fn run(heap: &mut Heap, this: Raw, text: Raw, start: usize, goal: Goal) -> Result<bool, Throw> {
    let mut matcher = Matcher::default();
    let exchange = |heap: &mut Heap, matcher: &mut Matcher| {
        if let Some(regexp) = heap.payload_internal::<Regexp>(this) {
            std::mem::swap(&mut regexp.matcher, matcher);
        }
    };
    exchange(heap, &mut matcher);
    let counted = matcher.bytes();
    matcher.start(&regexp(heap, this)?.pattern, goal);
    heap.meter.spend_on_bytes(matcher.slot_bytes())?;
    let mut budget =
        heap.meter.fuel().is_none().then(|| step_budget(heap.bytes(text).len() - start));
    loop {
        let (steps, verdict) =
            matcher.run(&regexp(heap, this)?.pattern, &heap.bytes(text)[start..]);
        heap.meter.spend(steps)?;
        if let Some(is_match) = verdict {
            matcher.finish();
            heap.meter.add_bytes(matcher.bytes().saturating_sub(counted));
            exchange(heap, &mut matcher);
            return Ok(is_match);
        }
        // The next stint may double the stack.
        heap.meter.check_room(matcher.bytes().saturating_mul(2))?;
        if let Some(left) = &mut budget {
            *left = left.checked_sub(steps).ok_or_else(|| {
                Throw::message("regexp match aborted: pattern too complex for this input")
            })?;
        }
    }
}

/// What a match may take when no fuel bounds it: enough for a search that is quadratic in a
/// text of some kilobytes, or linear in one of any length.
fn step_budget(len: usize) -> usize {
    (4_000_000 + 8 * len.min(8192).pow(2)).saturating_add(len.saturating_mul(256))
}
