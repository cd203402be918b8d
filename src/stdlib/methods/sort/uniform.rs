//! Fast sorts for arrays of only integers, only floats or only short strings.
//!
//! Equal elements of these types cannot be told apart, so an unstable sort serves.

use std::cmp::Ordering;

use crate::heap::{Heap, Kind, Raw, Throw, buffer_bytes};

/// The most elements that are sorted between two looks at the limits.
const STEP: usize = 1 << 15;
/// Comparing longer strings must spend fuel, as the general sort does.
const LONGEST_STRING: usize = 256;

/// Tells whether the array was of a kind to be sorted here.
pub(super) fn try_sort(heap: &mut Heap, array: Raw) -> Result<bool, Throw> {
    let by_value = |_: &Heap, left: &i64, right: &i64| left.cmp(right);
    match heap.items(array).get(0).map(Raw::kind) {
        Some(Kind::Int) => sort_keys(heap, array, |_, item| item.as_int(), by_value, Raw::int),
        Some(Kind::Float) => sort_keys(heap, array, float_key, by_value, |key| {
            Raw::float(f64::from_bits(mirror_negative(key) as u64))
        }),
        Some(Kind::String) => sort_keys(heap, array, string_key, by_text, |(_, string)| string),
        _ => Ok(false),
    }
}

/// A NaN has no place in the order, and -0.0 equals 0.0 although it can be told from it.
fn float_key(_: &Heap, item: Raw) -> Option<i64> {
    let float = item.as_float().filter(|it| !it.is_nan() && it.to_bits() != (-0.0f64).to_bits())?;
    Some(mirror_negative(float.to_bits() as i64))
}

/// Makes the bits of floats order as integers do. It is its own inverse.
fn mirror_negative(bits: i64) -> i64 {
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

fn string_key(heap: &Heap, item: Raw) -> Option<(u64, Raw)> {
    let text = heap.string(item).filter(|text| text.len() <= LONGEST_STRING)?;
    Some((text_prefix(text), item))
}

/// The first bytes of a string, which settle most comparisons without a look at the rest.
#[inline]
pub(in crate::stdlib) fn text_prefix(text: &[u8]) -> u64 {
    let padded = || {
        let places = text.iter().zip((0..8).rev());
        places.fold(0, |prefix, (&byte, place)| prefix | u64::from(byte) << (place * 8))
    };
    text.first_chunk().map_or_else(padded, |&bytes| u64::from_be_bytes(bytes))
}

fn by_text(heap: &Heap, left: &(u64, Raw), right: &(u64, Raw)) -> Ordering {
    left.0.cmp(&right.0).then_with(|| heap.bytes(left.1).cmp(heap.bytes(right.1)))
}

fn sort_keys<K>(
    heap: &mut Heap,
    array: Raw,
    key_of: impl Fn(&Heap, Raw) -> Option<K>,
    order: impl Fn(&Heap, &K, &K) -> Ordering,
    item_of: impl Fn(K) -> Raw,
) -> Result<bool, Throw> {
    let len = heap.items(array).len();
    heap.meter.check_room(buffer_bytes::<K>(len))?;
    heap.meter.spend(len)?;
    let mut keys = Vec::with_capacity(len);
    keys.extend(heap.items(array).iter_weak().map_while(|item| key_of(heap, item)));
    if keys.len() < len {
        return Ok(false);
    }
    if !keys.is_sorted_by(|left, right| order(heap, left, right).is_le()) {
        sort_in_steps(heap, &mut keys, &order)?;
        heap.items_mut(array)?.iter_mut().zip(keys).for_each(|(item, key)| *item = item_of(key));
    }
    Ok(true)
}

/// Halves the keys around their median until the parts are short, paying for each pass.
fn sort_in_steps<K>(
    heap: &mut Heap,
    keys: &mut [K],
    order: &impl Fn(&Heap, &K, &K) -> Ordering,
) -> Result<(), Throw> {
    let len = keys.len();
    if len <= STEP {
        heap.meter.spend(len * len.max(1).ilog2() as usize / 2)?;
        keys.sort_unstable_by(|left, right| order(heap, left, right));
        return Ok(());
    }
    heap.meter.spend(len)?;
    let (low, _, high) =
        keys.select_nth_unstable_by(len / 2, |left, right| order(heap, left, right));
    sort_in_steps(heap, low, order)?;
    sort_in_steps(heap, high, order)
}
