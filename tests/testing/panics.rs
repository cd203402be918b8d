//! A binding answers any arguments with a value or an error.

use std::collections::BTreeMap;

use quirrel::testing::Checker;
use quirrel::{ErrorKind, Function, HostType, TypeBuilder, Value, Vm};

use crate::{assert_reports, with_f};

#[test]
fn a_careful_binding_passes() {
    with_f(|a: i64, b: i64| a.checked_div(b)).binding("f").never_panics().unwrap();
    with_f(|vm: &mut Vm, f: Function, x: Value| f.call::<Value>(vm, (x,)))
        .binding("f")
        .never_panics()
        .unwrap();
}

#[test]
fn a_panic_behind_a_long_signature_is_caught() {
    let check = with_f(|_: &str, _: bool, _: Vec<f64>, v: i64, lo: i64, hi: i64| v.clamp(lo, hi));
    let failure = check.binding("f").never_panics().unwrap_err();
    let least = [r#"f("", false, [], 0, 1, 0)"#, r#"f("", false, [], 0, 0, -1)"#];
    assert!(least.contains(&failure.input()), "{failure}");
}

#[test]
fn a_panic_at_an_edge_is_caught_under_any_seed() {
    for seed in 0..4 {
        let check = with_f(|n: i64| n.checked_abs().expect("no absolute value")).seed(seed);
        let outcome = check.binding("f").never_panics();
        assert_reports(outcome, "f((-9223372036854775807 - 1))", "panicked: no absolute value");
    }
}

#[test]
fn a_panic_on_the_contents_of_an_argument_is_caught() {
    let initial = with_f(|name: &str| name.get(..name.len().min(1)).unwrap().to_owned());
    assert_reports(initial.binding("f").never_panics(), r#"f("é")"#, "panicked");
    let sum = with_f(|map: BTreeMap<String, i64>| u8::try_from(map.len() * 200).unwrap());
    let least = r#"f({ [""] = 0, ["a"] = 0 })"#;
    assert_reports(sum.binding("f").never_panics(), least, "panicked");
}

#[test]
fn a_panic_on_a_failing_callback_is_caught_and_can_be_pasted() {
    let trusting = |vm: &mut Vm, f: Function| f.call::<()>(vm, ()).unwrap();
    let failure = with_f(trusting).binding("f").never_panics().unwrap_err();
    let mut vm = Vm::new();
    vm.register("f", trusting).unwrap();
    assert!(matches!(vm.eval::<()>(failure.input()).unwrap_err().kind(), ErrorKind::Panic { .. }));
}

#[test]
fn a_method_is_reached_through_a_lambda() {
    struct Shelf([u8; 4]);
    impl HostType for Shelf {
        const NAME: &str = "Shelf";

        fn declare(t: &mut TypeBuilder<Self>) {
            t.constructor(|| Shelf([0; 4])).method("at", |it: &Self, index: usize| it.0[index]);
        }
    }
    let outcome =
        Checker::new(Vm::register_type::<Shelf>).binding("@(i) Shelf().at(i)").never_panics();
    assert_reports(outcome, "(@(i) Shelf().at(i))(4)", "out of bounds");
}
