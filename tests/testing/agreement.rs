//! A binding agrees with a Rust model.

use quirrel::testing::{any_data, any_float, any_integer, any_text};
use quirrel::{Rest, Value};

use crate::{assert_reports, with_f};

#[test]
fn a_correct_binding_passes() {
    let check = with_f(|a: i64, b: i64| a.checked_add(b).ok_or("overflow"));
    let model = |(a, b)| i64::try_from(i128::from(a) + i128::from(b));
    check.binding("f").given((any_integer(), any_integer())).agrees_with(model).unwrap();
    with_f(f64::sqrt).binding("f").given((any_float(),)).agrees_with(|(x,)| x.sqrt()).unwrap();
    with_f(|it: Value| it).binding("f").given((any_data(),)).agrees_with(|(it,)| it).unwrap();
}

#[test]
fn a_wrong_result_is_caught() {
    let check = with_f(|text: &str| text.len());
    let outcome = check.binding("f").given((any_text(),)).agrees_with(|(s,)| s.chars().count());
    assert_reports(outcome, r#"f("é")"#, "gave 2, but the model gave 1");
}

#[test]
fn a_result_of_the_wrong_type_is_caught() {
    let outcome = with_f(|n: f64| n).binding("f").given((0..9,)).agrees_with(|(n,)| n);
    assert_reports(outcome, "f(0)", "gave 0.0, but the model gave 0");
}

#[test]
fn a_missing_or_a_needless_error_is_caught() {
    let check = with_f(|n: u8| n);
    let binding = check.binding("f").given((0..1000,));
    assert_reports(binding.agrees_with(|(n,)| n), "f(256)", "failed (argument 1 of `f`");
    let small = binding.agrees_with(|(n,)| if n < 100 { Ok(n) } else { Err("too large") });
    assert_reports(small, "f(100)", "gave 100, but the model failed (too large)");
}

#[test]
fn a_variadic_call_is_shown_with_its_arguments() {
    use proptest::prelude::*;
    let check = with_f(|Rest(terms): Rest<i64>| terms.len().min(2));
    let lists = prop::collection::vec(0..9, 0..6).prop_map(Rest);
    let outcome = check.binding("f").given(lists).agrees_with(|Rest(terms)| terms.len());
    assert_reports(outcome, "f(0, 0, 0)", "gave 2");
}
