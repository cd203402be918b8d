//! Times the operations at the boundary between the host and scripts.
//!
//! `cargo bench -- TEXT` runs those whose name contains the text. The package in
//! `benches/comparison` runs the same operations on other engines.

mod config;
mod engine;
mod operations;
mod quirrel_engine;

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use quirrel::{Function, Vm};

use config::config;
use operations::{Operation, conversions, deserialize, repeat, serialize};

const ROUNDS: usize = 5;

const FURTHER: [Operation; 8] = [
    ("serde to script, 10 leaves", || serialize::<Vm>(1)),
    ("serde from script, 10 leaves", || deserialize::<Vm>(1)),
    ("serde to script, 100k leaves", || serialize::<Vm>(100)),
    ("serde from script, 100k leaves", || deserialize::<Vm>(100)),
    ("Expose frozen config", expose),
    ("Iterate table with a cursor", step_cursor),
    ("Request in a new friend VM", request_in_friend),
    ("Evaluate a line in a new VM", || repeat(2000, || Vm::new().eval::<i64>("6 * 7").unwrap())),
];

fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

fn expose() -> f64 {
    let (mut vm, config) = (Vm::new(), config(10));
    repeat(conversions(10), || vm.expose("config", &config).unwrap())
}

fn step_cursor() -> f64 {
    let mut vm = Vm::new();
    let table = vm.create_table_from((0..1000).map(|n| (format!("key{n}"), n))).unwrap();
    let walk = || {
        let (mut cursor, mut sum) = (table.cursor(), 0);
        while let Some((_, value)) = cursor.next::<&[u8], i64>(&mut vm).unwrap() {
            sum += value;
        }
        assert_eq!(sum, 499_500);
    };
    repeat(200, walk) / 1000.0
}

/// Makes a root table and a friend around it, and calls a rule there that reads frozen config.
fn request_in_friend() -> f64 {
    let mut vm = Vm::new();
    vm.expose("config", &config(10)).unwrap();
    let rule: Function = vm.eval("@(index) ::port <- config[::group][index].port").unwrap();
    repeat(50_000, || {
        let root = vm.create_table_from([("group", "group-3")]).unwrap();
        let friend = vm.create_friend_with_root(&root).unwrap();
        assert_eq!(friend.run(&mut vm, |vm| rule.call::<i64>(vm, (4,))).unwrap(), 8034);
    })
}

fn main() {
    let filter = std::env::args().skip(1).find(|it| !it.starts_with('-')).unwrap_or_default();
    // `cargo test --benches` leaves the flag out, and only wants the checks to run.
    let rounds = if std::env::args().any(|it| it == "--bench") { ROUNDS } else { 1 };
    for (name, measure) in quirrel_engine::operations().into_iter().chain(FURTHER) {
        if name.contains(&filter) {
            let best = (0..rounds).map(|_| measure()).fold(f64::INFINITY, f64::min);
            println!("{name:<40}{best:>12.1} ns");
        }
    }
}
