//! An error keeps what was thrown, the host's own error, the position and the call stack.

use std::fmt;

use anyhow::Context;
use quirrel::{Error, ErrorKind, FromValue, Function, Result, Table, Value, ValueRef, Vm};

use crate::{caught, failure, message, strict_vm};

#[derive(Debug, PartialEq)]
struct NotFound(&'static str);

impl fmt::Display for NotFound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no record of {}", self.0)
    }
}

impl std::error::Error for NotFound {}

fn lookup(_key: &str) -> Result<i64, NotFound> {
    Err(NotFound("k"))
}

fn frames(error: &Error) -> Vec<(&str, &str, u32)> {
    error.stack().iter().map(|frame| (frame.function(), frame.file(), frame.line())).collect()
}

/// Registers `lookup`, and functions that call their argument and differ in their error types.
fn with_relays() -> Result<Vm> {
    let mut vm = strict_vm();
    vm.register("lookup", lookup)?;
    vm.register("relay", |vm: &mut Vm, f: Function| f.call::<Value>(vm, ()))?;
    vm.register("relay_anyhow", |vm: &mut Vm, f: Function| anyhow::Ok(f.call::<Value>(vm, ())?))?;
    vm.register("relay_boxed", |vm: &mut Vm, f: Function| {
        Ok::<Value, Box<dyn std::error::Error + Send + Sync>>(f.call(vm, ())?)
    })?;
    vm.register("relay_local", |vm: &mut Vm, f: Function| {
        Ok::<Value, Box<dyn std::error::Error>>(f.call(vm, ())?)
    })?;
    Ok(vm)
}

#[test]
fn a_thrown_value_reaches_the_host_with_its_position() -> Result<()> {
    let mut vm = strict_vm();
    let error = vm.eval_named::<()>("rule.nut", "\nthrow { code = 429, retry = 3 }").unwrap_err();
    vm.collect_garbage();
    assert_eq!(error.thrown_as::<Table>(&vm).unwrap().raw_get::<u16>(&vm, "code")?, 429);
    assert_eq!(error.thrown_as::<i64>(&vm), None);
    assert_eq!(error.message(), "the script threw { code = 429, retry = 3 }");
    assert_eq!(frames(&error), [("__main__", "rule.nut", 2)]);
    Ok(())
}

#[test]
fn a_catcher_gets_the_very_object_that_was_thrown() -> Result<()> {
    let mut vm = with_relays()?;
    for between in ["[1].each", "relay", "relay_anyhow", "relay_boxed", "relay_local"] {
        let source = format!(
            "let problem = {{ code = 429 }}
             try {{ {between}(function(...) {{ throw problem }}) }}
             catch (e) {{ return $\"{{e == problem}} {{e.code}}\" }}"
        );
        assert_eq!(vm.eval::<String>(source)?, "true 429", "{between}");
    }
    Ok(())
}

#[test]
fn a_host_function_can_throw_any_value() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("refuse", |vm: &mut Vm| -> Result<()> {
        Err(Error::throw(vm.create_table_from([("code", 403)])?))
    })?;
    assert_eq!(vm.eval::<i64>("try { refuse() } catch (e) { return e.code }")?, 403);
    assert_eq!(message(&mut vm, "refuse()"), "the script threw { code = 403 }");
    Ok(())
}

#[test]
fn a_host_error_has_the_position_and_the_stack_and_still_downcasts() -> Result<()> {
    let mut vm = with_relays()?;
    let source = "\n\n\n\n\nfunction inner() {\n  let found = lookup(\"k\")\n  return found\n}
function outer() { return inner() + 1 }\nreturn outer";
    let outer: Function = vm.eval_named("rules.nut", source)?;
    let error = outer.call::<i64>(&mut vm, ()).unwrap_err();
    assert_eq!(frames(&error), [("inner", "rules.nut", 7), ("outer", "rules.nut", 10)]);
    assert_eq!(error.downcast_ref(), Some(&NotFound("k")));
    let printed = error.to_string();
    assert!(printed.starts_with("rules.nut:7:"), "{printed}");
    for part in
        [": no record of k\n", "7 |   let found = lookup(\"k\")\n", "\n  in outer (rules.nut:10:"]
    {
        assert!(printed.contains(part), "{printed}");
    }
    Ok(())
}

#[test]
fn a_host_error_downcasts_through_whatever_carried_it() -> Result<()> {
    let mut vm = with_relays()?;
    vm.register("in_anyhow", || anyhow::Ok(lookup("k")?))?;
    vm.register("in_context", || lookup("k").context("loading the user"))?;
    vm.register("wrap", |vm: &mut Vm, f: Function| f.call::<()>(vm, ()).context("in a hook"))?;
    vm.register("converted", || lookup("k").map_err(anyhow::Error::from).map_err(Error::host))?;
    for source in [
        "converted()",
        "in_anyhow()",
        "in_context()",
        r#"relay(@() relay_anyhow(@() relay_boxed(@() lookup("k"))))"#,
        r#"wrap(@() lookup("k"))"#,
        r#"["k"].map(lookup)"#,
        r#"return class { function _get(key) { return lookup(key) } }().k"#,
        r#"newthread(@() lookup("k")).call()"#,
    ] {
        assert_eq!(failure(&mut vm, source).downcast_ref(), Some(&NotFound("k")), "{source}");
    }
    Ok(())
}

#[test]
fn context_that_the_host_adds_does_not_hide_the_cause() -> Result<()> {
    let mut vm = with_relays()?;
    vm.register("load", || lookup("k").context("loading the user"))?;
    let error = failure(&mut vm, "load()");
    for report in [format!("{error:?}"), format!("{:#}", anyhow::Error::from(error))] {
        let counts = ["loading the user", "no record of k"].map(|it| report.matches(it).count());
        assert_eq!(counts, [1, 1], "{report}");
    }
    Ok(())
}

#[test]
fn the_stack_goes_on_through_a_host_function() -> Result<()> {
    let mut vm = with_relays()?;
    let source = "function inner() { throw 1 }\nrelay_anyhow(inner)\nnull";
    let error = vm.eval_named::<()>("a.nut", source).unwrap_err();
    assert_eq!(frames(&error), [("inner", "a.nut", 1), ("__main__", "a.nut", 2)]);
    Ok(())
}

#[test]
fn a_host_error_is_never_a_value() -> Result<()> {
    let mut vm = with_relays()?;
    vm.register("text", || Err::<(), _>("static"))?;
    vm.register("formatted", |n: i64| Err::<(), _>(format!("bad {n}")))?;
    let error = vm.eval::<bool>(r#"return lookup("k") == 0"#).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Host { .. }));
    assert_eq!(caught(&mut vm, r#"return lookup("k") == 0"#), "no record of k");
    assert_eq!([caught(&mut vm, "text()"), caught(&mut vm, "formatted(1)")], ["static", "bad 1"]);
    Ok(())
}

struct Known;

impl FromValue for Known {
    fn from_value(value: ValueRef<'_>) -> Result<Self> {
        lookup(value.to()?).map(|_| Self).map_err(Error::host)
    }
}

#[test]
fn a_conversion_keeps_its_own_error() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("check", |_: Vec<Known>| {})?;
    let error = failure(&mut vm, r#"check(["k"])"#);
    assert_eq!(error.message(), "argument 1 of `check`: [0]: no record of k");
    assert_eq!(error.downcast_ref(), Some(&NotFound("k")));
    Ok(())
}

#[test]
fn an_error_goes_into_anyhow_and_outlives_its_vm() {
    let run = || -> anyhow::Result<()> { Ok(with_relays()?.eval(r#"lookup("k")"#)?) };
    let error = std::thread::spawn(run).join().unwrap().unwrap_err();
    assert!(error.to_string().contains("no record of k"));
    assert_eq!(error.downcast_ref::<Error>().unwrap().downcast_ref(), Some(&NotFound("k")));
}

#[test]
fn a_limit_stays_a_limit_however_the_host_rewraps_it() -> Result<()> {
    let mut vm = with_relays()?;
    vm.register("reword", |vm: &mut Vm, f: Function| f.call::<()>(vm, ()).map_err(|_| "failed"))?;
    vm.set_collect_always(false);
    vm.set_memory_limit(1 << 20);
    for relay in ["relay", "relay_anyhow", "reword"] {
        let error =
            failure(&mut vm, &format!("try {{ {relay}(@() array(1000000)) }} catch (_) {{}}"));
        assert!(matches!(error.kind(), ErrorKind::OutOfMemory), "{relay}: {error}");
    }
    assert_eq!(caught(&mut vm, "reword(function() { throw 1 })"), "failed");
    Ok(())
}

#[test]
fn a_mistyped_key_or_name_suggests_the_nearest() -> Result<()> {
    let mut vm = with_relays()?;
    for (source, meant) in [
        ("({ burst = 1, rate = 2 }).brust", "burst"),
        ("({ burst = 1 }).Burst = 2", "burst"),
        ("return class { width = 1 }().widht", "width"),
        ("[].apend(1)", "append"),
        (r#"lokup("k")"#, "lookup"),
        ("let total = 1; totl", "total"),
    ] {
        let message = message(&mut vm, source);
        assert!(message.contains(&format!("did you mean `{meant}`?")), "{source}: {message}");
    }
    assert_eq!(message(&mut vm, "({ burst = 1 }).colour"), "the table has no key `colour`");
    Ok(())
}

#[test]
fn an_unknown_name_tells_the_host_to_supply_it_first() {
    let error = Vm::new().compile("rules.nut", "\nreturn config.limit").unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Compile { .. }));
    assert!(error.message().contains("expose"), "{error}");
    assert_eq!((error.stack()[0].line(), error.stack()[0].column()), (2, 8));
}

#[test]
fn a_deep_stack_is_printed_briefly() {
    let printed = failure(&mut Vm::new(), "function f() { return 1 + f() } f()").to_string();
    assert!(printed.lines().count() < 10 && printed.ends_with("more calls"), "{printed}");
}

#[test]
fn a_report_passes_no_control_codes_to_the_terminal() {
    let error = failure(&mut Vm::new(), r#"throw "denied\x1b[2J""#);
    assert!(!error.to_string().contains('\x1b'), "{error:?}");
}

#[test]
fn an_error_that_is_costly_to_describe_costs_fuel() -> Result<()> {
    let mut vm = with_relays()?;
    vm.set_collect_always(false);
    vm.expose_value("text", "x".repeat(100_000))?;
    let wide = vm.create_table_from((0..3000).map(|n| (format!("key{n}"), n)))?;
    vm.expose_value("wide", wide)?;
    for failing in ["throw text", "return wide.absent"] {
        vm.set_fuel(20_000);
        let turn = format!("try {{ relay(function() {{ {failing} }}) }} catch (_) {{}}");
        let error = failure(&mut vm, &format!("for (local i = 0; i < 100; i++) {turn}"));
        assert!(matches!(error.kind(), ErrorKind::OutOfFuel), "{error}");
    }
    Ok(())
}

#[test]
fn a_thread_cannot_suspend_through_a_host_function() -> Result<()> {
    let mut vm = with_relays()?;
    assert!(caught(&mut vm, "newthread(@() relay(@() suspend(1))).call()").contains("suspend"));
    assert_eq!(vm.eval::<i64>("newthread(@() suspend(relay(@() 2))).call()")?, 2);
    Ok(())
}

#[test]
fn an_error_from_another_vm_is_caught_as_its_message() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("sandbox", |source: &str| Vm::new().eval::<i64>(source))?;
    assert_eq!(caught(&mut vm, r#"sandbox("throw { n = 1 }")"#), "the script threw { n = 1 }");
    let error = vm.eval_named::<()>("outer.nut", r#"sandbox("throw 1"); null"#).unwrap_err();
    assert_eq!(frames(&error), [("__main__", "<eval>", 1), ("__main__", "outer.nut", 1)]);
    Ok(())
}

#[test]
fn text_and_io_errors_convert_to_errors_of_the_host() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("first", |words: Vec<String>| -> Result<String> {
        Ok(words.into_iter().next().ok_or("there are no words")?)
    })?;
    vm.register("read", || -> Result<()> { Err(std::io::Error::other("no disk"))? })?;
    assert_eq!(caught(&mut vm, "first([])"), "there are no words");
    let error = failure(&mut vm, "read()");
    assert!(matches!(error.kind(), ErrorKind::Host { .. }));
    assert_eq!(error.downcast_ref::<std::io::Error>().unwrap().to_string(), "no disk");
    Ok(())
}
