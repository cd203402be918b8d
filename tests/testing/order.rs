//! A result does not depend on the order of tables.

use quirrel::testing::{Checker, any_table};
use quirrel::{Function, Table, Vm};

use crate::{assert_reports, with_f};

#[test]
fn scripts_that_ignore_the_order_pass() {
    for script in [
        "return { a = 1, b = 2, c = 3 }.values().reduce(@(a, b) a + b)",
        "return { a = 1, b = 2, c = 3 }.map(@(n) n * 2)",
        "let t = { a = 1, b = 2 }; t.keys().map(@(k, i) t[k] == t.values()[i])",
        r##"return { a = 1, b = 2, c = 3 }.map(@(n) [@() n, "#1"])"##,
    ] {
        Checker::default().cases(32).ignores_table_order(script).unwrap();
    }
}

#[test]
fn the_two_seeds_of_a_report_replay_it() {
    let script = "return { a = 1, b = 2 }.keys()[0]";
    let failure = Checker::default().ignores_table_order(script).unwrap_err();
    let replay = |line: &str| {
        let seed = line.split(' ').nth(2).unwrap().parse().unwrap();
        let first: String = Vm::with_seed(seed).eval(script).unwrap();
        assert_eq!(line, format!("under seed {seed} it gave {first:?}"));
        first
    };
    let mut results: Vec<_> = failure.reason().lines().map(replay).collect();
    results.sort();
    assert_eq!(results, ["a", "b"]);
}

#[test]
fn pairing_one_tables_keys_with_anothers_values_is_caught() {
    for size in [2, 8, 100] {
        let script = format!(
            "let ids = {{}}, names = {{}}
             for (local i = 0; i < {size}; i++) {{ ids[i] <- i; names[i] <- i.tostring() }}
             return ids.keys().map(@(id, at) [id, names.values()[at]]).totable()"
        );
        assert_reports(Checker::default().ignores_table_order(&script), &script, "under seed");
    }
}

#[test]
fn output_and_errors_that_follow_the_order_are_caught() {
    for (script, reason) in [
        ("foreach (k, _ in { a = 1, b = 2 }) print(k)", r#"printed "ba""#),
        ("async function f() { print({ a = 1, b = 2 }.keys()[0]) } f()", r#"printed "b""#),
        ("foreach (k, _ in { a = 1, b = 2 }) throw k", "failed: b"),
        ("1 / { a = 0, b = 1 }.values()[0]", "gave 1"),
        (r##"[@() 1, "#" + { a = 0, b = 1 }.values()[0]]"##, r##"[<function>, "#1"]"##),
    ] {
        assert_reports(Checker::default().ignores_table_order(script), script, reason);
    }
}

#[test]
fn a_binding_that_follows_the_order_is_caught_on_two_slots() {
    let check = with_f(|vm: &Vm, table: Table| -> quirrel::Result<_> {
        Ok(table.iter(vm)?.next().map(|(key, _)| key.to_value()))
    });
    let failure = check.binding("f").given((any_table(),)).ignores_table_order().unwrap_err();
    assert!(failure.input().starts_with("f({ [null] = null, ["), "{failure}");
    assert_eq!(failure.input().matches("= null").count(), 2, "{failure}");
}

#[test]
fn a_binding_that_ignores_the_order_passes() {
    let check = with_f(|map: std::collections::BTreeMap<String, i64>, _: Option<Function>| map);
    check.cases(64).binding("f").ignores_table_order().unwrap();
}

#[test]
fn random_numbers_pass_once_the_set_up_seeds_them() {
    let check = Checker::new(|vm| vm.eval(r#"require("math").srand(1)"#)).cases(8);
    check.ignores_table_order(r#"require("math").rand()"#).unwrap();
}
