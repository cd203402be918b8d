//! A Rust type survives the way through a script.

use std::collections::BTreeMap;

use proptest::prelude::*;
use quirrel::testing::{Checker, any_data, any_float, any_integer};
use quirrel::{FromValue, IntoValue, Value, ValueRef, Vm};

use crate::assert_reports;

#[test]
fn faithful_types_pass() {
    let check = Checker::default().cases(64);
    check.round_trips(any::<(bool, Option<u32>, String)>()).unwrap();
    check.round_trips(prop::collection::btree_map(any_integer(), any_float(), 0..12)).unwrap();
    check.round_trips(Just(BTreeMap::from([('x', f32::NAN)]))).unwrap();
    check.round_trips(any_data()).unwrap();
}

#[test]
fn a_conversion_that_truncates_is_caught() {
    #[derive(Clone, Debug, PartialEq)]
    struct Id(i64);
    impl IntoValue for Id {
        fn into_value(self, vm: &mut Vm) -> quirrel::Result<Value> {
            (self.0 as i32).into_value(vm)
        }
    }
    impl FromValue for Id {
        fn from_value(value: ValueRef<'_>) -> quirrel::Result<Self> {
            value.to().map(Id)
        }
    }
    let outcome = Checker::default().round_trips((0..i64::MAX).prop_map(Id));
    assert_reports(outcome, "Id(2147483648)", "came back as Id(-2147483648)");
}

#[test]
fn a_type_with_two_nulls_is_caught() {
    let outcome = Checker::default().round_trips(any::<Option<Option<u8>>>());
    assert_reports(outcome, "Some(None)", "went in as null and came back as None");
}

#[cfg(feature = "serde")]
#[test]
fn a_serde_type_that_cannot_be_read_back_is_caught() {
    #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Tags {
        #[serde(skip_serializing_if = "Vec::is_empty")]
        tags: Vec<u8>,
    }
    let values = prop::collection::vec(any::<u8>(), 0..4);
    let outcome =
        Checker::default().round_trips(values.prop_map(|tags| quirrel::Serde(Tags { tags })));
    assert_reports(outcome, "Serde(Tags { tags: [] })", "the table has no key `tags`");
}
