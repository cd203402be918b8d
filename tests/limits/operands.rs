//! No built-in panics, whatever it is given.

use proptest::collection::vec;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use quirrel::{Function, Result, Value};

use crate::{MIB, assert_works, new_vm};

const CALLS_EACH: usize = 12;

#[test]
fn every_built_in_survives_extreme_operands() -> Result<()> {
    let mut vm = new_vm();
    let (builtins, attempt): (Vec<(String, Function, Value)>, Function) =
        vm.eval(include_str!("cases/operands.nut"))?;
    assert!(builtins.len() > 200);
    vm.set_memory_limit(4 * MIB);
    let (picks, mut runner) = (vec(0..10_000, 1..5), TestRunner::deterministic());
    for (name, builtin, holder) in &builtins {
        for _ in 0..CALLS_EACH {
            let picks = picks.new_tree(&mut runner).unwrap().current();
            vm.set_fuel(5000);
            let outcome =
                attempt.call::<()>(&mut vm, (builtin, holder, picks)).and_then(|()| vm.run_tasks());
            if let Err(error) = outcome {
                assert!(
                    !matches!(error.kind(), quirrel::ErrorKind::Panic { .. }),
                    "{name}: {error}"
                );
            }
        }
    }
    assert_works(&mut vm, "every built-in");
    Ok(())
}
