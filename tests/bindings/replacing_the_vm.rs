//! A host function that leaves another VM in the place of its own ends the script with an error,
//! and the newcomer is unharmed.

use std::collections::HashMap;

use quirrel::{ErrorKind, Function, HostType, TypeBuilder, Vm};

struct Counter(i64);

impl HostType for Counter {
    const NAME: &str = "Counter";

    fn declare(t: &mut TypeBuilder<Self>) {
        t.getter("count", |counter| counter.0)
            .method("replace", |counter: &mut Self, vm: &mut Vm| {
                counter.0 += 1;
                *vm = furnished(NEWCOMER);
            })
            .method("_tostring", |_: &Self, vm: &mut Vm| *vm = furnished(NEWCOMER));
    }
}

const NEWCOMER: i64 = 7;

/// Every VM is built alike, so that the objects of one have the keys of another's.
fn furnished(count: i64) -> Vm {
    let mut vm = Vm::with_seed(1);
    vm.expose_value("count", count).unwrap();
    vm.register("replace", move |vm: &mut Vm| {
        if count != NEWCOMER {
            *vm = furnished(NEWCOMER);
        }
        count
    })
    .unwrap();
    vm.register("empty", |vm: &mut Vm| *vm = Vm::new()).unwrap();
    vm.register("swallow", |vm: &mut Vm, f: Function| f.call::<()>(vm, ()).is_ok()).unwrap();
    vm.root().unwrap().raw_set(&mut vm, "counter", Counter(count)).unwrap();
    vm.set_loader(HashMap::from([("replacing.nut", "replace()"), ("emptying.nut", "empty()")]));
    vm
}

const CALLERS: &[&str] = &[
    "CALL",
    "try { CALL } catch (_) {}",
    "[1, 2].map(@(_) CALL)",
    "[2, 1, 3].sort(@(_a, _b) CALL)",
    "({ a = 1 }).each(@(_) CALL)",
    "(@() CALL).pcall(null)",
    "class C { constructor() { CALL } }; C()",
    "class C { function _add(_) { CALL } }; C() + 1",
    "function steps() { yield CALL }; foreach (_ in steps()) {}",
    "newthread(@() CALL).call()",
    "async function task() { await null; CALL }; task()",
    "swallow(@() CALL)",
];

#[track_caller]
fn run_until_replaced(source: &str) -> Vm {
    let mut vm = furnished(0);
    let error = vm.eval::<()>(source).and_then(|()| vm.run_tasks()).expect_err(source);
    assert!(matches!(error.kind(), ErrorKind::Panic { .. }), "{source}: {error}");
    assert!(error.message().ends_with("it replaced the VM that was running it"), "{error}");
    assert_eq!(vm.eval::<Vec<i64>>("[2, 1].sort(@(a, b) a <=> b)").unwrap(), [1, 2], "{source}");
    vm
}

#[test]
fn the_script_ends_wherever_the_call_was_made() {
    for caller in CALLERS {
        run_until_replaced(&caller.replace("CALL", "empty()"));
    }
    run_until_replaced(r#"import "emptying.nut" as it"#);
    run_until_replaced(r#"require("replacing.nut")"#);
}

#[test]
fn nothing_of_the_old_vm_reaches_the_new_one() {
    for call in ["replace()", "::counter.replace()", r#"$"{::counter}""#] {
        for caller in CALLERS {
            let mut vm = run_until_replaced(&caller.replace("CALL", call));
            let seen: [i64; 3] = vm.eval("[count, replace(), ::counter.count]").unwrap();
            assert_eq!(seen, [NEWCOMER; 3], "{call} in {caller}");
        }
    }
}

#[test]
fn a_vm_that_is_put_back_goes_on() {
    let mut vm = Vm::new();
    vm.register("aside", |vm: &mut Vm| {
        let own = std::mem::take(vm);
        let answer = vm.eval::<i64>("20");
        *vm = own;
        answer
    })
    .unwrap();
    assert_eq!(vm.eval::<i64>("aside() + aside() + 2").unwrap(), 42);
}
