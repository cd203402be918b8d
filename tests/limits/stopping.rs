//! No script catches or outlasts the fuel, the deadline or an interrupt.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use quirrel::{ErrorKind, Function, Result, Vm};

use crate::{assert_works, cases, new_vm, run};

fn assert_all_stop(run: impl Fn(&mut Vm, &str) -> Result<()>, is_expected: fn(&ErrorKind) -> bool) {
    for (name, source) in cases(include_str!("cases/endless.nut"), 200) {
        let mut vm = new_vm();
        let outcome = run(&mut vm, &source);
        assert!(outcome.as_ref().is_err_and(|it| is_expected(it.kind())), "{name}: {outcome:?}");
        // A hook is the script's to keep, and one of these never returns.
        if !source.contains("setdebughook") {
            assert_works(&mut vm, name);
        }
    }
}

#[test]
fn fuel_stops_every_endless_script() {
    let limited = |vm: &mut Vm, source: &str| {
        vm.set_fuel(20_000);
        run(vm, source).inspect_err(|_| assert_eq!(vm.fuel(), Some(0)))
    };
    assert_all_stop(limited, |kind| matches!(kind, ErrorKind::OutOfFuel));
}

#[test]
fn a_deadline_stops_every_endless_script() {
    let limited = |vm: &mut Vm, source: &str| {
        vm.set_timeout(Duration::from_millis(6));
        run(vm, source)
    };
    assert_all_stop(limited, |kind| matches!(kind, ErrorKind::DeadlinePassed));
}

#[test]
fn another_thread_stops_every_endless_script() {
    let limited = |vm: &mut Vm, source: &str| {
        let handle = vm.interrupt_handle();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(6));
            handle.interrupt();
        });
        run(vm, source)
    };
    assert_all_stop(limited, |kind| matches!(kind, ErrorKind::Interrupted));
}

#[test]
fn a_stop_that_came_between_calls_ends_the_next_before_it_acts() -> Result<()> {
    let mut vm = new_vm();
    let count: Function = vm.eval("local calls = 0; return @() ++calls")?;
    let handle = vm.interrupt_handle();
    handle.interrupt();
    assert!(matches!(count.call::<()>(&mut vm, ()).unwrap_err().kind(), ErrorKind::Interrupted));
    assert_eq!(count.call::<i64>(&mut vm, ())?, 1);

    handle.interrupt();
    handle.reset();
    assert_eq!(count.call::<i64>(&mut vm, ())?, 2);

    let deadline = Instant::now() + Duration::from_millis(20);
    vm.set_deadline(deadline);
    let calls = count.call(&mut vm, ()).unwrap_or(2);
    std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
    assert!(matches!(count.call::<()>(&mut vm, ()).unwrap_err().kind(), ErrorKind::DeadlinePassed));
    vm.set_deadline(None);
    assert_eq!(count.call::<i64>(&mut vm, ())?, calls + 1);
    Ok(())
}

#[test]
fn no_host_function_starts_after_an_interrupt() -> Result<()> {
    let mut vm = new_vm();
    let (handle, calls) = (vm.interrupt_handle(), Arc::new(AtomicUsize::new(0)));
    let counted = Arc::clone(&calls);
    vm.register("slow", move || {
        counted.fetch_add(1, Ordering::Relaxed);
        handle.interrupt();
    })?;
    assert!(run(&mut vm, "for (;;) slow()").is_err());
    assert_eq!(calls.load(Ordering::Relaxed), 1);
    Ok(())
}

#[test]
fn a_host_function_that_drops_or_rewords_a_stop_does_not_lift_it() -> Result<()> {
    let mut vm = new_vm();
    vm.register("dropping", |vm: &mut Vm, job: Function| job.call::<()>(vm, ()).is_ok())?;
    vm.register("rewording", |vm: &mut Vm, job: Function| {
        job.call::<()>(vm, ()).map_err(|error| error.to_string())
    })?;
    for host in ["dropping", "rewording"] {
        vm.set_fuel(10_000);
        let script =
            format!("for (;;) try {{ {host}(function() {{ for (;;) {{}} }}) }} catch (_) {{}}");
        assert!(matches!(run(&mut vm, &script).unwrap_err().kind(), ErrorKind::OutOfFuel));
    }
    Ok(())
}

#[test]
fn the_host_can_still_build_and_copy_data_after_a_stop() -> Result<()> {
    let mut vm = new_vm();
    vm.set_fuel(0);
    vm.set_deadline(Instant::now());
    assert!(run(&mut vm, "for (;;) {}").is_err());
    assert_eq!(vm.create_array(10_000)?.shallow_clone(&mut vm)?.len(&vm)?, 10_000);

    vm.set_fuel(7);
    vm.create_table_from((0..20_000).map(|key| (key, vec![key])))?.shallow_clone(&mut vm)?;
    assert_eq!(vm.fuel(), Some(7));
    Ok(())
}
