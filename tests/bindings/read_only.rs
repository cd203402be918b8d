//! No script can change or replace what the host supplied.

use quirrel::{Function, Result, Value, Vm};

use crate::strict_vm;

const CONFIG: &str = "{ limits = { max = 1 }, list = [{ max = 1 }] }";

const EDITS: [&str; 10] = [
    "c.limits.max = 2",
    "foreach (v in c.list) v.max = 2",
    "let d = clone c; d.limits.max = 2",
    r#"foreach (v in c.values()) if (type(v) == "table") v.max = 2"#,
    r#"foreach (p in c.topairs()) if (p[0] == "limits") p[1].max = 2"#,
    "c.list.map(@(v) v)[0].max = 2",
    "c.list.filter(@(_) true)[0].max = 2",
    "c.list.slice(0)[0].max = 2",
    "c.list.top().max = 2",
    "[].extend(c.list)[0].max = 2",
];

fn with_config() -> Result<Vm> {
    let mut vm = strict_vm();
    let config: Value = vm.eval(format!("return {CONFIG}"))?;
    vm.expose_value("config", config)?;
    Ok(vm)
}

#[test]
fn no_route_writes_into_frozen_data() -> Result<()> {
    let mut vm = with_config()?;
    for (raw, frozen) in [("config", "raw"), (CONFIG, "freeze(raw)")] {
        for edit in EDITS {
            let source = format!(
                "let raw = {raw}, c = {frozen}
                 try {{ {edit} }} catch (e) {{ return [e, raw] }}"
            );
            let (refusal, after): (String, Value) = vm.eval(source)?;
            assert_eq!(refusal, "trying to modify immutable 'table'", "{edit}");
            assert_eq!(after.view(&vm)?.to_string(), CONFIG, "{edit}");
        }
    }
    Ok(())
}

#[test]
fn no_script_replaces_a_name_that_the_host_supplied() -> Result<()> {
    let mut vm = with_config()?;
    vm.register("answer", || 42)?;
    let loaded: Function = vm.eval("@() config.limits.max + answer()")?;
    for name in ["config", "answer"] {
        for attempt in [
            "NAME = 0",
            "::NAME <- 0",
            "getroottable().rawdelete(\"NAME\")",
            "global const NAME = 0",
            "getconsttable().NAME <- 0",
        ] {
            _ = vm.eval::<()>(attempt.replace("NAME", name));
            assert_eq!(loaded.call::<i64>(&mut vm, ())?, 43, "{attempt}");
            assert_eq!(vm.eval::<i64>("config.limits.max + answer()")?, 43, "{attempt}");
        }
    }
    Ok(())
}

#[test]
fn host_constants_are_seen_at_every_depth_of_calls() -> Result<()> {
    let mut vm = strict_vm();
    let settings = vm.create_table_from([("floor", 2)])?;
    vm.expose_value("settings", settings)?;
    vm.expose_value("CEILING", 12)?;
    let outer: Function = vm.eval(
        "function inner(n) { return n > CEILING ? CEILING : n < settings.floor ? settings.floor : n }
         return function outer(n) { return inner(n) }",
    )?;
    assert_eq!([outer.call::<i64>(&mut vm, (99,))?, outer.call(&mut vm, (0,))?], [12, 2]);
    Ok(())
}
