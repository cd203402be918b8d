//! Structs, and the paths and suggestions in their errors.

use std::collections::BTreeMap;

use quirrel::{ErrorKind, Serde, Vm};
use serde::{Deserialize, Serialize};

use crate::{assert_crosses, read, read_error, write_error};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Route {
    limit: u8,
    fallback: Option<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Site {
    routes: Vec<Route>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Strict {
    limit: u8,
}

#[test]
fn a_field_that_is_none_keeps_its_slot() {
    assert_crosses(Route { limit: 1, fallback: None }, "{ fallback = null, limit = 1 }");
    assert_eq!(read::<Route>("{ limit = 1 }").unwrap().fallback, None);
}

#[test]
fn unit_newtype_and_tuple_structs_cross() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Unit;
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Newtype(u8);
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Tuple(u8, bool);
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Empty {}
    let all = (Unit, Newtype(1), Tuple(2, true), Empty {}, Empty {});
    assert_crosses(all, "[null, 1, [2, true], {}, {}]");
}

#[test]
fn an_error_gives_the_path_in_both_directions() {
    let source = "{ routes = [{ limit = 1 }, { limit = 1 }, { limit = 1 }, { limit = 300 }] }";
    let error = read::<Site>(source).unwrap_err();
    assert_eq!(error.message(), "routes[3].limit: expected an integer in 0..=255, found 300");
    assert_eq!(error.path(), Some("routes[3].limit"));

    #[derive(Serialize)]
    struct Quotas {
        #[serde(rename = "by-host")]
        by_host: BTreeMap<&'static str, Vec<u64>>,
    }
    let message = write_error(Quotas { by_host: [("eu", vec![1, u64::MAX])].into() });
    assert!(message.starts_with(r#"["by-host"].eu[1]: 1844"#), "{message}");
}

#[test]
fn a_missing_field_names_the_key_that_looks_like_it() {
    let error = read::<Site>("{ routes = [{ limt = 1 }] }").unwrap_err();
    assert_eq!(error.message(), "routes[0]: the table has no key `limit`; did you mean `limt`?");
    assert!(matches!(error.kind(), ErrorKind::MissingKey { .. }));
    assert_eq!(read_error::<Route>("{ other = 1 }"), "the table has no key `limit`");
}

#[test]
fn another_field_is_not_suggested_for_a_missing_one() {
    #[derive(Debug, Serialize, Deserialize)]
    struct Size {
        max_x: u8,
        max_y: u8,
    }
    assert_eq!(read_error::<Size>("{ max_x = 1 }"), "the table has no key `max_y`");
}

#[test]
fn slots_without_a_field_are_ignored_whatever_they_hold() {
    let source = r#"{ limit = 1, onLoad = @() 1, [0] = 9, [1] = "x", [null] = 1, ["\xff"] = 2 }"#;
    assert_eq!(read::<Route>(source).unwrap(), Route { limit: 1, fallback: None });
}

#[test]
fn a_denied_field_is_named_with_the_nearest_one() {
    assert_eq!(read_error::<Strict>("{ limt = 1 }"), "unknown field `limt`; did you mean `limit`?");
    assert_eq!(
        read_error::<Strict>("{ onLoad = @() 1 }"),
        "unknown field `onLoad`; expected `limit`"
    );
    assert!(read_error::<Strict>("{ [0] = 1 }").starts_with(r#"unknown field "[0]""#));
}

#[test]
fn a_struct_is_not_read_from_an_array() {
    assert_eq!(read_error::<Route>("[1, null]"), "expected a table, found an array");
}

#[test]
fn an_instance_is_read_by_its_fields() {
    let source = "(class { limit = 1; constructor() { this.limit = 7 } function f() {} })()";
    assert_eq!(read::<Strict>(source).unwrap(), Strict { limit: 7 });
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flat {
    id: u8,
    #[serde(flatten)]
    route: Route,
    #[serde(flatten)]
    rest: BTreeMap<String, i64>,
}

#[test]
fn flattened_fields_share_one_table() {
    let route = Route { limit: 2, fallback: None };
    let flat = Flat { id: 1, route, rest: [("x".into(), 3)].into() };
    assert_crosses(flat, "{ fallback = null, id = 1, limit = 2, x = 3 }");
    assert!(read_error::<Flat>("{ id = 1, limt = 2 }").ends_with("did you mean `limt`?"));
    assert!(read_error::<Flat>("{ id = 1, limit = 2, [0] = 3 }").ends_with("found 0"));
}

#[test]
fn a_flattened_key_cannot_replace_a_field() {
    let route = Route { limit: 2, fallback: None };
    let flat = Flat { id: 1, route, rest: [("id".into(), 3)].into() };
    assert_eq!(write_error(flat), "two entries have the key `id`");
}

#[test]
fn structs_that_skip_different_fields_keep_their_own() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Sparse {
        #[serde(skip_serializing_if = "Option::is_none")]
        a: Option<u8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        b: Option<u8>,
    }
    let list = [(Some(1), None), (None, Some(2)), (Some(3), Some(4)), (None, Some(5))];
    let list = list.map(|(a, b)| Sparse { a, b });
    assert_crosses(list, "[{ a = 1 }, { b = 2 }, { a = 3, b = 4 }, { b = 5 }]");
}

#[test]
fn structs_of_any_width_get_their_own_values() {
    use serde::ser::SerializeStruct;
    struct Wide(&'static [String], usize);
    impl Serialize for Wide {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut fields = serializer.serialize_struct("Wide", self.0.len())?;
            for (position, name) in self.0.iter().enumerate() {
                fields.serialize_field(name, &(self.1 + position))?;
            }
            fields.end()
        }
    }
    let names: &[String] = Vec::from_iter((0..300).map(|n| format!("f{n}"))).leak();
    let widths = [300].into_iter().chain(0..40).chain([300]).chain(0..40);
    let list = Vec::from_iter(widths.zip(0..).map(|(width, base)| Wide(&names[..width], base)));
    let mut vm = Vm::new();
    vm.expose("list", &list).unwrap();
    let Serde(back): Serde<serde_json::Value> = vm.eval("list").unwrap();
    assert_eq!(back, serde_json::to_value(&list).unwrap());
}

#[test]
fn a_host_function_names_the_argument_and_the_path() {
    let mut vm = Vm::new();
    vm.register("count", |Serde(site): Serde<Site>| site.routes.len()).unwrap();
    assert_eq!(vm.eval::<u8>("count({ routes = [{ limit = 1 }] })").unwrap(), 1);
    let error = vm.eval::<()>("count({ routes = [{ limit = true }] })").unwrap_err();
    let expected =
        "argument 1 of `count`: routes[0].limit: expected an integer in 0..=255, found true";
    assert_eq!(error.message(), expected);
}

#[test]
fn the_first_declared_field_is_blamed_under_every_seed() {
    for seed in 0..16 {
        let source = "return { fallback = 1, limit = -1, other = 0 }";
        let error = Vm::with_seed(seed).eval::<Serde<Route>>(source).unwrap_err();
        assert_eq!(error.path(), Some("limit"));
    }
}

#[test]
fn two_names_for_one_field_or_one_name_for_two_are_refused() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Aliased {
        #[serde(alias = "max")]
        limit: u8,
    }
    assert_eq!(read::<Aliased>("{ max = 1 }").unwrap(), Aliased { limit: 1 });
    assert_eq!(read_error::<Aliased>("{ max = 1, limit = 2 }"), "duplicate field `limit`");

    #[derive(Serialize)]
    struct Clash {
        a: u8,
        #[serde(rename = "a")]
        b: u8,
    }
    assert_eq!(write_error(Clash { a: 1, b: 2 }), "two entries have the key `a`");
}
