//! The memory limit counts all that a script can make grow, and the memory comes back.

use quirrel::{ErrorKind, Function, Result, Vm};

use crate::{MIB, assert_works, cases, new_vm, run};

fn assert_out_of_memory(outcome: Result<()>, context: &str) {
    let is_refused = outcome.as_ref().is_err_and(|it| matches!(it.kind(), ErrorKind::OutOfMemory));
    assert!(is_refused, "{context}: {outcome:?}");
}

#[test]
fn a_new_vm_refuses_more_than_a_gibibyte() {
    let mut vm = Vm::new();
    assert_eq!(vm.memory_limit(), 1024 * MIB);
    assert_out_of_memory(run(&mut vm, "array(70_000_000)"), "an array");
}

#[test]
fn every_kind_of_growth_meets_the_limit() {
    for (name, source) in cases(include_str!("cases/growth.nut"), 2000) {
        let mut vm = new_vm();
        vm.set_memory_limit(MIB / 2);
        assert_out_of_memory(run(&mut vm, &source), name);
        assert!(vm.memory_used() <= MIB, "{name} left {} bytes", vm.memory_used());

        // These leave their data where the VM keeps it for later calls.
        vm.discard_ready_tasks();
        if !["keepref", "persist", "global const"].iter().any(|word| source.contains(word)) {
            vm.collect_garbage();
            assert!(vm.memory_used() < MIB / 6, "{name} kept {} bytes", vm.memory_used());
            assert_works(&mut vm, name);
        }
    }
}

#[test]
fn no_script_catches_the_limit() {
    let guards = [
        "try { grow() } catch (_) {}",
        "try { grow.pcall(null) } catch (_) {}",
        "try { newthread(grow).call() } catch (_) {}",
        "try { resume (function() { yield grow() })() } catch (_) {}",
        "(async function() { try { await (async @() grow())() } catch (_) {} })()",
        "print((class { function _tostring() { grow() } })())",
        "try { assert(false, grow) } catch (_) {}",
        r#"require("debug").seterrorhandler(@(_) grow()); throw 1"#,
        r#"try { compilestring("const C = f()", "text", { f = grow })() } catch (_) {}"#,
    ];
    for guard in guards {
        let script = format!("function [pure] grow() {{ array(1 << 40) }};\n{guard}");
        assert_out_of_memory(run(&mut new_vm(), &script), guard);
    }
}

#[test]
fn many_values_that_each_fit_are_counted_together() -> Result<()> {
    let mut vm = new_vm();
    vm.set_memory_limit(8 * MIB);
    let kept = vm.create_array(0)?;
    let script = r#"
        let page = require("iostream").blob(512 << 10).as_string()
        for (local i = 0; i < 400; i++) { let text = page + i; vargv[0].append(@() text) }
    "#;
    assert_out_of_memory(vm.compile("pages", script)?.call(&mut vm, (&kept,)), "pages");
    assert!((13..=16).contains(&kept.len(&vm)?));
    Ok(())
}

#[test]
fn one_refusal_spoils_no_later_call() -> Result<()> {
    let mut vm = new_vm();
    vm.set_memory_limit(MIB);
    let greedy: Function = vm.eval("return function() { for (local kept; ; ) kept = [kept] }")?;
    let small: Function = vm.eval("return @(n) [n, n].len()")?;
    vm.collect_garbage();
    let before = vm.memory_used();
    for _ in 0..3 {
        assert_out_of_memory(greedy.call(&mut vm, ()), "a list");
        assert_eq!(small.call::<i64>(&mut vm, (1,))?, 2);
        assert!(vm.memory_used() < before + 1024);
    }
    assert_works(&mut Vm::new(), "another VM ran out");
    Ok(())
}

#[test]
fn the_host_can_empty_a_vm_that_a_script_left_full() -> Result<()> {
    let mut vm = new_vm();
    vm.set_memory_limit(MIB);
    assert_out_of_memory(run(&mut vm, "::kept <- null; for (;;) ::kept = [::kept]"), "a list");
    vm.root()?.raw_delete::<()>(&mut vm, "kept")?;
    assert_works(&mut vm, "the root was emptied");
    Ok(())
}

#[test]
fn garbage_is_collected_before_any_request_is_refused() -> Result<()> {
    let makers = [
        "array(16_000)",
        "[].resize(16_000)",
        "clone list",
        "list.map(@(n) n)",
        "[].extend(list)",
        "list.slice(0, 2000).totable()",
        "text + i",
        r#""".join([text, i])"#,
        r#"format("%s%d", text, i)"#,
        "blob(250_000)",
        "blob().writestring(text)",
        "deduplicate_object(list)",
        "newthread(dive).call(2000)",
        r#"compilestring("".join(array(300, "type(1);")))"#,
    ];
    for maker in makers {
        let mut vm = new_vm();
        vm.set_memory_limit(2 * MIB);
        let script = format!(
            r#"from "string" import format; from "iostream" import blob
            let list = array(4000).map(@(_, i) i), text = blob(250_000).as_string(), ballast = blob(900_000)
            function dive(n) {{ return n && 1 + dive(n - 1) }}
            for (local i = 0; i < 12; i++) {{ blob(i * 50_000); {maker} }}"#
        );
        run(&mut vm, &script).inspect_err(|_| eprintln!("{maker}"))?;
    }
    Ok(())
}

#[test]
fn captured_output_counts() {
    let mut vm = new_vm();
    vm.set_memory_limit(MIB / 4);
    let (outcome, printed) = vm.capture_output(|vm| {
        run(vm, r#"for (;;) print("0123456789012345678901234567890123456789")"#)
    });
    assert_out_of_memory(outcome, "printing");
    assert!(printed.len() <= MIB / 4);
}

#[test]
fn the_message_of_an_error_is_short_whatever_was_thrown() {
    let error =
        run(&mut new_vm(), r#"throw require("iostream").blob(1 << 20).as_string()"#).unwrap_err();
    assert!(error.to_string().len() < MIB / 4);
}

/// It also runs by hand at any length: `SOAK_CALLS=1000000 cargo test --release --test limits soak`.
#[test]
fn a_soak_of_calls_swaps_and_errors_ends_with_flat_memory() -> Result<()> {
    let calls = std::env::var("SOAK_CALLS").map_or(10_000, |calls| calls.parse().unwrap());
    let mut vm = new_vm();
    vm.expose_value("rates", ())?;
    let rule: Function = vm.eval(
        r#"return function(n, name) {
            let order = { n, name, lines = rates.map(@(rate) $"{rate}/{n}") }
            order.self <- order
            if (n % 300 == 0) throw order
            if (n % 300 == 100) rates[0] = name
            while (n % 300 == 200) {}
            return order
        }"#,
    )?;
    let mut samples = Vec::new();
    for n in 0..calls {
        if n % 1000 == 0 {
            vm.expose_value("rates", vec![n, n + 1])?;
        }
        vm.set_fuel(1000);
        let outcome = rule.call::<quirrel::Table>(&mut vm, (n, format!("customer {n}")));
        assert_eq!(outcome.is_err(), n % 100 == 0);
        if (n + 1) % (calls / 10) == 0 {
            vm.collect_garbage();
            samples.push((vm.memory_used(), vm.object_count(), vm.memory_spare()));
        }
    }
    println!("live bytes, objects and spare bytes: {samples:?}");
    let (first, last) = (samples[1], samples[9]);
    assert!(last.0 <= first.0 && last.1 <= first.1 && last.2 < 4 * MIB);
    Ok(())
}
