//! A check that could test nothing says so, and does not pass.

use proptest::prelude::*;
use quirrel::testing::Checker;

use crate::{assert_reports, with_f};

#[test]
fn a_mistyped_function_is_reported() {
    let check = Checker::new(|vm| vm.register("double", |n: u8| u16::from(n) * 2));
    assert_reports(check.binding("duoble").never_panics(), "duoble", "double");
    assert_reports(check.binding("1").leaks_nothing(), "1", "expected a function, found 1");
    assert_reports(check.ignores_table_order("double(-1)"), "double(-1)", "argument 1");
}

#[test]
fn a_failing_set_up_is_reported() {
    let check = Checker::new(|vm| vm.eval("throw \"no database\""));
    assert_reports(check.binding("f").never_panics(), "f", "no database");
    assert_reports(check.round_trips(0..9), "the set-up", "no database");
}

#[test]
fn arguments_that_never_get_in_are_reported() {
    let check = with_f(|_: [bool; 7]| ());
    assert_reports(check.binding("f").never_panics(), "f", "refused every call");
    assert_reports(
        check.binding("f").given((0..9, 0..9)).keeps_arguments(),
        "f",
        "takes 1 argument",
    );
    check.binding("f").given((any::<[bool; 7]>(),)).never_panics().unwrap();
}

#[test]
fn a_strategy_that_gives_nothing_is_reported() {
    let outcome = Checker::default().round_trips((0..9).prop_filter("never", |_| false));
    assert_reports(outcome, "the strategy", "rejects");
}

#[test]
fn an_endless_script_runs_out_of_fuel() {
    let check = Checker::new(|vm| {
        vm.set_fuel(1000);
        Ok(())
    });
    assert_reports(check.ignores_table_order("while (true) {}"), "while (true) {}", "out of fuel");
}
