//! Enums, under each of serde's taggings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{assert_crosses, read, read_error, write_error};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum External {
    Allow,
    Delay(u64),
    Range(u64, u64),
    Deny { code: u64 },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
enum Internal {
    Allow,
    Deny { code: u16, reason: Option<String> },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "t", content = "c")]
enum Adjacent {
    Allow,
    Range(u8, u8),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Nothing,
    Whole(u64),
    Real(f64),
    Text(String),
    Group { items: Vec<u8>, labels: BTreeMap<String, u8> },
}

#[test]
fn an_external_tag_is_a_string_or_the_only_key() {
    use External::*;
    let printed =
        r#"["Allow", { Delay = 1 }, { Range = [2, 3] }, { Deny = { code = 4 } }, { Delay = 5 }]"#;
    assert_crosses([Allow, Delay(1), Range(2, 3), Deny { code: 4 }, Delay(5)], printed);
    assert_eq!(read::<External>("{ Allow = null }").unwrap(), Allow);
}

#[test]
fn a_wrong_external_variant_is_explained() {
    let message = read_error::<External>;
    assert_eq!(message(r#""allow""#), "unknown variant `allow`; did you mean `Allow`?");
    assert!(message(r#""Block""#).ends_with("expected `Allow`, `Delay`, `Range`, `Deny`"));
    assert!(message(r#""Delay""#).contains("contents under `Delay`"));
    assert_eq!(message("{ Allow = 1 }"), "Allow: expected null, found 1");
    assert_eq!(message("{ [0] = null }"), "expected a name, found 0");
    for source in ["0", "{}", "{ Delay = 1, Allow = null }"] {
        assert!(message(source).starts_with("expected the name of a variant"));
    }
}

#[test]
fn the_path_goes_through_the_variant() {
    assert!(read_error::<External>("{ Deny = { code = -1 } }").starts_with("Deny.code: "));
    assert!(read_error::<External>("{ Range = [1, -1] }").starts_with("Range[1]: "));
    assert!(write_error(External::Deny { code: u64::MAX }).starts_with("Deny.code: "));
    assert!(write_error(External::Range(0, u64::MAX)).starts_with("Range[1]: "));
    assert!(write_error(External::Delay(u64::MAX)).starts_with("Delay: "));
}

#[test]
fn an_internal_tag_sits_beside_the_fields() {
    let both = [Internal::Allow, Internal::Deny { code: 4, reason: None }];
    assert_crosses(both, r#"[{ type = "Allow" }, { code = 4, reason = null, type = "Deny" }]"#);
    let message = read_error::<Internal>;
    assert!(message(r#"{ type = "Deny", cod = 1 }"#).ends_with("did you mean `cod`?"));
    assert!(message(r#"{ type = "Deny", code = 1.0 }"#).ends_with("found 1.0"));
    assert_eq!(message("{ type = 0 }"), "type: expected a name, found 0");
}

#[test]
fn an_adjacent_tag_sits_beside_the_contents() {
    let both = [Adjacent::Allow, Adjacent::Range(1, 2)];
    assert_crosses(both, r#"[{ t = "Allow" }, { c = [1, 2], t = "Range" }]"#);
}

#[test]
fn an_untagged_variant_is_chosen_by_type() {
    use Untagged::*;
    assert_crosses([Nothing, Whole(1), Real(1.0), Text("1".into())], r#"[null, 1, 1.0, "1"]"#);
    let empty = Group { items: Vec::new(), labels: BTreeMap::new() };
    assert_crosses(empty, "{ items = [], labels = {} }");
    assert!(read::<Untagged>("{ items = {}, labels = [] }").is_err());
}
