//! A call leaves its arguments unchanged.

use quirrel::testing::{Checker, any_table};
use quirrel::{Array, Table, Vm};

use crate::{assert_reports, with_f};

#[test]
fn a_binding_that_works_on_a_copy_passes() {
    let check = with_f(|vm: &mut Vm, list: Array| list.shallow_clone(vm)?.reverse(vm));
    check.binding("f").keeps_arguments().unwrap();
    Checker::default().binding("@(a, b) [a, b]").keeps_arguments().unwrap();
}

#[test]
fn a_change_in_place_is_caught() {
    let check = with_f(|vm: &mut Vm, _: bool, list: Array| list.pop::<()>(vm));
    let outcome = check.binding("f").keeps_arguments();
    assert_reports(outcome, "f(false, [null])", "changed argument 2 to []");
}

#[test]
fn a_change_deep_inside_is_caught_even_if_the_call_fails() {
    let source = "function(list: array) { list[0].append(1); throw \"failed\" }";
    let failure = Checker::default().binding(&format!("({source})")).keeps_arguments().unwrap_err();
    assert!(failure.input().ends_with(")([[]])"), "{failure}");
    assert_eq!(failure.reason(), "changed argument 1 to [[1]]");
}

#[test]
fn freezing_an_argument_is_caught() {
    let check = with_f(|vm: &mut Vm, table: Table| table.freeze_in_place(vm));
    let outcome = check.binding("f").given((any_table(),)).keeps_arguments();
    assert_reports(outcome, "f({})", "changed argument 1 to freeze({})");
}
