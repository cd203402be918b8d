//! The hashes that scripts see. Scripts store them, so their values are part of the language
//! and depend neither on the VM's seed nor on the order of a table.

use crate::heap::{Heap, Kind, Raw, Throw};
use crate::vm::{Args, Call, NATIVE_OVERFLOW, Vm, too_deep};

const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;
const DEEPEST: i64 = 200;

fn mix(hash: u64, word: u64) -> u64 {
    (hash ^ word).wrapping_mul(FNV_PRIME)
}

/// FNV-1a from the end backwards, over at most 32 evenly spaced bytes taken as signed.
pub(in crate::stdlib) fn hash_of_text(text: &[u8]) -> u64 {
    let samples = text.rchunks_exact(text.len() / 32 + 1).filter_map(<[u8]>::last);
    samples.fold(FNV_OFFSET, |hash, &byte| mix(hash, byte as i8 as u64))
}

pub(super) fn shallow(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    start(heap, FNV_OFFSET, args.get(0)).map(finish).map(to_integer)
}

pub(super) fn deep(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    match call.get(vm, 1).as_int().unwrap_or(DEEPEST) {
        depth @ 1..=DEEPEST => extend(vm, FNV_OFFSET, call.get(vm, 0), depth).map(to_integer),
        _ => Err(Throw::message(format!("hashing depth must be between 1 and {DEEPEST}"))),
    }
}

fn to_integer(hash: u64) -> Raw {
    Raw::int(hash as i64 & i64::MAX)
}

/// The number that stands for a type in a hash.
fn type_code(kind: Kind) -> Option<u64> {
    Some(match kind {
        Kind::Null => 0,
        Kind::Bool => 0x8,
        Kind::Int => 0x0400_0002,
        Kind::Float => 0x0400_0004,
        Kind::String => 0x0800_0010,
        Kind::Array => 0x0800_0040,
        Kind::Class => 0x0800_4000,
        Kind::Table => 0x0a00_0020,
        Kind::Instance => 0x0a00_8000,
        _ => return None,
    })
}

/// Mixes in all of `value` but the contents of a container.
#[inline(always)]
fn start(heap: &Heap, hash: u64, value: Raw) -> Result<u64, Throw> {
    let code = type_code(value.kind());
    let hash = mix(hash, code.ok_or_else(|| Throw::wrong_type("unsupported type for hashing"))?);
    Ok(match value.kind() {
        Kind::Null | Kind::Bool | Kind::Int => mix(hash, value.bits()),
        Kind::Float => mix(hash, value.bits() ^ (value.bits() >> 42)),
        Kind::String => {
            let text = heap.bytes(value);
            mix(mix(hash, text.len() as u64), hash_of_text(text))
        }
        _ => hash,
    })
}

fn finish(hash: u64) -> u64 {
    hash ^ (hash >> 15)
}

/// Mixes `value` and `depth - 1` levels below it into `hash`.
#[inline(always)]
fn extend(vm: &mut Vm, hash: u64, value: Raw, depth: i64) -> Result<u64, Throw> {
    let mut hash = start(&vm.heap, hash, value)?;
    if depth > 1 && value.kind().is_freezable() {
        hash = vm.scoped(|vm| extend_with_contents(vm, hash, value, depth - 1))?;
    }
    Ok(finish(hash))
}

/// The elements of an array are chained. Slots are summed, so that their order does not matter.
fn extend_with_contents(vm: &mut Vm, start: u64, container: Raw, depth: i64) -> Result<u64, Throw> {
    if vm.stack_guard().is_exhausted() {
        return Err(too_deep("the data is too deep to hash", NATIVE_OVERFLOW));
    }
    vm.push(container);
    vm.safe_point(&[])?;
    let mut hash = start;
    if container.is(Kind::Array) {
        let mut index = 0;
        while let Some(item) = vm.heap.items(container).get(index) {
            vm.heap.meter.spend(1)?;
            (hash, index) = (extend(vm, hash, item, depth)?, index + 1);
        }
        return Ok(hash);
    }
    let walk = vm.walk(container)?;
    while let Some((key, value)) = vm.next(walk)? {
        let with_key = extend(vm, start, key, depth)?;
        hash = hash.wrapping_add(extend(vm, with_key, value, depth)?.wrapping_sub(start));
    }
    Ok(hash)
}
