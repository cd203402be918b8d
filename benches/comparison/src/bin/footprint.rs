//! `footprint ENGINE` prints as JSON the bytes that its objects hold from the allocator.
//!
//! Counting slows every allocation, which is why this is not part of the worker.

use std::alloc::System;

use anyhow::{Result, bail};
use comparison::engine::{Engine, Script};
use comparison::operations::filled;
use comparison::rhai_engine::Rhai;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// An engine that can put a table in an array, where no handle is needed to keep it.
trait Nesting: Engine {
    fn store(&mut self, array: &mut Self::Array, index: usize, table: Self::Table);
}

impl Nesting for quirrel::Vm {
    fn store(&mut self, array: &mut Self::Array, index: usize, table: Self::Table) {
        array.set(self, index, table).unwrap();
    }
}

impl Nesting for mlua::Lua {
    fn store(&mut self, array: &mut Self::Array, index: usize, table: Self::Table) {
        array.raw_set(index + 1, table).unwrap();
    }
}

impl Nesting for Rhai {
    fn store(&mut self, array: &mut Self::Array, index: usize, table: Self::Table) {
        array.as_array_mut().unwrap()[index] = table;
    }
}

/// The bytes that are still allocated while the result of `make` lives.
fn held<T>(make: impl FnOnce() -> T) -> f64 {
    let region = Region::new(ALLOCATOR);
    let _made = make();
    let change = region.change();
    change.bytes_allocated as f64 - change.bytes_deallocated as f64
}

/// The mean over many live tables, less what holds them. The vacant room of arenas counts.
fn table<E: Nesting>(keys: &[&str]) -> f64 {
    const COUNT: usize = 100_000;
    let mut engine = E::bare();
    let (_holds_the_keys, mut holder) = (filled(&mut engine, keys), engine.array());
    (0..COUNT).for_each(|_| engine.push(&mut holder, 0));
    let fill = || {
        for index in 0..COUNT {
            let table = filled(&mut engine, keys);
            engine.store(&mut holder, index, table);
        }
        engine.collect();
    };
    held(fill) / COUNT as f64
}

fn element<E: Engine>() -> f64 {
    const COUNT: i64 = 1 << 17;
    let mut engine = E::bare();
    let mut array = engine.array();
    held(|| (0..COUNT).for_each(|n| engine.push(&mut array, n))) / COUNT as f64
}

fn footprints<E: Nesting>() -> [(&'static str, f64); 5] {
    let used = || {
        let mut engine = E::bare();
        let add = engine.function(Script::Add);
        assert_eq!(engine.call(&add, 1, 2), 3);
        engine.collect();
        (add, engine)
    };
    // What a process sets up once is no part of a VM.
    drop(used());
    [
        ("New VM", held(|| Box::new(E::bare()))),
        ("VM after its first call", held(|| Box::new(used()))),
        ("Empty table", table::<E>(&[])),
        ("4-field table", table::<E>(&["x", "y", "z", "w"])),
        ("Array element", element::<E>()),
    ]
}

fn main() -> Result<()> {
    let footprints = match std::env::args().nth(1).as_deref() {
        Some("quirrel") => footprints::<quirrel::Vm>(),
        Some("lua") => footprints::<mlua::Lua>(),
        Some("rhai") => footprints::<Rhai>(),
        _ => bail!("usage: footprint ENGINE"),
    };
    println!("{}", serde_json::to_string(&footprints)?);
    Ok(())
}
