//! Calls every row of the library's own tables on frozen data, so that a new one is covered too.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::api::ValueRef;
use crate::heap::{BuiltinId, Kind};
use crate::syntax::TypeMask;
use crate::{Array, Capability, Function, Result, Table, Value, Vm};

/// The most calls for each number of arguments. Up to this many, every choice is tried.
const CALLS: usize = 48;
/// The methods that make an instance of a class, which a script's `freeze` leaves writable.
const INSTANTIATING: [&str; 5] = ["instance", "call", "pcall", "acall", "pacall"];

struct Bench {
    vm: Vm,
    describe: Function,
    /// The functions of `meddler.nut`.
    script: [Function; 4],
    is_deep: bool,
}

impl Bench {
    fn new(is_deep: bool) -> Result<Self> {
        let mut vm = Vm::with_seed(1);
        vm.grant(Capability::Debug);
        vm.set_output(std::io::sink());
        vm.set_error_output(std::io::sink());
        vm.register("delegate_of", |vm: &mut Vm, table: Table| table.delegate(vm))?;
        let describe = vm.eval(include_str!("../../../tests/freezing/describe.nut"))?;
        let script: Vec<Function> = vm.eval(include_str!("../../../tests/freezing/meddler.nut"))?;
        Ok(Self { vm, describe, script: script.try_into().unwrap(), is_deep })
    }

    /// Calls a row on operands of the types that it takes, and gives the data before and after.
    fn meddle(&mut self, id: BuiltinId, runner: &mut TestRunner) -> Result<[String; 2]> {
        let Self { vm, describe, script: [make_data, make_operands, attempt, tamper], .. } = self;
        let data: Array = make_data.call(vm, ())?;
        if self.is_deep {
            data.deep_freeze(vm)?;
        }
        let before = describe.call(vm, (&data,))?;
        let builtin = ValueRef::new(vm, id.value()).to_value();
        let operands: Array = make_operands.call(vm, (&data,))?;
        let kinds: Vec<Kind> =
            vm.heap.items(operands.0.raw(vm)?).iter_weak().map(|it| it.kind()).collect();
        for positions in choices(vm, id, &kinds, runner) {
            let is_exempt = kinds[positions[0]] == Kind::Class
                && INSTANTIATING.contains(&vm.library.row(id).1.name);
            if is_exempt && !self.is_deep {
                continue;
            }
            let operands: Array = make_operands.call(vm, (&data,))?;
            let items = vm.heap.items(operands.0.raw(vm)?);
            let pick =
                |&at: &usize| items.iter_weak().nth(at).map(|it| ValueRef::new(vm, it).to_value());
            let chosen: Vec<Value> = positions.iter().filter_map(pick).collect();
            let result: Value = attempt.call(vm, (&builtin, chosen.clone()))?;
            while vm.run_tasks().is_err() {}
            (vm.debug.hook, vm.debug.error_handler) =
                (crate::heap::Raw::NULL, crate::heap::Raw::NULL);
            tamper.call::<()>(vm, (result,))?;
            for operand in chosen {
                // What is frozen is covered by the routes. What is not may have gained its parts.
                if !ValueRef::new(vm, operand.raw(vm)?).is_frozen() {
                    tamper.call::<()>(vm, (operand,))?;
                }
            }
        }
        Ok([before, describe.call(vm, (&data,))?])
    }
}

/// Lists of positions among the operands: that of `this`, then those of the arguments.
fn choices(vm: &Vm, id: BuiltinId, kinds: &[Kind], runner: &mut TestRunner) -> Vec<Vec<usize>> {
    let (group, row) = vm.library.row(id);
    // A function ignores its `this`, and so does the constructor of a type.
    let ignores_this =
        group.receiver == TypeMask::ANY || (group.are_type_methods && row.name == "constructor");
    let receiver = if ignores_this { TypeMask::NULL } else { group.receiver };
    let masks = row.parameters().iter().map(|&(_, mask)| mask).chain(row.variadic);
    let fitting = |mask: TypeMask| -> Vec<usize> {
        (0..kinds.len()).filter(|&at| kinds[at].mask().intersects(mask)).collect()
    };
    let candidates: Vec<_> = [receiver].into_iter().chain(masks).map(fitting).collect();
    let mut all = Vec::new();
    for count in row.required + 1..=candidates.len() {
        let slots = &candidates[..count];
        if slots.iter().map(Vec::len).product::<usize>() <= CALLS {
            all.extend(slots.iter().fold(vec![vec![]], |lists: Vec<Vec<usize>>, slot| {
                lists
                    .iter()
                    .flat_map(|list| slot.iter().map(move |&at| [&**list, &[at]].concat()))
                    .collect()
            }));
        } else {
            let strategy: Vec<_> = slots.iter().cloned().map(select).collect();
            all.extend((0..CALLS).map(|_| strategy.new_tree(runner).unwrap().current()));
        }
    }
    assert!(!all.is_empty(), "no operands suit `{}`", row.name);
    all
}

fn assert_no_built_in_changes_data(is_deep: bool) -> Result<()> {
    let mut runner = TestRunner::new(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    });
    let mut bench = Bench::new(is_deep)?;
    for (id, row) in bench.vm.library.rows(|_| true) {
        let [before, after] = bench.meddle(id, &mut runner)?;
        assert!(before == after, "`{}` let the data change from\n{before}\nto\n{after}", row.name);
    }
    Ok(())
}

#[test]
fn no_built_in_changes_what_a_script_froze() -> Result<()> {
    assert_no_built_in_changes_data(false)
}

#[test]
fn no_built_in_changes_what_the_host_froze() -> Result<()> {
    assert_no_built_in_changes_data(true)
}
