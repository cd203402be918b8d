//! Compiling, with the constants that it works out, obeys the VM's limits.

use std::mem::discriminant;
use std::time::{Duration, Instant};

use quirrel::{ErrorKind, Vm};

use crate::repeat;

const ENDLESS_CONSTANT: &str = "const function [pure] spin() { while (true) {} }\nconst A = spin()";

fn long_script() -> String {
    format!("local n = 0\n{}", "n += 1\n".repeat(20_000))
}

/// The limit must stop the compiling itself, also under a script's `try`, and spare the VM.
#[track_caller]
fn assert_stops(script: &str, limit: impl Fn(&mut Vm), expected: &ErrorKind) {
    let guarded = "let [text] = vargv; try { compilestring(text) } catch (_error) {}";
    for is_guarded in [false, true] {
        let mut vm = Vm::new();
        let (guarded, text) =
            (vm.compile("guard.nut", guarded).unwrap(), vm.create_string(script).unwrap());
        limit(&mut vm);
        let error = match is_guarded {
            true => guarded.call::<()>(&mut vm, (&text,)).unwrap_err(),
            false => vm.compile("rule.nut", script).unwrap_err(),
        };
        assert_eq!(discriminant(error.kind()), discriminant(expected), "{error}");
        vm.set_fuel(None);
        vm.set_deadline(None);
        assert_eq!(vm.eval::<i64>("const A = 6 * 7; A").unwrap(), 42);
    }
}

#[test]
fn fuel_stops_it() {
    for script in [&long_script(), ENDLESS_CONSTANT] {
        assert_stops(script, |vm| vm.set_fuel(30_000), &ErrorKind::OutOfFuel);
    }
}

#[test]
fn a_deadline_stops_it() {
    assert_stops(&long_script(), |vm| vm.set_deadline(Instant::now()), &ErrorKind::DeadlinePassed);
    let soon = |vm: &mut Vm| vm.set_timeout(Duration::from_millis(20));
    assert_stops(ENDLESS_CONSTANT, soon, &ErrorKind::DeadlinePassed);
}

#[test]
fn the_memory_limit_stops_it() {
    let doubling =
        |double: fn(usize) -> String| format!("const S0 = \"text\"\n{}", repeat(50, "\n", double));
    let scripts = [
        long_script(),
        doubling(|n| format!("const S{} = S{n} + S{n}", n + 1)),
        doubling(|n| format!("const S{} = $\"{{S{n}}}{{S{n}}}\"", n + 1)),
        "const function [pure] fill() { return array(1 << 30) }\nconst A = fill()".into(),
    ];
    for script in scripts {
        assert_stops(&script, |vm| vm.set_memory_limit(1 << 20), &ErrorKind::OutOfMemory);
    }
}

#[test]
fn a_long_string_is_paid_for_once_however_often_it_is_named() -> quirrel::Result<()> {
    let uses = repeat(500, "\n", |_| "same += (@() T.text == TEXT ? TEXT : \"\")().len()".into());
    let text = "x".repeat(100_000);
    let script = format!(
        "const TEXT = \"{text}\"\nconst T = {{ text = TEXT }}\nlocal same = 0\n{uses}\nsame"
    );
    let mut vm = Vm::new();
    vm.set_memory_limit(8 << 20);
    vm.set_fuel(100_000);
    assert_eq!(vm.eval::<usize>(script)?, 500 * text.len());
    Ok(())
}
