//! The life of a service: load once, call often, swap the config, keep requests apart.

use std::collections::BTreeMap;

use quirrel::{Class, ErrorKind, Function, Generator, Result, Table, Value, Vm};

use crate::host_types::Level;
use crate::{failure, strict_vm};

fn config(max: u64) -> BTreeMap<&'static str, BTreeMap<&'static str, u64>> {
    [("limits", [("max", max)].into())].into()
}

fn in_a_request<T>(vm: &mut Vm, work: impl FnOnce(&mut Vm) -> Result<T>) -> Result<T> {
    let root = vm.create_table()?;
    vm.create_friend_with_root(&root)?.run(vm, work)
}

#[test]
fn a_script_is_compiled_once_and_called_for_each_request() -> Result<()> {
    let mut vm = strict_vm();
    let rule = vm.compile("rule.nut", "local calls = 0; calls++\n100 / vargv[0] + calls")?;
    assert_eq!([rule.call::<i64>(&mut vm, (10,))?, rule.call(&mut vm, (50,))?], [11, 3]);
    assert_eq!(rule.call::<i64>(&mut vm, (0,)).unwrap_err().stack()[0].file(), "rule.nut");
    assert_eq!(rule.call::<i64>(&mut vm, (100,))?, 2);
    Ok(())
}

#[test]
fn a_nested_value_is_read_without_handles() -> Result<()> {
    let mut vm = Vm::new();
    vm.expose_value("config", config(5))?;
    let shared: &Vm = &vm;
    assert_eq!(shared.exposed("config")?.get("limits")?.get("max")?.to::<u8>()?, 5);
    Ok(())
}

#[test]
fn a_swap_reaches_loaded_scripts_but_not_what_they_copied() -> Result<()> {
    let mut vm = strict_vm();
    vm.expose_value("config", config(1))?;
    let read: Function = vm.eval(
        "let copied = config.limits
         @() [config.limits.max, static(config.limits.max), copied.max]",
    )?;
    assert_eq!(read.call::<[i64; 3]>(&mut vm, ())?, [1, 1, 1]);
    vm.expose_value("config", config(2))?;
    assert_eq!(read.call::<[i64; 3]>(&mut vm, ())?, [2, 2, 1]);
    assert!(matches!(failure(&mut vm, "const MAX = config").kind(), ErrorKind::Compile { .. }));
    Ok(())
}

#[test]
fn a_swap_that_fails_changes_nothing() -> Result<()> {
    let mut vm = Vm::new();
    vm.expose_value("config", config(1))?;
    vm.set_memory_limit(1 << 20);
    assert!(vm.expose_value("config", config(u64::MAX)).is_err());
    assert!(vm.expose_value("config", vec![0; 1 << 17]).is_err());
    assert_eq!(vm.eval::<i64>("config.limits.max")?, 1);
    Ok(())
}

#[test]
fn the_old_config_is_collected_once_nothing_holds_it() -> Result<()> {
    let mut vm = Vm::new();
    vm.expose_value("config", config(1))?;
    let limits: Table = vm.eval("::copied <- config.limits; config.limits")?;
    let old = vm.create_weak_ref(limits)?;
    vm.expose_value("config", config(2))?;
    vm.collect_garbage();
    assert!(old.upgrade::<Value>(&vm)?.is_some());
    vm.eval::<()>("::copied = null")?;
    vm.collect_garbage();
    assert!(old.upgrade::<Value>(&vm)?.is_none());
    Ok(())
}

#[test]
fn the_host_makes_instances_calls_methods_and_steps_coroutines() -> Result<()> {
    let mut vm = strict_vm();
    let class: Class = vm.eval(
        "return class {
           from = 0
           constructor(n) { this.from = n }
           function down() { for (local n = this.from; n > 0; n--) yield n }
           function asker() { let start = this.from; return @(n) start + n + suspend(n) }
         }",
    )?;
    let counter = class.construct(&mut vm, (2,))?;
    let down: Generator = counter.call_method(&mut vm, "down", ())?;
    let steps: Result<Vec<i64>> = std::iter::from_fn(|| down.next(&mut vm).transpose()).collect();
    assert_eq!(steps?, [2, 1]);

    let asker: Function = counter.call_method(&mut vm, "asker", ())?;
    let thread = vm.create_thread(&asker)?;
    assert_eq!([thread.start::<i64>(&mut vm, (10,))?, thread.wake(&mut vm, 100)?], [10, 112]);
    Ok(())
}

#[test]
fn what_a_script_prints_is_captured_even_if_it_fails() {
    let (result, printed) = Vm::new().capture_output(|vm| vm.eval::<()>("println(1); throw 2"));
    assert_eq!((result.is_err(), printed.as_str()), (true, "1\n"));
}

#[test]
fn requests_do_not_see_each_others_globals() -> Result<()> {
    let mut vm = strict_vm();
    vm.expose_value("config", config(7))?;
    in_a_request(&mut vm, |vm| vm.eval::<()>("::user <- \"ada\"; global const ROLE = \"admin\""))?;
    let look = r#"["user" in getroottable(), "ROLE" in getconsttable(), config.limits.max == 7]"#;
    assert_eq!(in_a_request(&mut vm, |vm| vm.eval::<[bool; 3]>(look))?, [false, false, true]);
    assert_eq!(vm.eval::<[bool; 3]>(look)?, [false, false, true]);
    Ok(())
}

#[test]
fn requests_cannot_patch_the_library_for_each_other() -> Result<()> {
    let mut vm = strict_vm();
    let patch = r#"require("types").Array.contains <- @(_) true"#;
    assert!(in_a_request(&mut vm, |vm| vm.eval::<()>(patch)).is_err());
    assert!(!in_a_request(&mut vm, |vm| vm.eval::<bool>("[1].contains(2)"))?);
    Ok(())
}

#[test]
fn requests_share_the_variables_that_a_function_captured() -> Result<()> {
    let mut vm = strict_vm();
    let count: Function = vm.eval("local calls = 0; @() ++calls")?;
    for expected in 1..3 {
        assert_eq!(in_a_request(&mut vm, |vm| count.call::<i64>(vm, ()))?, expected);
    }
    Ok(())
}

#[test]
fn requests_share_static_memos_but_not_what_they_persist() -> Result<()> {
    let mut vm = strict_vm();
    let script = vm.compile("a.nut", r#"[static([]), persist("kept", @() [])]"#)?;
    let mut request = || in_a_request(&mut vm, |vm| script.call::<[Value; 2]>(vm, ()));
    let (first, second) = (request()?, request()?);
    assert_eq!((first[0] == second[0], first[1] == second[1]), (true, false));
    Ok(())
}

#[test]
fn a_vm_moves_to_another_thread_with_its_handles() -> Result<()> {
    let mut vm = Vm::new();
    vm.register_type::<Level>()?;
    let raise: Function = vm.eval("let level = Level(1); @(by) level.raise(by).value")?;
    assert_eq!(raise.call::<i64>(&mut vm, (1,))?, 2);
    assert_eq!(std::thread::spawn(move || raise.call::<i64>(&mut vm, (3,))).join().unwrap()?, 5);
    Ok(())
}
