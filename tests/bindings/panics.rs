//! A panic in the host's code reaches the host, and leaves the VM whole.

use quirrel::{
    ErrorKind, FromValue, Function, HostType, IntoValue, Result, State, Table, Tracer, TypeBuilder,
    Value, ValueRef, Vm,
};

use crate::{Drops, Token, failure, strict_vm};

/// Panics without the hook, which would print a backtrace each time.
fn boom() {
    std::panic::resume_unwind(Box::new(String::from("boom 2")));
}

#[track_caller]
fn assert_panics(vm: &mut Vm, source: &str) {
    let error = failure(vm, source);
    assert!(matches!(error.kind(), ErrorKind::Panic { message } if message == "boom 2"), "{error}");
    assert_eq!(vm.eval::<Vec<i64>>("[2, 1].sort(@(a, b) a <=> b)").unwrap(), [1, 2]);
}

#[test]
fn no_script_can_catch_a_panic() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("boom", boom)?;
    vm.register("relay", |vm: &mut Vm, f: Function| {
        f.call::<()>(vm, ()).map_err(|error| error.to_string())
    })?;
    for route in [
        "boom()",
        "boom.pcall(null)",
        "[1].each(@(_) boom())",
        "relay(@() boom())",
        "newthread(@() boom()).call()",
        "foreach (_ in (function() { boom(); yield 1 })()) {}",
        "return class { function _get(_) { boom() } }()?.x",
    ] {
        assert_panics(&mut vm, &format!("try {{ {route} }} catch (_) {{}}"));
    }
    Ok(())
}

#[test]
fn a_panic_has_the_position_of_the_call() -> Result<()> {
    let mut vm = Vm::new();
    vm.register("first", |list: Vec<i64>| *list.first().expect("an element"))?;
    let error = vm.eval_named::<()>("rules.nut", "\nfirst([])").unwrap_err();
    assert_eq!(error.message(), "a host function panicked: an element");
    assert_eq!((error.stack()[0].file(), error.stack()[0].line()), ("rules.nut", 2));
    Ok(())
}

struct Counter(i64);

impl HostType for Counter {
    const NAME: &str = "Counter";

    fn declare(t: &mut TypeBuilder<Self>) {
        t.constructor(|| Counter(0))
            .method("bump", |counter: &mut Self, fail: bool| bump(&mut counter.0, fail))
            .method("look", |_: &Self, _: &mut Vm| boom());
    }
}

fn bump(count: &mut i64, fail: bool) -> i64 {
    *count += 1;
    fail.then(boom);
    *count
}

#[test]
fn whatever_a_panicking_function_borrowed_can_be_used_again() -> Result<()> {
    let mut vm = strict_vm();
    let mut captured = 0;
    vm.register_type::<Counter>()?;
    vm.registry().set_state(&mut vm, 0_i64)?;
    vm.register("in_state", |State(count): State<i64>, fail: bool| bump(count, fail))?;
    vm.register_mut("in_closure", move |fail: bool| bump(&mut captured, fail))?;
    assert_panics(&mut vm, "::c <- Counter(); ::c.look()");
    for function in ["::c.bump", "in_state", "in_closure"] {
        assert_panics(&mut vm, &format!("{function}(true)"));
        assert_eq!(vm.eval::<i64>(format!("{function}(false)"))?, 2);
    }
    Ok(())
}

struct Unconvertible;

impl FromValue for Unconvertible {
    fn from_value(_: ValueRef<'_>) -> Result<Self> {
        boom();
        Ok(Self)
    }
}

impl IntoValue for Unconvertible {
    fn into_value(self, _: &mut Vm) -> Result<Value> {
        boom();
        Ok(Value::Null)
    }
}

#[test]
fn a_panic_in_a_conversion_leaves_no_nesting_behind() -> Result<()> {
    let mut vm = Vm::new();
    vm.register("take", |_: Vec<Vec<Unconvertible>>| {})?;
    vm.register("give", || [[Unconvertible]])?;
    for _ in 0..vm.depths().callbacks.min(300) {
        assert_panics(&mut vm, "take([[1]])");
        assert_panics(&mut vm, "give()");
        let error = vm.expose_value("x", [[Unconvertible]]).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::Panic { .. }), "{error}");
    }
    assert_eq!(vm.eval::<Vec<Vec<i64>>>("[[1]]")?, [[1]]);
    Ok(())
}

/// Panics wherever the collector calls it.
struct Hostile(Table, #[expect(dead_code, reason = "it counts the drop")] Token);

impl HostType for Hostile {
    const NAME: &str = "Hostile";

    fn declare(t: &mut TypeBuilder<Self>) {
        t.method("table", |hostile: &mut Self| hostile.0.clone());
    }

    fn trace(&self, _: &mut Tracer) {
        boom();
    }

    fn owned_bytes(&self) -> usize {
        boom();
        0
    }
}

impl Drop for Hostile {
    fn drop(&mut self) {
        boom();
    }
}

#[test]
fn a_panic_in_drop_or_trace_does_not_stop_a_collection() -> Result<()> {
    let (mut vm, drops) = (strict_vm(), Drops::default());
    let counter = drops.clone();
    vm.register("Hostile", move |table: Table| Hostile(table, counter.token()))?;
    let source = r#"::kept <- Hostile({ name = "kept" })
        for (local i = 0; i < 5; i++) Hostile({ name = $"lost {i}" })
        ::kept.table().name"#;
    assert_eq!(vm.eval::<String>(source)?, "kept");
    vm.collect_garbage();
    assert_eq!(drops.count(), 5);
    assert!(vm.eval::<bool>(r#"$"lost {1}" == "lost 1" && ::kept.table().name == "kept""#)?);
    drop(vm);
    assert_eq!(drops.count(), 6);
    Ok(())
}

#[test]
fn a_panic_in_the_drop_of_a_capture_does_not_stop_a_collection() -> Result<()> {
    let (mut vm, drops) = (Vm::new(), Drops::default());
    for _ in 0..3 {
        let hostile = Hostile(vm.create_table()?, drops.token());
        vm.create_function("f", move || size_of_val(&hostile))?;
    }
    vm.collect_garbage();
    assert_eq!((drops.count(), vm.eval::<i64>("[1, 2].len()")?), (3, 2));
    Ok(())
}
