//! Exposed data is frozen all the way down, and is replaced all or nothing.

use quirrel::{ErrorKind, Function, Serde, Type, ValueRef, Vm};
use serde::Serialize;
use serde_json::json;

use crate::Pairs;

#[derive(Serialize)]
enum Rule {
    List(Vec<u8>),
    Pair(u8, u8),
    Limit { max: u8 },
}

fn rules() -> impl Serialize {
    let each = || [Rule::List(vec![1]), Rule::Pair(1, 2), Rule::Limit { max: 1 }];
    Pairs(vec![([1], each()), ([2], each())])
}

/// Whether each container in `value` is frozen.
fn frozen_marks(value: ValueRef<'_>) -> Vec<bool> {
    let inner: Vec<_> = match value.type_of() {
        Type::Array => value.items().unwrap().collect(),
        Type::Table => value.pairs().unwrap().flat_map(<[_; 2]>::from).collect(),
        _ => return Vec::new(),
    };
    inner.into_iter().flat_map(frozen_marks).chain([value.is_frozen()]).collect()
}

#[test]
fn exposed_containers_are_frozen_and_passed_ones_are_not() {
    let mut vm = Vm::new();
    vm.expose("rules", &rules()).unwrap();
    assert_eq!(frozen_marks(vm.exposed("rules").unwrap()), [true; 17]);
    let identity: Function = vm.eval("@(x) x").unwrap();
    assert_eq!(frozen_marks(identity.call(&mut vm, (Serde(rules()),)).unwrap()), [false; 17]);
}

#[test]
fn no_copy_of_a_container_unfreezes_what_it_holds() {
    let config = json!({ "limits": { "max": 1 }, "list": [{ "max": 1 }] });
    let mut vm = Vm::new();
    vm.expose("c", &config).unwrap();
    for edit in [
        "c.limits.max = 2",
        "c.limits.extra <- 2",
        "foreach (v in c.list) v.max = 2",
        "let d = clone c; d.limits.max = 2",
        "foreach (v in c.values()) if (type(v) == \"table\") v.max = 2",
        "c.list.map(@(v) v)[0].max = 2",
        "c.list.slice(0)[0].max = 2",
        "[].extend(c.list)[0].max = 2",
        "c.list.clear()",
    ] {
        let error = vm.eval::<()>(edit).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::Frozen { .. }), "{edit}: {error}");
    }
    assert_eq!(vm.eval::<Serde<serde_json::Value>>("c").unwrap().0, config);
}

#[test]
fn a_script_may_change_one_passed_struct_without_changing_its_neighbour() {
    let mut vm = Vm::new();
    let source = "function(l) { l[1].Limit.max = 9; l[1].Limit.min <- 0; return l }";
    let edit: Function = vm.eval(format!("return {source}")).unwrap();
    let limits = Serde([1, 2].map(|max| Rule::Limit { max }));
    let edited = edit.call::<ValueRef>(&mut vm, (limits,)).unwrap().to_string();
    assert_eq!(edited, "[{ Limit = { max = 1 } }, { Limit = { max = 9, min = 0 } }]");
}

#[test]
fn a_loaded_script_sees_a_replacement_but_not_a_failed_one() {
    let mut vm = Vm::new();
    vm.expose("ids", &[1u64][..]).unwrap();
    let first: Function = vm.eval("@() ids[0]").unwrap();
    vm.expose("ids", &[2u64]).unwrap();
    assert!(vm.expose("ids", &[3, u64::MAX]).is_err());
    assert_eq!(first.call::<u64>(&mut vm, ()).unwrap(), 2);
}

#[test]
fn replaced_copies_are_collected_as_they_pile_up() {
    let mut vm = Vm::new();
    for round in 0..200 {
        vm.expose("config", &vec![[round; 8]; 200]).unwrap();
    }
    assert!(vm.memory_used() < 1 << 20, "{}", vm.memory_used());
}

#[test]
fn exposing_takes_no_fuel() {
    let mut vm = Vm::new();
    vm.set_fuel(0);
    vm.expose("config", &vec!["x".repeat(100); 10_000]).unwrap();
    assert_eq!(vm.exposed("config").unwrap().len().unwrap(), 10_000);
}

#[test]
fn a_failure_of_the_hosts_own_keeps_its_words() {
    struct Secret;
    impl Serialize for Secret {
        fn serialize<S: serde::Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
            Err(serde::ser::Error::custom("not for scripts"))
        }
    }
    assert_eq!(crate::write_error(Pairs(vec![("key", Secret)])), "key: not for scripts");
}
