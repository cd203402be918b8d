//! Fuel measures work, whoever does it.

use quirrel::{Array, ErrorKind, Function, Result, Vm};

use crate::{MIB, new_vm};

const PLENTY: u64 = 1 << 40;

fn cost(vm: &mut Vm, function: &Function) -> Result<u64> {
    vm.set_fuel(PLENTY);
    function.call::<()>(vm, ())?;
    Ok(PLENTY - vm.fuel().unwrap())
}

#[test]
fn a_call_or_a_turn_of_a_loop_costs_one_unit() -> Result<()> {
    let mut vm = new_vm();
    let counting: Function =
        vm.eval("let f = @() 0; return function() { for (local i = 0; i < 5000; i++) f() }")?;
    assert_eq!(cost(&mut vm, &counting)?, 10_001);
    vm.set_fuel(10_001);
    counting.call::<()>(&mut vm, ())?;
    vm.set_fuel(10_000);
    assert!(matches!(counting.call::<()>(&mut vm, ()).unwrap_err().kind(), ErrorKind::OutOfFuel));
    Ok(())
}

#[test]
fn work_on_ten_times_the_data_costs_about_ten_times_the_fuel() -> Result<()> {
    let script = include_str!("cases/costly.nut");
    let costs = |size: usize| {
        let mut vm = new_vm();
        let jobs: Vec<Function> = vm.eval(format!("let N = {size}\n{script}"))?;
        jobs.iter().map(|job| cost(&mut vm, job)).collect::<Result<Vec<_>>>()
    };
    let lines = script.lines().skip_while(|line| !line.starts_with("return [")).skip(1);
    for (line, (small, large)) in lines.zip(costs(400)?.into_iter().zip(costs(4000)?)) {
        assert!((small * 3..small * 20).contains(&large), "{line} cost {small}, and then {large}");
    }
    Ok(())
}

#[test]
fn garbage_costs_more_in_a_heap_that_is_nearly_full() -> Result<()> {
    let mut vm = new_vm();
    let churn: Function = vm.eval(
        "let live = array(20_000).map(@(_) {})
        return function() { for (local i = 0; i < 20_000; i++) { let _ = [live] } }",
    )?;
    let roomy = cost(&mut vm, &churn)?;
    vm.collect_garbage();
    vm.set_memory_limit(vm.memory_used() + MIB / 64);
    assert!(cost(&mut vm, &churn)? > roomy * 5);
    Ok(())
}

#[test]
fn a_short_call_never_pays_for_the_garbage_of_earlier_ones() -> Result<()> {
    let mut vm = new_vm();
    let rule: Function = vm.eval("return @() array(1000)")?;
    let first = cost(&mut vm, &rule)?;
    for _ in 0..200 {
        assert!(cost(&mut vm, &rule)?.abs_diff(first) <= 2);
    }
    Ok(())
}

#[test]
fn a_sort_that_is_stopped_leaves_the_array_as_it_was() -> Result<()> {
    let mut vm = new_vm();
    let numbers: Vec<i64> = (0..1_000_000).map(|n| n * 7919 % 1_000_003).collect();
    let array: Array = vm.create_array_from(numbers.iter().copied())?;
    for source in ["vargv[0].sort()", "vargv[0].sort(@(a, b) a <=> b)"] {
        vm.set_fuel(10_000);
        let error = vm.compile("sort", source)?.call::<()>(&mut vm, (&array,)).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::OutOfFuel));
    }
    assert!(array.to::<Vec<i64>>(&vm)? == numbers);
    Ok(())
}
