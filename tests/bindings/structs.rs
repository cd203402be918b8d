//! serde types cross the boundary as config, arguments, results and thrown values.

use std::collections::BTreeMap;

use quirrel::{ErrorKind, Function, Result, Serde, Table, Vm};
use serde::{Deserialize, Serialize};

use crate::{failure, message, strict_vm};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Route {
    limit: u8,
    fallback: Option<String>,
}

#[derive(Debug, Deserialize)]
struct Routes {
    routes: Vec<Route>,
}

#[test]
fn arguments_and_results_are_structs_and_an_error_gives_the_path() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("last", |Serde(all): Serde<Routes>| all.routes.last().cloned().map(Serde))?;
    assert_eq!(vm.eval::<u8>("last({ routes = [{ limit = 1 }, { limit = 2 }] }).limit")?, 2);
    assert_eq!(
        message(&mut vm, "last({ routes = array(3, { limit = 1 }).append({ limit = 300 }) })"),
        "argument 1 of `last`: routes[3].limit: expected an integer in 0..=255, found 300"
    );
    Ok(())
}

#[test]
fn none_keeps_its_slot() -> Result<()> {
    let (mut vm, route) = (strict_vm(), Route { limit: 1, fallback: None });
    vm.expose("cfg", &route)?;
    let source = r#""fallback" in cfg && cfg.fallback == null && (cfg.fallback ?? "x") == "x""#;
    assert!(vm.eval::<bool>(source)?);
    assert_eq!(vm.eval::<Serde<Route>>("cfg")?.0, route);
    Ok(())
}

#[test]
fn empty_containers_keep_their_types_inside_an_untagged_enum() -> Result<()> {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Reply {
        Text(String),
        Listing { items: Vec<i64>, labels: BTreeMap<String, String> },
    }
    let mut vm = strict_vm();
    let Serde(reply): Serde<Reply> = vm.eval("return { items = [], labels = {} }")?;
    assert_eq!(reply, Reply::Listing { items: Vec::new(), labels: BTreeMap::new() });
    let types: Function = vm.eval(r#"@(r) $"{type(r.items)} {type(r.labels)}""#)?;
    assert_eq!(types.call::<&str>(&mut vm, (Serde(reply),))?, "array table");
    Ok(())
}

#[test]
fn a_table_used_twice_is_no_cycle_but_one_that_holds_itself_is() -> Result<()> {
    let mut vm = Vm::new();
    let both: Table = vm.eval("::t <- { n = 1 }; return { left = ::t, right = ::t }")?;
    let read: serde_json::Value = both.view(&vm)?.deserialize()?;
    assert_eq!(read, serde_json::json!({ "left": { "n": 1 }, "right": { "n": 1 } }));
    vm.eval::<()>("::t.self <- ::t")?;
    let error = both.view(&vm)?.deserialize::<serde_json::Value>().unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Cycle { .. }));
    assert!(matches!(error.path(), Some("left.self" | "right.self")), "{error}");
    Ok(())
}

#[test]
fn slots_that_the_host_did_not_ask_for_are_ignored_unless_it_denies_them() -> Result<()> {
    #[derive(Deserialize)]
    struct Lenient {
        name: String,
    }
    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Strict {
        #[serde(rename = "name")]
        _name: String,
    }
    let (mut vm, source) = (strict_vm(), r#"return { name = "a", onLoad = @() 1 }"#);
    assert_eq!(vm.eval::<Serde<Lenient>>(source)?.0.name, "a");
    assert!(vm.eval::<Serde<Strict>>(source).unwrap_err().message().contains("onLoad"));
    Ok(())
}

#[test]
fn a_thrown_table_is_read_as_a_struct() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Refusal {
        code: u16,
        retry: u8,
    }
    let mut vm = strict_vm();
    let error = vm.eval_named::<()>("rule.nut", "\nthrow { code = 429, retry = 3 }").unwrap_err();
    assert_eq!(error.thrown_as(&vm), Some(Serde(Refusal { code: 429, retry: 3 })));
    assert_eq!((error.stack()[0].file(), error.stack()[0].line()), ("rule.nut", 2));
}

#[test]
fn an_exposed_struct_is_frozen_and_its_ids_are_exact() -> Result<()> {
    let mut vm = strict_vm();
    vm.expose("ids", &BTreeMap::from([("all", [9_007_199_254_740_993_u64])]))?;
    assert!(vm.expose("ids", &[u64::MAX]).is_err());
    assert!(matches!(failure(&mut vm, "ids.all[0] = 1").kind(), ErrorKind::Frozen { .. }));
    assert_eq!(vm.eval::<&str>(r#"$"{ids.all[0]}""#)?, "9007199254740993");
    Ok(())
}
