//! Searches for the smallest value that still fails.
//!
//! It tries the values one step simpler, boldest first, and starts again from any that fails.
//! Every step is strictly simpler, so the search ends.

use std::collections::BTreeMap;
use std::iter::{empty, once, successors};

use proptest::strategy::ValueTree;

use super::Data;

type Candidates<T> = Box<dyn Iterator<Item = T>>;

pub(super) struct Shrinker {
    current: Data,
    /// The last value that failed, and the simpler ones not yet tried in its place.
    search: Option<(Data, Candidates<Data>)>,
    is_minimal: bool,
    /// Whether a value is still of the strategy's kind.
    belongs: fn(&Data) -> bool,
}

impl Shrinker {
    pub fn new(current: Data, belongs: fn(&Data) -> bool) -> Self {
        Self { current, search: None, is_minimal: false, belongs }
    }

    /// Moves to the next candidate, or back to the failing value if there is none.
    fn advance(&mut self) -> bool {
        let Some((failing, mut candidates)) = self.search.take() else { return false };
        match candidates.find(self.belongs) {
            Some(next) => (self.current, self.search) = (next, Some((failing, candidates))),
            None => (self.current, self.is_minimal) = (failing, true),
        }
        true
    }
}

impl ValueTree for Shrinker {
    type Value = Data;

    fn current(&self) -> Data {
        self.current.clone()
    }

    fn simplify(&mut self) -> bool {
        if !self.is_minimal {
            let candidates = simpler_repeats(self.current()).chain(simpler(self.current()));
            self.search = Some((self.current(), Box::new(candidates)));
            self.advance();
        }
        !self.is_minimal
    }

    fn complicate(&mut self) -> bool {
        self.advance()
    }
}

fn simpler(data: Data) -> Candidates<Data> {
    let alike: Candidates<Data> = match data {
        Data::Null => return Box::new(empty()),
        Data::Bool(false) => Box::new(empty()),
        // It may be a container that holds itself, where a plain one would fail as well.
        Data::Expression(_) => {
            let (array, table) = (Data::Array(Vec::new()), Data::Table(BTreeMap::new()));
            let nested_table = Data::Table([("a".into(), table.clone())].into());
            Box::new([array.clone(), table, Data::Array(vec![array]), nested_table].into_iter())
        }
        Data::Bool(true) => Box::new(once(Data::Bool(false))),
        Data::Integer(value) => Box::new(simpler_integers(value).map(Data::Integer)),
        Data::Float(value) => Box::new(simpler_floats(value).map(Data::Float)),
        Data::String(bytes) => Box::new(simpler_strings(&bytes).map(Data::String)),
        Data::Array(items) => {
            let shorter = simpler_lists(items.clone(), simpler).map(Data::Array);
            Box::new(items.into_iter().chain(shorter))
        }
        Data::Table(slots) => {
            let smaller = simpler_lists(slots.clone().into_iter().collect(), simpler_slots);
            let smaller = smaller.map(|slots| Data::Table(slots.into_iter().collect()));
            Box::new(slots.into_values().chain(smaller))
        }
        Data::Frozen(inner) => {
            let containers = simpler(*inner.clone())
                .filter(|data| matches!(data, Data::Array(_) | Data::Table(_)));
            Box::new(once(*inner).chain(containers.map(|data| Data::Frozen(data.into()))))
        }
    };
    Box::new(once(Data::Null).chain(alike))
}

/// Simplifies every copy of a repeated scalar at once, for a failure that needs them equal.
fn simpler_repeats(data: Data) -> impl Iterator<Item = Data> {
    let mut counts = BTreeMap::<Data, usize>::new();
    map_scalars(&data, &mut |scalar| {
        *counts.entry(scalar.clone()).or_default() += 1;
        Data::Null
    });
    counts.into_iter().filter(|&(_, count)| count > 1).flat_map(move |(old, _)| {
        let data = data.clone();
        simpler(old.clone()).map(move |new| {
            map_scalars(&data, &mut |scalar| if *scalar == old { &new } else { scalar }.clone())
        })
    })
}

fn map_scalars(data: &Data, map: &mut impl FnMut(&Data) -> Data) -> Data {
    let mut within = |inner| map_scalars(inner, map);
    match data {
        Data::Array(items) => Data::Array(items.iter().map(within).collect()),
        Data::Table(slots) => {
            Data::Table(slots.iter().map(|(key, value)| (within(key), within(value))).collect())
        }
        Data::Frozen(inner) => Data::Frozen(within(inner).into()),
        scalar => map(scalar),
    }
}

fn simpler_slots((key, value): (Data, Data)) -> Candidates<(Data, Data)> {
    let (same_key, same_value) = (key.clone(), value.clone());
    let by_value = simpler(value).map(move |value| (same_key.clone(), value));
    Box::new(by_value.chain(simpler(key).map(move |key| (key, same_value.clone()))))
}

/// `value`, its half, its quarter and so on, down to one.
fn halvings(value: i64) -> impl Iterator<Item = i64> {
    successors(Some(value), |step| Some(step / 2)).take_while(|&step| step != 0)
}

fn simpler_integers(value: i64) -> impl Iterator<Item = i64> {
    let small = [0, 1, -1].into_iter().filter(move |_| value.unsigned_abs() > 1);
    let positive = value.checked_neg().filter(|&negated| negated > 0);
    small.chain(positive).chain(halvings(value).map(move |step| value - step))
}

fn simpler_floats(value: f64) -> impl Iterator<Item = f64> {
    let complexity = |float: f64| {
        let digits = if float.fract() == 0.0 { 0 } else { float.abs().to_string().len() };
        (!float.is_finite(), digits, float.abs().to_bits(), float.is_sign_negative())
    };
    let sizes = [0.0, 1.0, 0.5, f64::MAX, value.abs().sqrt().trunc(), value.trunc()];
    let rounded = [1e1, 1e2, 1e4].map(|scale| (value * scale).round() / scale);
    let nearer = (1..=53).map(move |halvings| (value - value / 2f64.powi(halvings)).trunc());
    let same_sign =
        sizes.into_iter().chain(rounded).chain(nearer).map(move |it| it.copysign(value));
    ([0.0, value.abs()].into_iter().chain(same_sign))
        .filter(move |&it| !it.is_nan() || value.is_nan())
        .filter(move |&it| complexity(it) < complexity(value))
}

/// It works on whole characters, so that text stays UTF-8.
fn simpler_strings(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> + use<> {
    let mut pieces = Vec::new();
    for chunk in bytes.utf8_chunks() {
        pieces.extend(chunk.valid().chars().map(|character| character.to_string().into_bytes()));
        pieces.extend(chunk.invalid().iter().map(|&byte| vec![byte]));
    }
    let plainer = |piece: Vec<u8>| -> Candidates<Vec<u8>> {
        let plain = [&b"a"[..], b"b", "é".as_bytes(), b"\xff"].map(<[u8]>::to_vec);
        Box::new(plain.into_iter().take_while(move |plain| *plain != piece))
    };
    simpler_lists(pieces, plainer).map(|pieces| pieces.concat())
}

/// The list without ever shorter runs of items, and then with each item made simpler.
fn simpler_lists<T: Clone + 'static>(
    items: Vec<T>,
    simpler_item: fn(T) -> Candidates<T>,
) -> impl Iterator<Item = Vec<T>> {
    let (len, whole) = (items.len(), items.clone());
    let runs = halvings(len as i64)
        .map(|run| run as usize)
        .flat_map(move |run| (0..len).step_by(run).map(move |start| (start, len.min(start + run))));
    let shorter = runs.map(move |(start, end)| [&whole[..start], &whole[end..]].concat());
    shorter.chain((0..len).flat_map(move |index| {
        let mut items = items.clone();
        simpler_item(items[index].clone()).map(move |item| {
            items[index] = item;
            items.clone()
        })
    }))
}
