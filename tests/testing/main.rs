//! The property-testing kit: its values, and each check on faulty and on correct code.
#![cfg(feature = "proptest")]

mod agreement;
mod arguments;
mod data;
mod leaks;
mod misuse;
mod order;
mod panics;
mod round_trip;
mod strategies;

use proptest::test_runner::{Config, RngSeed};
use quirrel::bounds::HostFn;
use quirrel::testing::{Checker, Failure};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A checker whose VMs have `function` under the name `f`.
fn with_f<M>(function: impl HostFn<M> + Clone) -> Checker<'static> {
    Checker::new(move |vm| vm.register("f", function.clone()))
}

#[track_caller]
fn assert_reports(outcome: Result<(), Failure>, input: &str, reason: &str) {
    let failure = outcome.unwrap_err();
    assert!(failure.input() == input && failure.reason().contains(reason), "{failure}");
}
