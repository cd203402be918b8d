//! The strategies reach the edges within one run's cases, and shrink to the least that fails.

use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::{Config, TestError, TestRunner};
use quirrel::testing::*;

/// The value that is reported for a property which fails when `is_bad` holds.
#[track_caller]
fn least<T: Debug>(values: impl Strategy<Value = T>, is_bad: impl Fn(&T) -> bool) -> String {
    let mut runner = TestRunner::new(Config { max_shrink_iters: 5000, ..crate::seeded() });
    let property = |value| if is_bad(&value) { Err(TestCaseError::fail("bad")) } else { Ok(()) };
    match runner.run(&values, property) {
        Err(TestError::Fail(_, value)) => format!("{value:?}"),
        other => panic!("no bad value came up: {other:?}"),
    }
}

#[test]
fn numbers_reach_their_edges() {
    assert_eq!(least(any_integer(), |&n| n == i64::MIN), "-9223372036854775808");
    assert_eq!(least(any_integer(), |&n| n == i64::MAX), "9223372036854775807");
    assert_eq!(least(any_float(), |x| x.is_nan()), "NaN");
    assert_eq!(least(any_float(), |x| x.is_infinite()), "inf");
    assert_eq!(least(any_float(), |x| x.to_bits() == (-0.0f64).to_bits()), "-0.0");
}

#[test]
fn numbers_shrink_to_the_boundary() {
    assert_eq!(least(any_integer(), |&n| n > 1_000_000), "1000001");
    assert_eq!(least(any_integer(), |&n| n < -77), "-78");
    assert_eq!(least(any_float(), |&x| x > 1000.0), "1001.0");
    assert_eq!(least(any_float(), |&x| x.fract() > 0.0), "0.5");
    assert_eq!(least((any_integer(), any_integer()), |&(a, b)| a > 5 && b > 9), "(6, 10)");
}

#[test]
fn strings_reach_their_edges_and_shrink() {
    assert_eq!(least(any_text(), String::is_empty), r#""""#);
    assert_eq!(least(any_text(), |text| !text.is_ascii()), r#""é""#);
    assert_eq!(least(any_text(), |text| text.chars().count() > 2), r#""aaa""#);
    let is_binary = |data: &Data| matches!(data, Data::String(it) if str::from_utf8(it).is_err());
    assert_eq!(least(any_scalar(), is_binary), r#""\xff""#);
}

#[test]
fn a_table_has_look_alike_keys_side_by_side() {
    let alike: [Data; 3] = [1.into(), 1.0.into(), "1".into()];
    let has_all = |data: &Data| matches!(data, Data::Table(it) if alike.iter().all(|key| it.contains_key(key)));
    assert_eq!(least(any_table(), has_all), r#"{ [1] = null, [1.0] = null, ["1"] = null }"#);
    assert_eq!(least(any_key(), |key| *key == alike[1]), "1.0");
}

#[test]
fn a_value_shrinks_within_its_strategy() {
    assert_eq!(least(any_array(), |_| true), "[]");
    assert_eq!(least(any_table(), |_| true), "{}");
    assert!(["freeze([])", "freeze({})"].contains(&&*least(any_frozen(), |_| true)));
    assert_eq!(least(any::<Data>(), |_| true), "null");
}

#[test]
fn a_nested_cause_is_lifted_out() {
    let has_float = |data: &Data| data.to_string().contains("nan");
    assert_eq!(least(any_data(), has_float), r#""nan".tofloat()"#);
}

#[test]
fn values_that_must_be_equal_shrink_together() {
    let is_twice =
        |pair: &[Data]| matches!(pair, [Data::Integer(a), Data::Integer(b)] if a == b && *a > 2);
    let has_twins = |data: &Data| matches!(data, Data::Array(it) if it.windows(2).any(is_twice));
    assert_eq!(least(any_array(), has_twins), "[3, 3]");
}
