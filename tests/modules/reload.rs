use std::collections::HashMap;

use quirrel::{ErrorKind, Function, Result, Vm};

use crate::{printed, vm_with};

#[test]
fn new_code_runs_on_persisted_values() -> Result<()> {
    let old = r#"let state = persist("state", @() { n = 0 }); return @() state.n += 1"#;
    let new = r#"let state = persist("state", @() { n = 0 }); return @() state.n += 10"#;
    let mut vm = vm_with([("count.nut", old)]);
    let old: Function = vm.require("count.nut")?;
    assert_eq!(old.call::<i64>(&mut vm, ())?, 1);
    vm.set_loader(HashMap::from([("count.nut", new)]));
    vm.reload_modules()?;
    assert_eq!(vm.require::<Function>("count.nut")?.call::<i64>(&mut vm, ())?, 11);
    assert_eq!(old.call::<i64>(&mut vm, ())?, 12);
    Ok(())
}

#[test]
fn each_module_has_its_own_persisted_values() -> Result<()> {
    let source = r#"return persist("log", @() []).append(__name__)"#;
    let mut vm = vm_with([("a", source), ("b", source)]);
    vm.eval::<()>(r#"require("a"); require("b")"#)?;
    vm.reload_modules()?;
    assert_eq!(vm.require::<Vec<String>>("b")?, ["b", "b"]);
    Ok(())
}

#[test]
fn modules_run_again_in_their_first_order() {
    let mut vm = vm_with([
        ("a", r#"println("a begins"); require("inner"); println("a ends")"#),
        ("inner", r#"println("inner")"#),
        ("b", r#"println("b"); require("inner")"#),
    ]);
    let first = printed(&mut vm, |vm| vm.eval(r#"require("a"); require("b")"#));
    assert_eq!(first, ["a begins", "inner", "a ends", "b"]);
    for _ in 0..2 {
        assert_eq!(printed(&mut vm, Vm::reload_modules), first);
    }
}

#[test]
fn a_module_with_global_constants_reloads() -> Result<()> {
    let mut vm = vm_with([("a", "global const RATE = 1; global enum Tier { Low }")]);
    vm.require::<()>("a")?;
    vm.reload_modules()?;
    assert_eq!(vm.eval::<i64>("RATE + Tier.Low")?, 1);
    Ok(())
}

#[test]
fn a_failed_reload_keeps_every_old_export() -> Result<()> {
    let mut vm = vm_with([("a", "return [1]"), ("b", "return [2]")]);
    vm.eval::<()>(r#"require("a"); require("b")"#)?;
    vm.set_loader(HashMap::from([("a", "return [10]"), ("b", "return [20")]));
    assert!(matches!(vm.reload_modules().unwrap_err().kind(), ErrorKind::Compile { .. }));
    let both = r#"[require("a")[0], require("b")[0]]"#;
    assert_eq!(vm.eval::<Vec<i64>>(both)?, [1, 2]);

    vm.set_loader(HashMap::from([("a", "return [10]"), ("b", "return [20]")]));
    vm.reload_modules()?;
    assert_eq!(vm.eval::<Vec<i64>>(both)?, [10, 20]);
    Ok(())
}

#[test]
fn a_module_whose_source_is_gone_is_forgotten() -> Result<()> {
    let mut vm = vm_with([("a", "return require(\"b\")"), ("b", "return 1")]);
    vm.require::<()>("a")?;
    vm.set_loader(HashMap::from([("a", "return 2")]));
    vm.reload_modules()?;
    assert_eq!(vm.require::<i64>("a")?, 2);
    assert!(vm.require::<()>("b").is_err());
    Ok(())
}

#[test]
fn unload_callbacks_run_once_for_each_load() -> Result<()> {
    let (sender, heard) = std::sync::mpsc::channel();
    let source = r#"
        let { on_module_unload } = require("modules")
        let callback = @(is_closing) report(is_closing)
        on_module_unload(callback)
        on_module_unload(callback)"#;
    let mut vm = vm_with([("a", source)]);
    vm.register("report", move |is_closing: bool| sender.send(is_closing))?;
    vm.require::<()>("a")?;
    vm.reload_modules()?;
    vm.close()?;
    assert_eq!(heard.try_iter().collect::<Vec<_>>(), [false, true]);
    Ok(())
}

#[test]
fn a_failed_reload_unloads_the_new_modules_and_keeps_the_old_callbacks() -> Result<()> {
    let old = r#"require("modules").on_module_unload(@() println("old"))"#;
    let new = r#"require("modules").on_module_unload(@() println("new")); throw "broken""#;
    let mut vm = vm_with([("a", old)]);
    vm.require::<()>("a")?;
    vm.set_loader(HashMap::from([("a", new)]));
    let (outcome, text) = vm.capture_output(Vm::reload_modules);
    assert_eq!((outcome.unwrap_err().message(), text), ("broken".into(), "old\nnew\n".into()));
    vm.set_loader(HashMap::from([("a", "")]));
    assert_eq!(printed(&mut vm, Vm::reload_modules), ["old"]);
    Ok(())
}

#[test]
fn a_failing_callback_stops_neither_the_others_nor_later_reloads() -> Result<()> {
    let source = r#"
        let { on_module_unload } = require("modules")
        on_module_unload(function() { throw "first" })
        on_module_unload(@() println("second"))"#;
    let mut vm = vm_with([("a", source)]);
    vm.require::<()>("a")?;
    vm.set_loader(HashMap::from([("a", "return 2")]));
    let (outcome, text) = vm.capture_output(Vm::reload_modules);
    assert_eq!((outcome.unwrap_err().message(), text), ("first".into(), "second\n".into()));
    vm.reload_modules()?;
    assert_eq!(vm.require::<i64>("a")?, 2);
    Ok(())
}

#[test]
fn reloading_leaks_nothing() -> Result<()> {
    let source = r#"
        keepref(array(10))
        persist("state", @() {})
        require("modules").on_module_unload(@() null)
        return { f = @() 1 }"#;
    let mut vm = vm_with([("a", source)]);
    vm.require::<()>("a")?;
    let mut objects_after_reload = || {
        vm.reload_modules().unwrap();
        vm.collect_garbage();
        vm.object_count()
    };
    let settled = objects_after_reload();
    assert_eq!([(); 5].map(|()| objects_after_reload()), [settled; 5]);
    Ok(())
}
