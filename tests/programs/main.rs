//! Random well-formed programs must print the same however they are compiled and run.

mod expressions;
mod features;
mod generator;
mod statements;

use std::ops::Range;

use generator::Generator;
use quirrel::{Capability, Vm};

fn output(mut vm: Vm, source: &str) -> String {
    let (result, printed) = vm.capture_output(|vm| vm.eval::<()>(source));
    result.unwrap_or_else(|error| panic!("{error}\nin this program:\n{source}"));
    printed
}

/// `prepare` readies a VM, and `heading` goes before each program.
#[track_caller]
fn assert_unchanged(seeds: Range<u64>, heading: &str, prepare: impl Fn(&mut Vm)) {
    for seed in seeds {
        let program = Generator::new(seed).program();
        let usual = output(Vm::with_seed(seed), &program);
        assert!(!usual.is_empty());
        let mut vm = Vm::with_seed(!seed);
        prepare(&mut vm);
        assert_eq!(output(vm, &format!("{heading}\n{program}")), usual, "seed {seed}:\n{program}");
    }
}

#[test]
fn the_optimiser_changes_no_output() {
    assert_unchanged(0..80, "#disable-optimizer", |_| {});
}

#[test]
fn collecting_at_every_safe_point_changes_no_output() {
    assert_unchanged(80..90, "", |vm| vm.set_collect_always(true));
}

/// Under a debug hook the VM takes none of its short cuts.
#[test]
fn the_fast_paths_change_no_output() {
    let heading = "require(\"debug\").setdebughook(@(...) null)";
    assert_unchanged(90..110, heading, |vm| vm.grant(Capability::Debug));
}

#[test]
fn a_seed_always_gives_the_same_program() {
    assert_eq!(Generator::new(7).program(), Generator::new(7).program());
    assert_ne!(Generator::new(7).program(), Generator::new(8).program());
}
