//! Draws random values, with far more weight on the edges than chance would give them.

use fastrand::Rng;

use super::Data;

/// Draws a value of one kind.
pub(super) type Draw = fn(&mut Rng) -> Data;

/// The levels of containers in a value.
const DEPTH: u32 = 3;

const FLOATS: [f64; 15] = [
    0.0,
    0.1,
    0.5,
    1.0,
    1.5,
    f64::NAN,
    f64::INFINITY,
    f64::MAX,
    f64::MIN_POSITIVE,
    f64::EPSILON,
    f64::from_bits(1),
    f32::MAX as f64,
    (1u64 << 32) as f64,
    (1u64 << 53) as f64,
    (1u64 << 63) as f64,
];

/// Among them are look-alikes of other types, and names that mean something to a table.
const TEXTS: [&str; 16] = [
    "", "", "1", "1.0", "0", "-1", "true", "null", " ", "a", "A", "len", "_get", "%s", "{}", "\r\n",
];

const ODD_CHARACTERS: [char; 14] =
    ['\0', '\n', '\t', ' ', '"', '\\', '/', '.', 'é', 'ß', 'İ', '€', '\u{feff}', '🦀'];

/// A byte that UTF-8 never has, a stray continuation, a cut-off character and a surrogate.
const NOT_UTF8: [&[u8]; 4] = [b"\xff", b"\x80", b"\xe2\x82", b"\xed\xa0\x80"];

const FUNCTIONS: [&str; 5] = [
    "@(...) null",
    "@(...) true",
    "@(...) vargv?[0]",
    "@(...) [vargv]",
    "@(...) assert(false, \"the callback failed\")",
];

const OBJECTS: [&str; 6] = [
    "(class { x = 1 })",
    "(class { x = 1 })()",
    "(function() { yield 1 })()",
    "newthread(@() null)",
    "(function() { let a = []; a.append(a); return a })()",
    "(function() { let t = {}; t.self <- t; return t })()",
];

pub(super) fn pick<'a, T>(rng: &mut Rng, choices: &'a [T]) -> &'a T {
    &choices[rng.usize(..choices.len())]
}

pub(super) fn null(_: &mut Rng) -> Data {
    Data::Null
}

pub(super) fn boolean(rng: &mut Rng) -> Data {
    Data::Bool(rng.bool())
}

pub(super) fn integer(rng: &mut Rng) -> Data {
    Data::Integer(match rng.u8(..10) {
        0..3 => rng.i64(-1..=2),
        3..5 => rng.i64(0..=100),
        5..7 => *pick(rng, &[i64::MIN, i64::MAX, i64::MIN, i64::MAX, i64::MIN + 1, i64::MAX - 1]),
        7..9 => {
            let power = 1 << pick(rng, &[7, 8, 15, 16, 31, 32, 53]);
            power * pick(rng, &[1, 1, -1]) + rng.i64(-1..=1)
        }
        _ => rng.i64(..) >> rng.u32(..64),
    })
}

pub(super) fn float(rng: &mut Rng) -> Data {
    let size = match rng.u8(..8) {
        0 => *pick(rng, &[0.0, f64::NAN, f64::INFINITY]),
        1..5 => *pick(rng, &FLOATS),
        5..7 => f64::from(rng.u16(..1000)) / pick(rng, &[1.0, 4.0, 100.0]),
        // No script can write a NaN with a payload, and `min` leaves none.
        _ => f64::from_bits(rng.u64(..) >> 1).min(f64::MAX),
    };
    Data::Float(if rng.u8(..3) == 0 { -size } else { size })
}

/// Mostly short, but at times long enough for a table or a string to change its storage.
fn length(rng: &mut Rng, longest: usize) -> usize {
    if rng.u8(..8) == 0 { rng.usize(..=longest) } else { rng.usize(..=4) }
}

fn characters(rng: &mut Rng) -> String {
    if rng.u8(..3) == 0 {
        return pick(rng, &TEXTS).to_string();
    }
    let character = |rng: &mut Rng| match rng.u8(..8) {
        0..4 => rng.char('a'..='e'),
        4 => rng.char(' '..='~'),
        5..7 => *pick(rng, &ODD_CHARACTERS),
        _ => rng.char(..),
    };
    (0..length(rng, 48)).map(|_| character(rng)).collect()
}

pub(super) fn text(rng: &mut Rng) -> Data {
    Data::String(characters(rng).into())
}

pub(super) fn string(rng: &mut Rng) -> Data {
    let mut bytes = characters(rng).into_bytes();
    if rng.u8(..6) == 0 {
        let at = rng.usize(..=bytes.len());
        bytes.splice(at..at, pick(rng, &NOT_UTF8).iter().copied());
    }
    Data::String(bytes)
}

pub(super) fn scalar(rng: &mut Rng) -> Data {
    pick(rng, &[null, boolean, integer, integer, float, float, string, string])(rng)
}

/// Keys that a careless conversion would take for one another.
fn look_alikes(rng: &mut Rng) -> [Data; 4] {
    match rng.bool() {
        true => [1.into(), 1.0.into(), "1".into(), true.into()],
        false => [0.into(), 0.0.into(), (-0.0).into(), "0".into()],
    }
}

pub(super) fn key(rng: &mut Rng) -> Data {
    match rng.u8(..4) {
        0 => look_alikes(rng)[rng.usize(..4)].clone(),
        1 => scalar(rng),
        _ => text(rng),
    }
}

pub(super) fn array_of(rng: &mut Rng, item: impl Fn(&mut Rng) -> Data) -> Data {
    let mut items: Vec<_> = (0..length(rng, 20)).map(|_| item(rng)).collect();
    if !items.is_empty() && rng.u8(..3) == 0 {
        items.push(pick(rng, &items).clone());
    }
    Data::Array(items)
}

pub(super) fn table_of(rng: &mut Rng, key: Draw, value: impl Fn(&mut Rng) -> Data) -> Data {
    Data::Table((0..length(rng, 20)).map(|_| (key(rng), value(rng))).collect())
}

fn array_within(rng: &mut Rng, depth: u32) -> Data {
    match rng.u8(..3) {
        0 => {
            let uniform = *pick(rng, &[integer, float, string]);
            array_of(rng, uniform)
        }
        _ => array_of(rng, |rng| data_within(rng, depth - 1)),
    }
}

fn table_within(rng: &mut Rng, depth: u32) -> Data {
    let mut table = table_of(rng, key, |rng| data_within(rng, depth - 1));
    if let (Data::Table(slots), 0) = (&mut table, rng.u8(..5)) {
        slots.extend(look_alikes(rng).map(|key| (key, scalar(rng))));
    }
    table
}

fn container_within(rng: &mut Rng, depth: u32) -> Data {
    pick(rng, &[array_within, table_within])(rng, depth)
}

fn data_within(rng: &mut Rng, depth: u32) -> Data {
    if rng.u32(..2 * DEPTH) >= depth {
        return scalar(rng);
    }
    let container = container_within(rng, depth);
    sometimes_frozen(rng, container)
}

pub(super) fn sometimes_frozen(rng: &mut Rng, data: Data) -> Data {
    let freezes = matches!(data, Data::Array(_) | Data::Table(_)) && rng.u8(..5) == 0;
    if freezes { Data::Frozen(data.into()) } else { data }
}

pub(super) fn array(rng: &mut Rng) -> Data {
    array_within(rng, DEPTH)
}

pub(super) fn table(rng: &mut Rng) -> Data {
    table_within(rng, DEPTH)
}

pub(super) fn frozen(rng: &mut Rng) -> Data {
    Data::Frozen(container_within(rng, DEPTH).into())
}

pub(super) fn data(rng: &mut Rng) -> Data {
    data_within(rng, DEPTH)
}

pub(super) fn function(rng: &mut Rng) -> Data {
    Data::Expression(pick(rng, &FUNCTIONS).to_string())
}

/// What is neither a function nor data that can be copied.
pub(super) fn object(rng: &mut Rng) -> Data {
    Data::Expression(pick(rng, &OBJECTS).to_string())
}

pub(super) fn anything(rng: &mut Rng) -> Data {
    pick(rng, &[data, data, data, data, function, object])(rng)
}
