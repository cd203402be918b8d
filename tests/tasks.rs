//! The host's side of async functions: pumping tasks, and making, settling and reading futures.

use std::sync::mpsc;

use quirrel::{Error, ErrorKind, Function, Future, Result, Table, Vm};

fn collecting_vm() -> Vm {
    let mut vm = Vm::new();
    vm.set_collect_always(true);
    vm
}

/// Starts a task that awaits `input`, and gives its future.
fn awaiting(vm: &mut Vm, input: &Future, body: &str) -> Result<Future> {
    let function: Function = vm.eval(format!("return async function(input) {{ {body} }}"))?;
    function.call(vm, (input,))
}

#[test]
fn a_task_runs_only_when_the_host_pumps() -> Result<()> {
    let mut vm = collecting_vm();
    assert!(!vm.has_ready_tasks());
    let task: Future = vm.eval("(async @() 6 * 7)()")?;
    assert!(vm.has_ready_tasks());
    assert_eq!(task.result::<i64>(&mut vm)?, None);
    vm.run_tasks()?;
    assert!(!vm.has_ready_tasks());
    assert_eq!(task.result::<i64>(&mut vm)?, Some(42));
    Ok(())
}

#[test]
fn a_host_function_hands_out_futures_that_settle_in_any_order() -> Result<()> {
    let mut vm = collecting_vm();
    let (sender, requests) = mpsc::channel();
    vm.register("fetch", move |vm: &mut Vm, key: String| -> Result<Future> {
        let reply = vm.create_future()?;
        sender.send((key, reply.clone())).map_err(Error::host)?;
        Ok(reply)
    })?;
    let all: Future =
        vm.eval(r#"require("async").Future.all(["a", "b", "c"].map(@(key) fetch(key)))"#)?;
    for (key, reply) in requests.try_iter().collect::<Vec<_>>().into_iter().rev() {
        assert!(all.is_pending(&vm)?);
        reply.resolve(&mut vm, key.to_uppercase())?;
        vm.run_tasks()?;
    }
    assert_eq!(all.result::<Vec<String>>(&mut vm)?.unwrap(), ["A", "B", "C"]);
    Ok(())
}

#[test]
fn only_the_first_settlement_counts() -> Result<()> {
    let mut vm = collecting_vm();
    let future = vm.create_future()?;
    future.resolve(&mut vm, 1)?;
    future.resolve(&mut vm, 2)?;
    future.reject(&mut vm, "late")?;
    vm.run_tasks()?;
    assert_eq!(future.result(&mut vm)?, Some(1));
    Ok(())
}

#[test]
fn a_script_catches_what_the_host_rejects_with() -> Result<()> {
    let mut vm = collecting_vm();
    let details: Table = vm.eval("return { code = 503 }")?;
    for (reason, caught) in [
        (Error::host("offline"), "offline"),
        (Error::throw(details), "503"),
        (ErrorKind::OutOfFuel.into(), "the script ran out of fuel"),
    ] {
        let input = vm.create_future()?;
        let task =
            awaiting(&mut vm, &input, r#"try await input catch (e) return $"{e?.code ?? e}""#)?;
        vm.run_tasks()?;
        input.reject(&mut vm, reason)?;
        vm.run_tasks()?;
        assert_eq!(task.result(&mut vm)?, Some(caught));
    }
    Ok(())
}

#[test]
fn an_error_of_the_host_comes_back_whole_through_every_await() -> Result<()> {
    for is_parked in [false, true] {
        let mut vm = collecting_vm();
        let input = vm.create_future()?;
        let inner = awaiting(&mut vm, &input, "await input")?;
        awaiting(&mut vm, &inner, "\nawait input")?;
        if is_parked {
            vm.run_tasks()?;
        }
        input.reject(&mut vm, anyhow::Error::from("x".parse::<u8>().unwrap_err()))?;
        let error = vm.run_tasks().unwrap_err();
        assert!(error.downcast_ref::<std::num::ParseIntError>().is_some());
        assert_eq!(error.stack().iter().map(|frame| frame.line()).collect::<Vec<_>>(), [1, 2]);
        vm.run_tasks()?;
    }
    Ok(())
}

#[test]
fn each_unhandled_failure_reaches_the_host_once() -> Result<()> {
    let mut vm = collecting_vm();
    vm.eval::<()>(
        "async function fail(n) { throw $\"{n}\" } fail(1); fail(2).markHandled(); fail(3)",
    )?;
    let messages = std::iter::from_fn(|| vm.run_tasks().err()).map(|error| error.message());
    assert_eq!(messages.collect::<Vec<_>>(), ["1", "3"]);
    Ok(())
}

#[test]
fn a_failure_that_the_host_answers_for_is_given_by_its_future_alone() -> Result<()> {
    let mut vm = collecting_vm();
    let task: Future = vm.eval("(async @() {}.absent)()")?;
    task.mark_handled(&mut vm)?;
    vm.run_tasks()?;
    let error = task.result::<()>(&mut vm).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::MissingKey { .. }), "{error}");
    Ok(())
}

#[test]
fn the_future_of_a_task_is_settled_by_the_task_alone() -> Result<()> {
    let mut vm = collecting_vm();
    let task: Future = vm.eval("(async @() 1)()")?;
    assert!(task.resolve(&mut vm, 2).is_err() && task.reject(&mut vm, "no").is_err());
    vm.run_tasks()?;
    assert_eq!(task.result(&mut vm)?, Some(1));
    Ok(())
}

#[test]
fn a_frozen_future_can_be_neither_settled_nor_written_through() -> Result<()> {
    let mut vm = collecting_vm();
    let input = vm.create_future()?;
    for body in ["input.resolve(1)", "input.reject(1)", "(await input).append(2)"] {
        awaiting(&mut vm, &input.freeze(), body)?;
    }
    let refused = input.freeze().resolve(&mut vm, 0).unwrap_err();
    let mut errors = vec![refused, vm.run_tasks().unwrap_err(), vm.run_tasks().unwrap_err()];
    input.resolve(&mut vm, [1])?;
    errors.push(vm.run_tasks().unwrap_err());
    assert!(errors.iter().all(|it| matches!(it.kind(), ErrorKind::Frozen { .. })), "{errors:?}");
    Ok(())
}

#[test]
fn only_a_future_of_this_vm_is_one() -> Result<()> {
    let (mut vm, mut other) = (Vm::new(), Vm::new());
    let error = vm.eval::<Future>("(class {})()").unwrap_err();
    assert!(error.message().starts_with("expected a future"), "{error}");
    let error = vm.create_future()?.resolve(&mut other, 1).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::WrongVm { .. }));
    Ok(())
}

#[test]
fn every_limit_stops_tasks_that_never_end() -> Result<()> {
    let limits: [fn(&mut Vm); 3] = [
        |vm| vm.set_fuel(10_000),
        |vm| vm.set_timeout(std::time::Duration::from_millis(5)),
        |vm| vm.interrupt_handle().interrupt(),
    ];
    for script in [
        "(async function() { while (true) try await null catch (_) {} })()",
        "async function again() { again() } again()",
        "(async function() { try while (true) {} catch (_) {} })()",
    ] {
        for limit in limits {
            let mut vm = Vm::new();
            vm.eval::<()>(script)?;
            limit(&mut vm);
            assert!(vm.run_tasks().unwrap_err().kind().is_limit(), "{script}");
        }
    }
    Ok(())
}

#[test]
fn queued_and_waiting_tasks_count_against_the_memory_limit() {
    for script in [
        "async function idle() {} while (true) idle()",
        "async function fork() { fork(); fork() } fork()",
        "async function deep() { await deep() } deep()",
        "async function fail() { fail(); throw 1 } fail()",
        r#"let { Future } = require("async"); let gate = Future()
           ;(async function() { while (true) { Future.race([gate]); await null } })()"#,
    ] {
        let mut vm = Vm::new();
        vm.set_memory_limit(256 << 10);
        let error = vm.eval::<()>(script).and_then(|()| vm.run_tasks()).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::OutOfMemory), "{script}: {error}");
        vm.discard_ready_tasks();
        vm.collect_garbage();
        assert!(vm.memory_used() < 64 << 10, "{script}: {}", vm.memory_used());
    }
}

#[test]
fn a_limit_fails_the_running_task_and_spares_the_others() -> Result<()> {
    let mut vm = Vm::new();
    let (spinner, other): (Future, Future) =
        vm.eval("[(async function() { while (true) {} })(), (async @() 2)()]")?;
    vm.set_fuel(1000);
    assert!(matches!(vm.run_tasks().unwrap_err().kind(), ErrorKind::OutOfFuel));
    vm.set_fuel(1000);
    vm.run_tasks()?;
    assert_eq!(other.result(&mut vm)?, Some(2));
    let error = spinner.result::<()>(&mut vm).unwrap_err();
    assert_eq!(error.message(), "the task was stopped before it could finish");
    Ok(())
}

#[test]
fn a_step_that_has_no_fuel_to_begin_is_kept() -> Result<()> {
    let mut vm = Vm::new();
    let task: Future = vm.eval("(async @() 1)()")?;
    for fuel in 0..=6 {
        vm.set_fuel(fuel);
        assert!(matches!(vm.run_tasks().unwrap_err().kind(), ErrorKind::OutOfFuel));
    }
    vm.set_fuel(None);
    vm.run_tasks()?;
    assert_eq!(task.result(&mut vm)?, Some(1));
    Ok(())
}

#[test]
fn a_failure_passes_along_a_chain_of_any_length() -> Result<()> {
    let mut vm = Vm::new();
    vm.eval::<()>(
        "async function down(n) { if (n == 0) throw \"end\"; await down(n - 1) } down(20000)",
    )?;
    assert_eq!(vm.run_tasks().unwrap_err().message(), "end");
    Ok(())
}

#[test]
fn a_task_that_nothing_can_wake_is_collected() -> Result<()> {
    let mut vm = Vm::new();
    let start: Function = vm.eval(r#"return async @() await require("async").Future()"#)?;
    let mut objects_after = |tasks| {
        (0..tasks).try_for_each(|_| start.call::<()>(&mut vm, ()))?;
        vm.run_tasks()?;
        vm.collect_garbage();
        Ok::<_, Error>(vm.object_count())
    };
    assert_eq!(objects_after(1)?, objects_after(100)?);
    Ok(())
}

#[test]
fn a_task_goes_on_in_the_friend_that_started_it() -> Result<()> {
    let mut vm = collecting_vm();
    let whose: Function = vm.eval("return async function() { await null; return ::owner }")?;
    let mut tasks = Vec::new();
    for owner in [1, 2] {
        let root = vm.create_table()?;
        root.raw_set(&mut vm, "owner", owner)?;
        let friend = vm.create_friend_with_root(&root)?;
        tasks.push((owner, friend.run(&mut vm, |vm| whose.call::<Future>(vm, ()))?));
    }
    vm.run_tasks()?;
    for (owner, task) in tasks {
        assert_eq!(task.result(&mut vm)?, Some(owner));
    }
    Ok(())
}

#[test]
fn a_host_function_may_pump_from_inside_a_task() -> Result<()> {
    let mut vm = collecting_vm();
    vm.register("pump", |vm: &mut Vm| vm.run_tasks())?;
    let task: Future = vm.eval(
        "(async function() { let inner = (async @() 5)(); pump(); return inner.getValue() })()",
    )?;
    vm.run_tasks()?;
    assert_eq!(task.result(&mut vm)?, Some(5));
    Ok(())
}

#[test]
fn a_panic_in_a_task_reaches_the_host() -> Result<()> {
    let mut vm = collecting_vm();
    vm.register("explode", || -> i64 { panic!("oops") })?;
    let other: Future =
        vm.eval("(async function() { try explode() catch (_) {} })(); (async @() 1)()")?;
    assert!(matches!(vm.run_tasks().unwrap_err().kind(), ErrorKind::Panic { .. }));
    vm.run_tasks()?;
    assert_eq!(other.result(&mut vm)?, Some(1));
    Ok(())
}
