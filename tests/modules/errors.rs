use std::io;

use quirrel::{Error, ErrorKind, Result, Vm};

use crate::vm_with;

fn places(error: &Error) -> Vec<(&str, u32)> {
    error.stack().iter().map(|frame| (frame.file(), frame.line())).collect()
}

#[test]
fn a_cycle_shows_its_chain() {
    let mut vm = vm_with([("a.nut", "\nimport \"b.nut\" as b"), ("b.nut", "require(\"a.nut\")")]);
    let error = vm.eval_named::<()>("main.nut", "import \"a.nut\" as a").unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Module { .. }));
    assert_eq!(
        error.message(),
        "the modules import each other: main.nut -> a.nut -> b.nut -> a.nut"
    );
    assert_eq!(places(&error), [("b.nut", 1), ("a.nut", 2), ("main.nut", 1)]);
}

#[test]
fn compiling_a_script_finds_a_cycle_through_it() {
    let source = "import \"b.nut\" as b";
    let mut vm = vm_with([("a.nut", source), ("b.nut", "import \"a.nut\" as a")]);
    let error = vm.compile("a.nut", source).unwrap_err();
    assert_eq!(error.message(), "the modules import each other: a.nut -> b.nut -> a.nut");
}

#[test]
fn a_missing_module_shows_its_chain() {
    let mut vm = vm_with([("a.nut", "\n\nfrom \"gone.nut\" import x")]);
    let error = vm.eval_named::<()>("main.nut", "\nrequire(\"a.nut\")").unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Module { .. }));
    assert_eq!(error.message(), "there is no module `gone.nut` (main.nut -> a.nut -> gone.nut)");
    assert_eq!(places(&error), [("a.nut", 3), ("main.nut", 2)]);
}

#[test]
fn a_missing_module_comes_with_advice() {
    let message = |name| Vm::new().require::<()>(name).unwrap_err().message();
    assert_eq!(message("maths"), "there is no module `maths`; did you mean `math`?");
    assert!(
        message("rules.nut").ends_with("the host supplies script modules with `vm.set_loader`")
    );
}

#[test]
fn the_host_gets_the_cause_of_a_failed_module() -> Result<()> {
    let mut vm = vm_with([
        ("syntax.nut", "\nlet = 1"),
        ("throws.nut", "\nthrow \"no\""),
        ("host.nut", "parse(\"x\")"),
    ]);
    vm.register("parse", |text: &str| text.parse::<i64>())?;

    let error = vm.eval::<()>("import \"syntax.nut\" as s").unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Compile { .. }));
    assert_eq!(places(&error), [("syntax.nut", 2), ("<eval>", 1)]);

    let error = vm.eval::<()>("require(\"throws.nut\")").unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Thrown { message } if message == "no"));
    assert_eq!(places(&error), [("throws.nut", 2), ("<eval>", 1)]);

    let error = vm.require::<()>("host.nut").unwrap_err();
    assert!(error.downcast_ref::<std::num::ParseIntError>().is_some());
    Ok(())
}

#[test]
fn the_host_gets_the_value_that_a_module_threw() -> Result<()> {
    let mut vm = vm_with([("a.nut", "throw { code = 7 }")]);
    let error = vm.eval::<()>("import \"a.nut\" as a").unwrap_err();
    assert_eq!(error.thrown().unwrap().view(&vm)?.get("code")?.to::<i64>()?, 7);
    Ok(())
}

#[test]
fn a_failed_module_is_tried_again() -> Result<()> {
    let mut vm = vm_with([("a.nut", "assert(ready); return 1")]);
    vm.expose_value("ready", false)?;
    assert!(vm.require::<()>("a.nut").is_err());
    vm.expose_value("ready", true)?;
    assert_eq!(vm.require::<i64>("a.nut")?, 1);
    Ok(())
}

#[test]
fn a_module_that_cannot_be_read_is_not_taken_for_missing() {
    let mut vm = Vm::new();
    vm.set_loader(|_: &str| Err(io::Error::other("the archive is damaged")));
    let error = vm.eval::<()>("require_optional(\"a.nut\")").unwrap_err();
    assert_eq!(error.message(), "cannot read the module `a.nut`: the archive is damaged");
}

#[test]
fn a_panic_in_a_loader_reaches_the_host() -> Result<()> {
    let mut vm = Vm::new();
    vm.set_loader(
        |path: &str| if path == "a.nut" { Ok(b"return 1".into()) } else { panic!("oops") },
    );
    let error = vm.eval::<()>("try require(\"b.nut\") catch (_) {}").unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Panic { message } if message == "oops"));
    assert_eq!(vm.require::<i64>("a.nut")?, 1);
    Ok(())
}
