//! Random well-formed programs must print the same however they are compiled and run.

mod expressions;
mod features;
mod generator;
mod statements;

use generator::Generator;
use quirrel::Vm;

fn output(source: &str) -> String {
    let (result, printed) = Vm::new().capture_output(|vm| vm.eval::<()>(source));
    result.unwrap_or_else(|error| panic!("{error}\nin this program:\n{source}"));
    printed
}

#[test]
fn the_optimiser_changes_no_output() {
    for seed in 0..100 {
        let program = Generator::new(seed).program();
        let optimised = output(&program);
        let plain = output(&format!("#disable-optimizer\n{program}"));
        assert!(!optimised.is_empty());
        assert_eq!(optimised, plain, "seed {seed}:\n{program}");
    }
}

#[test]
fn a_seed_always_gives_the_same_program() {
    assert_eq!(Generator::new(7).program(), Generator::new(7).program());
    assert_ne!(Generator::new(7).program(), Generator::new(8).program());
}
