//! The host operations, written once for every engine. Each checks what the engine gave back.

use std::hint::black_box;
use std::time::Duration;

use crate::config::config;
use crate::engine::{Engine, RichTables, Script};

/// A name, and a function that gives the nanoseconds that one operation takes.
pub type Operation = (&'static str, fn() -> f64);

/// Long enough to include many collections.
const BATCH: usize = 200_000;
const BATCHES: usize = 3;
const KEYS: [&str; 8] =
    ["id", "name", "level", "health", "stamina", "position", "inventory", "experience"];
const ARRAY_LEN: usize = 10_000;
const ARRAY_SUM: i64 = (ARRAY_LEN * (ARRAY_LEN - 1) / 2) as i64;

pub fn common<E: Engine>() -> Vec<Operation> {
    vec![
        ("Create VM", || repeat(500, || E::bare())),
        ("Create VM with libraries", || repeat(200, || E::with_libraries())),
        ("Create empty table", create_table::<E>),
        ("Insert new key, 8 keys", insert_few::<E>),
        ("Insert new key, 100k keys", insert_many::<E>),
        ("Raw get, string key", || {
            read_keys(|engine: &mut E, table, key| engine.raw_get(table, key))
        }),
        ("Set existing key", set_existing::<E>),
        ("Array push", array_push::<E>),
        ("Array index get", array_index::<E>),
        ("Array pop", array_pop::<E>),
        ("Iterate table", iterate::<E>),
        ("Host calls script", call_script::<E>),
        ("Script calls host", || script_loop::<E>(Script::CallHost)),
        ("Script calls host method", || script_loop::<E>(Script::CallMethod)),
        ("(Loop alone)", || script_loop::<E>(Script::Count)),
        ("serde to script", || serialize::<E>(10)),
        ("serde from script", || deserialize::<E>(10)),
    ]
}

pub fn of_rich_tables<E: RichTables>() -> Vec<Operation> {
    vec![
        ("Get, string key", || read_keys(|engine: &mut E, table, key| engine.get(table, key))),
        ("Raw get, VM string key", read_by_handle::<E>),
        ("Get, integer key", read_by_integer::<E>),
        ("Get via native `_get`, table", || measure_keys(E::measuring_table, E::get)),
        ("Get via native `_get`, host object", || {
            measure_keys(E::measuring_object, E::get_from_object)
        }),
        ("Registry read", read_registry::<E>),
    ]
}

/// Runs `work`, which must give `expected`, and tells how long it took.
fn timed(expected: i64, work: impl FnOnce() -> i64) -> Duration {
    let start = crate::clock();
    let found = black_box(work());
    let elapsed = crate::clock() - start;
    assert_eq!(found, expected);
    elapsed
}

/// The nanoseconds for each of the `count` operations of a batch, in the best of `batches`.
fn best(batches: usize, count: usize, batch: impl FnMut() -> Duration) -> f64 {
    let best = std::iter::repeat_with(batch).take(batches).min().unwrap();
    best.as_nanos() as f64 / count as f64
}

/// Times `step` on the numbers below `count`. It must give what `model` does.
fn steps(count: usize, model: impl Fn(usize) -> i64, mut step: impl FnMut(usize) -> i64) -> f64 {
    let expected = (0..count).map(model).sum();
    best(BATCHES, count, || timed(expected, || (0..count).map(&mut step).sum()))
}

/// Times `work`, and the drop of what it makes.
pub fn repeat<T>(count: usize, mut work: impl FnMut() -> T) -> f64 {
    steps(
        count,
        |_| 0,
        |_| {
            black_box(work());
            0
        },
    )
}

pub fn filled<E: Engine>(engine: &mut E, keys: &[impl AsRef<str>]) -> E::Table {
    let mut table = engine.table();
    for (key, value) in keys.iter().zip(0..) {
        engine.raw_set(&mut table, black_box(key.as_ref()), value);
    }
    table
}

fn small_table<E: Engine>() -> (E, E::Table) {
    let mut engine = E::bare();
    let table = filled(&mut engine, &KEYS);
    (engine, table)
}

fn create_table<E: Engine>() -> f64 {
    let mut engine = E::bare();
    repeat(BATCH, || engine.table())
}

fn insert_few<E: Engine>() -> f64 {
    let (mut engine, _holds_the_keys) = small_table::<E>();
    repeat(BATCH / KEYS.len(), || filled(&mut engine, &KEYS)) / KEYS.len() as f64
}

fn insert_many<E: Engine>() -> f64 {
    let (mut engine, keys) =
        (E::bare(), Vec::from_iter((0..100_000).map(|n| format!("key{n:07}"))));
    let fill_and_free = || {
        let table = filled(&mut engine, &keys);
        assert_eq!(engine.raw_get(&table, &keys[4321]), 4321);
        drop(table);
        engine.collect();
    };
    repeat(1, fill_and_free) / keys.len() as f64
}

fn read_keys<E: Engine>(read: impl Fn(&mut E, &E::Table, &str) -> i64) -> f64 {
    let (mut engine, table) = small_table::<E>();
    let keys = black_box(KEYS);
    steps(BATCH, |n| n as i64 % 8, |n| read(&mut engine, black_box(&table), keys[n % 8]))
}

fn read_by_handle<E: RichTables>() -> f64 {
    let (mut engine, table) = small_table::<E>();
    let keys = KEYS.map(|key| engine.key(key));
    steps(BATCH, |n| n as i64 % 8, |n| engine.raw_get_by_handle(black_box(&table), &keys[n % 8]))
}

fn read_by_integer<E: RichTables>() -> f64 {
    let key = |n: usize| (n % 1024 * 7919 + 100_000) as i64;
    let mut engine = E::bare();
    let table = engine.table();
    (0..1024).for_each(|n| engine.raw_set_by_integer(&table, key(n), n as i64));
    steps(BATCH, |n| n as i64 % 1024, |n| engine.raw_get_by_integer(black_box(&table), key(n)))
}

fn measure_keys<E: Engine, T>(make: fn(&mut E) -> T, get: impl Fn(&mut E, &T, &str) -> i64) -> f64 {
    let (mut engine, keys) = (E::bare(), black_box(KEYS));
    let object = make(&mut engine);
    steps(BATCH / 4, |n| keys[n % 8].len() as i64, |n| get(&mut engine, &object, keys[n % 8]))
}

fn read_registry<E: RichTables>() -> f64 {
    let mut engine = E::bare();
    let registry = engine.registry_with("max_retries", 7);
    steps(BATCH, |_| 7, |_| engine.registry_get(&registry, black_box("max_retries")))
}

fn set_existing<E: Engine>() -> f64 {
    let ((mut engine, mut table), keys) = (small_table::<E>(), black_box(KEYS));
    let time = steps(
        BATCH,
        |_| 0,
        |n| {
            engine.set(black_box(&mut table), keys[n % 8], n as i64);
            0
        },
    );
    assert_eq!(engine.raw_get(&table, KEYS[7]), BATCH as i64 - 1);
    time
}

/// Engines mean different things by it, so each supplies its own.
pub fn freeze<E: Engine>(freeze: impl Fn(&mut E::Table)) -> f64 {
    let (_engine, mut table) = small_table::<E>();
    repeat(BATCH, || freeze(black_box(&mut table)))
}

fn full_array<E: Engine>(engine: &mut E) -> E::Array {
    let mut array = engine.array();
    (0..ARRAY_LEN as i64).for_each(|n| engine.push(black_box(&mut array), n));
    array
}

fn array_push<E: Engine>() -> f64 {
    let mut engine = E::bare();
    repeat(BATCH / ARRAY_LEN, || full_array(&mut engine)) / ARRAY_LEN as f64
}

fn array_index<E: Engine>() -> f64 {
    let mut engine = E::bare();
    let array = full_array(&mut engine);
    let read = || (0..ARRAY_LEN).map(|index| engine.index(black_box(&array), index)).sum();
    best(30, ARRAY_LEN, || timed(ARRAY_SUM, read))
}

fn array_pop<E: Engine>() -> f64 {
    let mut engine = E::bare();
    best(30, ARRAY_LEN, || {
        let mut array = full_array(&mut engine);
        timed(ARRAY_SUM, || (0..ARRAY_LEN).map(|_| engine.pop(black_box(&mut array))).sum())
    })
}

fn iterate<E: Engine>() -> f64 {
    let (mut engine, keys) = (E::bare(), Vec::from_iter((0..1000).map(|n| format!("key{n}"))));
    let table = filled(&mut engine, &keys);
    let sum = keys.iter().zip(0..).map(|(key, value)| key.len() as i64 + value).sum();
    steps(BATCH / keys.len(), |_| sum, |_| engine.visit(black_box(&table))) / keys.len() as f64
}

fn call_script<E: Engine>() -> f64 {
    let mut engine = E::bare();
    let add = engine.function(Script::Add);
    steps(BATCH, |n| n as i64 + 1, |n| engine.call(&add, n as i64, 1))
}

fn script_loop<E: Engine>(script: Script) -> f64 {
    let mut engine = E::bare();
    let (function, turns) = (engine.function(script), BATCH as i64);
    best(BATCHES, BATCH, || timed(turns, || engine.call(&function, turns, 1)))
}

/// How many conversions of a config of that side make a batch.
pub fn conversions(side: i64) -> usize {
    (BATCH / (side * side * 10) as usize).max(4)
}

pub fn serialize<E: Engine>(side: i64) -> f64 {
    let (mut engine, config) = (E::bare(), config(side));
    repeat(conversions(side), || engine.serialize(black_box(&config)))
}

pub fn deserialize<E: Engine>(side: i64) -> f64 {
    let (mut engine, config) = (E::bare(), config(side));
    let value = engine.serialize(&config);
    assert_eq!(engine.deserialize(&value), config);
    repeat(conversions(side), || engine.deserialize(black_box(&value)))
}
