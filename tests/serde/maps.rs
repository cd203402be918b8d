//! Maps keep the type of their keys, and never merge two.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Pairs, assert_crosses, read, read_error, write_error};

#[test]
fn keys_keep_their_type() {
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    enum Side {
        Left,
    }
    assert_crosses(BTreeMap::from([(-1, 1), (2, 2)]), "{ [-1] = 1, [2] = 2 }");
    assert_crosses(BTreeMap::from([(true, 1)]), "{ [true] = 1 }");
    assert_crosses(BTreeMap::from([(None, 1), (Some(1), 2)]), "{ [null] = 1, [1] = 2 }");
    assert_crosses(BTreeMap::from([((1, 2), 3)]), "{ [[1, 2]] = 3 }");
    assert_crosses(BTreeMap::from([(Side::Left, 1)]), "{ Left = 1 }");
}

#[test]
fn an_integer_key_and_a_string_key_are_not_confused() {
    let both = r#"{ [1] = 10, ["1"] = 20 }"#;
    assert_eq!(read_error::<BTreeMap<String, u8>>(both), "in a key: expected a string, found 1");
    assert!(read_error::<BTreeMap<u8, u8>>(both).ends_with(r#"found the string "1""#));
    assert_eq!(read_error::<serde_json::Value>(both), "in a key: expected a string, found 1");
}

#[test]
fn an_integer_key_and_a_float_key_are_not_merged() {
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
    #[serde(from = "f64")]
    struct Bits(u64);
    impl From<f64> for Bits {
        fn from(float: f64) -> Self {
            Self(float.to_bits())
        }
    }
    assert_eq!(read::<BTreeMap<Bits, u8>>("{ [1.0] = 1, [2.5] = 2 }").unwrap().len(), 2);
    assert!(read_error::<BTreeMap<Bits, u8>>("{ [1] = 1, [1.0] = 2 }").starts_with("in a key"));
}

#[test]
fn rust_keys_that_become_one_script_key_are_refused() {
    assert_eq!(write_error([Pairs(vec![("a", 1), ("a", 2)])]), "[0]: two entries have the key `a`");
    let nulls = BTreeMap::from([(None, 1), (Some(None::<u8>), 2)]);
    assert_eq!(write_error(nulls), "two entries have the key null");
}

#[test]
fn a_path_shows_keys_as_a_script_writes_them() {
    assert!(read_error::<BTreeMap<u8, u8>>("{ [7] = -1 }").starts_with("[7]: "));
    assert!(read_error::<BTreeMap<String, u8>>(r#"{ ["a b"] = -1 }"#).starts_with(r#"["a b"]: "#));
    assert!(write_error(BTreeMap::from([(u64::MAX, 1)])).starts_with("in a key: 1844"));
}
