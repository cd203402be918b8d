use std::collections::BTreeMap;
use std::sync::mpsc;

use quirrel::{ErrorKind, Function, Result, Table, Vm};

use crate::{printed, vm_with};

#[test]
fn a_module_runs_once_however_it_is_spelled() {
    let mut vm = vm_with([("lib/a.nut", "println(__name__); return {}")]);
    let script = r#"
        foreach (name in ["./lib/a.nut", "lib//a.nut", "lib/x/../a.nut", @"lib\a.nut"])
          assert(require(name) == require("lib/a.nut"))"#;
    assert_eq!(printed(&mut vm, |vm| vm.eval(script)), ["lib/a.nut"]);
}

#[test]
fn a_name_is_tried_beside_the_importer_and_then_as_written() -> Result<()> {
    let mut vm = vm_with([
        ("lib/main.nut", r#"return [require("a.nut"), require("b.nut"), require("../a.nut")]"#),
        ("lib/a.nut", "return 1"),
        ("b.nut", "return 2"),
        ("a.nut", "return 3"),
    ]);
    assert_eq!(vm.require::<Vec<i64>>("lib/main.nut")?, [1, 2, 3]);
    Ok(())
}

#[test]
fn a_late_require_is_relative_to_the_module_that_holds_it() -> Result<()> {
    let mut vm = vm_with([
        ("lib/lazy.nut", r#"return @() require("a.nut")"#),
        ("lib/a.nut", "return 1"),
        ("a.nut", "return 2"),
    ]);
    assert_eq!(vm.require::<Function>("lib/lazy.nut")?.call::<i64>(&mut vm, ())?, 1);
    Ok(())
}

#[test]
fn a_module_exports_only_what_it_returns() -> Result<()> {
    let mut vm = vm_with([("a.nut", "let hidden = 1; hidden + 1")]);
    assert_eq!(vm.require::<Option<i64>>("a.nut")?, None);
    Ok(())
}

#[test]
fn a_module_sees_the_names_of_the_host() -> Result<()> {
    let mut vm = vm_with([("a.nut", "return double(base_rate)")]);
    vm.register("double", |n: i64| n * 2)?;
    vm.expose_value("base_rate", 4)?;
    assert_eq!(vm.require::<i64>("a.nut")?, 8);
    Ok(())
}

#[test]
fn a_module_saved_on_windows_loads_alike() -> Result<()> {
    let mut vm = vm_with([("caf\u{e9}.nut", "\u{feff}let a = @\"x\r\ny\"\r\nreturn a")]);
    assert_eq!(vm.eval::<String>("require(\"caf\u{e9}.nut\")")?, "x\ny");
    Ok(())
}

#[test]
fn a_loader_is_asked_for_plain_paths_and_never_for_native_modules() -> Result<()> {
    let (sender, asked) = mpsc::channel();
    let mut vm = Vm::new();
    vm.set_loader(move |path: &str| {
        sender.send(path.to_owned()).unwrap();
        Err(std::io::ErrorKind::NotFound.into())
    });
    vm.eval_named::<()>("app/main.nut", r#"require("math"); require_optional("./x/../a.nut")"#)?;
    assert_eq!(asked.try_iter().collect::<Vec<_>>(), ["app/a.nut", "a.nut"]);
    Ok(())
}

#[test]
fn a_name_that_is_too_long_or_not_utf8_matches_no_other() -> Result<()> {
    let mut vm = vm_with([("a.nut", "return 1"), ("\u{fffd}", "return 2")]);
    let optional: Function = vm.eval("require_optional")?;
    // Its first 4096 bytes would name the module.
    let long = format!("{}/a.nut.bak", "./".repeat(2045));
    for name in [long.as_bytes(), b"\xff"] {
        assert_eq!(optional.call::<Option<i64>>(&mut vm, (name,))?, None);
    }
    Ok(())
}

#[test]
fn a_script_cannot_pass_for_another_to_read_what_it_persisted() -> Result<()> {
    let mut vm = vm_with([("a.nut", r#"persist("state", @() { secret = 1 })"#)]);
    vm.require::<()>("a.nut")?;
    let called = r#"persist.call("a.nut", "state", @() {})"#;
    assert!(vm.eval::<Table>(called)?.is_empty(&vm)?);
    assert!(vm.eval::<()>(r#"persist.bindenv("a.nut")"#).is_err());
    Ok(())
}

#[test]
fn a_limit_inside_a_module_cannot_be_caught() {
    let mut vm = vm_with([("spin.nut", "while (true) {}")]);
    vm.set_fuel(10_000);
    let error = vm.eval::<()>(r#"try require("spin.nut") catch (_) {}"#).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::OutOfFuel), "{error}");
    assert_eq!(error.stack()[0].file(), "spin.nut");
}

#[test]
fn a_long_chain_of_imports_loads() -> Result<()> {
    let link =
        |n: usize| (format!("{n}.nut"), format!("import \"{}.nut\" as n\nreturn n + 1", n + 1));
    let mut modules: BTreeMap<_, _> = (0..30).map(link).collect();
    modules.insert("30.nut".into(), "return 0".into());
    let mut vm = Vm::new();
    vm.set_loader(modules);
    assert_eq!(vm.require::<i64>("0.nut")?, 30);
    Ok(())
}

#[test]
fn an_endless_chain_of_imports_is_an_error() {
    for form in ["import \"NEXT\" as next", "require(\"NEXT\")"] {
        let mut vm = Vm::new();
        vm.set_loader(move |path: &str| Ok(form.replace("NEXT", &format!("{path}x")).into_bytes()));
        let error = vm.require::<()>("x").unwrap_err();
        assert!(
            matches!(error.kind(), ErrorKind::TooDeep { .. } | ErrorKind::Compile { .. }),
            "{error}"
        );
        assert_eq!(vm.eval::<i64>("1 + 1").unwrap(), 2);
    }
}
