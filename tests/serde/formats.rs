//! The untyped values of TOML and JSON.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quirrel::{Serde, Vm};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{assert_crosses, read_error, write_error};

#[test]
fn json_crosses_whole() {
    let value = json!({ "a": [1, 2.0, null, "é", [], {}], "b c": { "d": true } });
    assert_crosses(value, r#"{ a = [1, 2.0, null, "é", [], {}], ["b c"] = { d = true } }"#);
    assert!(write_error(json!({ "id": u64::MAX })).starts_with("id: 18446744073709551615 does"));
}

#[test]
fn what_is_not_data_is_refused_with_its_path() {
    assert_eq!(
        read_error::<Value>("{ a = [@() 1] }"),
        "a[0]: expected plain data, found a function"
    );
    assert!(read_error::<Value>(r#"["\xff"]"#).ends_with(r#"found the string "\xff""#));
}

#[test]
fn a_json_number_of_arbitrary_precision_is_a_number() {
    #[derive(Serialize)]
    #[serde(rename = "$serde_json::private::Number")]
    struct Number {
        text: &'static str,
    }
    let mut vm = Vm::new();
    vm.expose("numbers", &["-12", "1.5", "1e3"].map(|text| Number { text })).unwrap();
    assert_eq!(vm.exposed("numbers").unwrap().to_string(), "[-12, 1.5, 1000.0]");
    for text in ["9223372036854775808", "1e999"] {
        assert!(write_error(Number { text }).starts_with("expected a number that fits"));
    }
}

#[test]
fn toml_crosses_whole() {
    let table: toml::Value = toml::from_str("n = 1\n[[a.b]]\nx = 0.5\ny = 'z'").unwrap();
    assert_crosses(table, r#"{ a = { b = [{ x = 0.5, y = "z" }] }, n = 1 }"#);
}

#[test]
fn toml_dates_and_times_are_strings() {
    let text = "all = [2027-01-04T11:20:00Z, 2027-01-04 11:20:00, 2027-01-04, 11:20:00.5]";
    let mut vm = Vm::new();
    vm.expose("config", &toml::from_str::<toml::Value>(text).unwrap()).unwrap();
    let all: Vec<String> = vm.eval("config.all").unwrap();
    assert_eq!(all, ["2027-01-04T11:20:00Z", "2027-01-04T11:20:00", "2027-01-04", "11:20:00.5"]);

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Sale {
        from: toml::value::Datetime,
        until: toml::value::Date,
    }
    let sale: Sale = toml::from_str("from = 2027-01-04T00:00:00Z\nuntil = 2027-02-01").unwrap();
    assert_crosses(sale, r#"{ from = "2027-01-04T00:00:00Z", until = "2027-02-01" }"#);
    assert!(read_error::<Sale>(r#"{ from = "soon" }"#).starts_with("from: "));
}

fn any_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        any::<Option<bool>>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        any::<String>().prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 48, 12, |inner| {
        let slots = prop::collection::vec(("[a-z]{0,2}", inner.clone()), 0..12);
        prop_oneof![
            prop::collection::vec(inner, 0..12).prop_map(Value::from),
            slots.prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_json_reads_back_after_a_collection(value in any_json()) {
        let mut vm = Vm::new();
        vm.expose("it", &value)?;
        vm.collect_garbage();
        prop_assert_eq!(vm.eval::<Serde<Value>>("it")?.0, value);
    }
}
