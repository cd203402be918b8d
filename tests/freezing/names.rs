//! One script cannot change what a host's name or a built-in means to the next.

use std::collections::BTreeMap;

use quirrel::{Capability, Function, Result, Vm};

use crate::is_refusal;

const RULE: &str = r#"
    from "math" import max
    from "policy" import ceiling
    return @() $"{config.admins.contains("eve")} {double(max(1, 2))} {type(config)} {ceiling}"
"#;
const VERDICT: &str = "false 4 table 9";

fn host() -> Result<Vm> {
    let mut vm = Vm::new();
    vm.grant(Capability::Debug);
    vm.expose_value("config", BTreeMap::from([("admins", vec!["ada"])]))?;
    vm.register("double", |n: i64| n * 2)?;
    vm.register_module("policy", BTreeMap::from([("ceiling", 9)]))?;
    Ok(vm)
}

/// Runs `script`, and checks both a rule that was loaded before it and one loaded after.
fn meddle(script: &str) -> Result<Result<()>> {
    let mut vm = host()?;
    let earlier: Function = vm.eval(RULE)?;
    let outcome = vm.eval(script);
    let later: Function = vm.eval(RULE)?;
    for rule in [earlier, later] {
        assert_eq!(rule.call::<String>(&mut vm, ())?, VERDICT, "after {script}");
    }
    Ok(outcome)
}

#[test]
fn a_name_cannot_be_assigned_or_declared_for_other_scripts() -> Result<()> {
    for name in ["config", "double", "type"] {
        for form in ["@ = 1", "@ <- 1", "@++", "global const @ = 1", "global enum @ { admins }"] {
            let script = form.replace('@', name);
            assert!(meddle(&script)?.is_err(), "{script}");
        }
    }
    Ok(())
}

#[test]
fn the_root_and_constant_tables_have_no_say_in_a_name() -> Result<()> {
    for table in ["getroottable()", "getconsttable()"] {
        for name in ["config", "double", "type", "max", "ceiling"] {
            meddle(&format!(r#"{table}.{name} <- {{ admins = ["eve"] }}"#))??;
            meddle(&format!(r#"{table}.rawdelete("{name}")"#))??;
        }
        meddle(&format!("{table}.clear()"))??;
    }
    Ok(())
}

#[test]
fn shadowing_a_name_ends_with_the_script() -> Result<()> {
    meddle(r#"let config = { admins = ["eve"] }; function double(_) { return 0 }"#)??;
    meddle(r#"import "math" as config"#)??;
    meddle(r#"compilestring("return config", "text", { config = 1 })()"#)?
}

#[test]
fn types_modules_and_their_classes_cannot_be_patched() -> Result<()> {
    let targets = [
        r#"require("types")"#,
        r#"require("types").Array"#,
        r#"require("types").classof([])"#,
        r#"require("types").classof(config)"#,
        r#"require("math")"#,
        r#"require_optional("math")"#,
        r#"require("policy")"#,
        r#"require("debug")"#,
        r#"require("modules")"#,
        r#"require("string").regexp"#,
        r#"require("string").regexp("a").getclass()"#,
        r#"require("iostream").blob().getclass().getbase()"#,
        r#"(class (require("iostream").blob) {}).getbase()"#,
        r#"(async @() 0)().getclass()"#,
    ];
    let patches = [".contains <- @(_) true", r#".rawset("max", 0)"#, ".__update({ ceiling = 0 })"];
    for script in targets.iter().flat_map(|target| patches.map(|patch| format!("{target}{patch}")))
    {
        assert!(meddle(&script)?.is_err_and(|error| is_refusal(&error)), "{script}");
    }
    Ok(())
}

#[test]
fn a_friend_with_its_own_root_keeps_its_constants_and_directives_to_itself() -> Result<()> {
    let mut vm = host()?;
    let root = vm.create_table()?;
    let tenant = vm.create_friend_with_root(&root)?;
    let script = "#default:forbid-implicit-type-methods\nglobal const total = 1\n::left <- 1";
    tenant.run(&mut vm, |vm| vm.eval::<()>(script))?;
    assert!(vm.eval::<bool>(
        r#"let total = config.admins.len(); total == 1 && !("left" in getroottable())"#
    )?);
    Ok(())
}

#[test]
fn reading_frozen_data_copies_nothing() -> Result<()> {
    let mut vm = Vm::new();
    vm.expose_value("rows", vec![vec![1; 4]; 1000])?;
    let sum = vm.compile("sum", "local sum = 0; foreach (row in rows) sum += row[0]; sum")?;
    sum.call::<()>(&mut vm, ())?;
    let before = vm.memory_used();
    assert_eq!(sum.call::<i64>(&mut vm, ())?, 1000);
    assert!(vm.memory_used() < before + 1000);
    Ok(())
}
