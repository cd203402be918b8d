//! What the host puts in a VM is dropped once, and only when nothing needs it.

use std::sync::{Arc, Mutex};

use quirrel::{
    ErrorKind, Function, HostType, Result, Table, Tracer, TypeBuilder, UserData, Value, Vm,
};

use crate::{Drops, Token, failure, strict_vm};

struct Holder {
    held: Vec<Value>,
    _token: Token,
}

impl HostType for Holder {
    const NAME: &str = "Holder";

    fn declare(t: &mut TypeBuilder<Self>) {
        t.method("keep", |holder: &mut Self, value: Value| holder.held.push(value))
            .method("during", |_: &mut Self, vm: &mut Vm, f: Function| f.call::<()>(vm, ()))
            .elements(|holder| &holder.held);
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(&self.held);
    }
}

fn with_holders(mut vm: Vm) -> Result<(Vm, Drops)> {
    let drops = Drops::default();
    let counter = drops.clone();
    vm.register("Holder", move || Holder { held: Vec::new(), _token: counter.token() })?;
    Ok((vm, drops))
}

#[test]
fn a_handle_from_another_vm_is_refused_everywhere() -> Result<()> {
    let (mut first, mut second) = (Vm::new(), Vm::new());
    let (foreign, own) = (first.create_table()?, second.create_table()?);
    own.raw_set(&mut second, "secret", 1)?;
    let identity: Function = second.eval("@(x) x")?;
    let returned = foreign.clone();
    second.register("smuggle", move || returned.clone())?;
    let errors = [
        foreign.get::<i64>(&mut second, "secret").unwrap_err(),
        foreign.raw_set(&mut second, "secret", 2).unwrap_err(),
        own.raw_set(&mut second, "other", &foreign).unwrap_err(),
        identity.call::<()>(&mut second, (&foreign,)).unwrap_err(),
        identity.call::<()>(&mut second, (vec![&foreign],)).unwrap_err(),
        failure(&mut second, "smuggle().secret"),
    ];
    for error in errors {
        assert!(matches!(error.kind(), ErrorKind::WrongVm { .. }), "{error}");
    }
    assert_eq!(own.view(&second)?.to_string(), "{ secret = 1 }");
    Ok(())
}

#[test]
fn two_million_handles_stay_usable_and_are_then_reclaimed() -> Result<()> {
    let mut vm = Vm::new();
    let tables = (0..2_000_000).map(|_| vm.create_table()).collect::<Result<Vec<_>>>()?;
    assert!(tables.iter().all(|table| table.is_empty(&vm).unwrap()));
    drop(tables);
    vm.collect_garbage();
    assert!(vm.object_count() < 100 && vm.memory_used() < 100_000);
    Ok(())
}

#[test]
fn only_the_memory_limit_refuses_a_handle() {
    let mut vm = Vm::new();
    vm.set_memory_limit(1 << 20);
    let mut tables = Vec::new();
    let error = (0..).find_map(|_| vm.create_table().map(|table| tables.push(table)).err());
    assert!(matches!(error.unwrap().kind(), ErrorKind::OutOfMemory));
    tables.clear();
    assert!(vm.create_table().is_ok());
}

#[test]
fn what_a_closure_captured_is_dropped_once_with_the_vm() -> Result<()> {
    for source in ["f()", "let t = { f, bound = f.bindenv({}) }; t.t <- t; ::t <- t"] {
        let (mut vm, drops) = (strict_vm(), Drops::default());
        let token = drops.token();
        vm.register("f", move || token.0.count())?;
        vm.eval::<()>(source)?;
        assert_eq!(drops.count(), 0);
        drop(vm);
        assert_eq!(drops.count(), 1);
    }
    Ok(())
}

#[test]
fn a_closure_outlives_being_replaced_while_it_runs() -> Result<()> {
    let (mut vm, drops) = (strict_vm(), Drops::default());
    let token = drops.token();
    vm.register("f", move |vm: &mut Vm| {
        vm.register("f", || -1)?;
        vm.collect_garbage();
        Ok::<_, quirrel::Error>(token.0.count())
    })?;
    assert_eq!(vm.eval::<[i64; 2]>("[f(), f()]")?, [0, -1]);
    vm.collect_garbage();
    assert_eq!(drops.count(), 1);
    Ok(())
}

#[test]
fn cycles_through_host_objects_are_collected() -> Result<()> {
    let (mut vm, drops) = with_holders(Vm::new())?;
    vm.eval::<()>("for (local i = 0; i < 1000; i++) { let h = Holder(); h.keep(@() h) }")?;
    vm.collect_garbage();
    assert_eq!(drops.count(), 1000);
    Ok(())
}

#[test]
fn a_cycle_stays_while_the_host_has_a_handle_into_it() -> Result<()> {
    let (mut vm, drops) = with_holders(strict_vm())?;
    let holder: UserData = vm.eval("let h = Holder(); h.keep(@() h); h")?;
    let shared = holder.borrow::<Holder>(&vm)?.held[0].clone();
    drop(holder);
    vm.collect_garbage();
    assert_eq!(drops.count(), 0);
    drop(shared);
    vm.collect_garbage();
    assert_eq!(drops.count(), 1);
    Ok(())
}

#[test]
fn held_handles_survive_a_collection_during_a_method() -> Result<()> {
    let (mut vm, _) = with_holders(strict_vm())?;
    let source = "let h = Holder(); h.keep({ n = 4 }); h.during(@() [[], []]); h[0].n += 1; h[0].n";
    assert_eq!(vm.eval::<i64>(source)?, 5);
    Ok(())
}

#[test]
fn a_deep_freeze_reaches_the_handles_that_an_object_reports() -> Result<()> {
    let (mut vm, _) = with_holders(strict_vm())?;
    let (holder, held): (UserData, Table) =
        vm.eval("let h = Holder(), t = {}; h.keep(t); [h, t]")?;
    holder.deep_freeze(&mut vm)?;
    assert!(held.is_frozen(&vm)?);
    Ok(())
}

#[test]
fn an_argument_is_released_by_the_next_collection_or_when_taken_back() -> Result<()> {
    let (mut vm, shared) = (Vm::new(), Arc::new(()));
    let ignore: Function = vm.eval("@(_) null")?;
    let argument = vm.create_userdata(Arc::clone(&shared))?;
    ignore.call::<()>(&mut vm, (argument,))?;
    vm.collect_garbage();
    assert_eq!(Arc::strong_count(&shared), 1);

    let argument = vm.create_userdata(Arc::clone(&shared))?;
    ignore.call::<()>(&mut vm, (&argument,))?;
    argument.take::<Arc<()>>(&mut vm)?;
    assert_eq!(Arc::strong_count(&shared), 1);
    Ok(())
}

const CHAIN: usize = 50_000;

#[test]
fn a_long_chain_of_objects_is_freed_in_one_collection() -> Result<()> {
    let (mut vm, drops) = with_holders(Vm::new())?;
    let source = "local last = null
        for (local i = 0; i < vargv[0]; i++) { let h = Holder(); h.keep(last); last = h }";
    vm.compile("chain.nut", source)?.call::<()>(&mut vm, (CHAIN,))?;
    vm.collect_garbage();
    assert_eq!(drops.count(), CHAIN);
    Ok(())
}

#[test]
fn a_long_chain_of_unreported_handles_is_dropped_with_the_vm() -> Result<()> {
    let (mut vm, drops) = (Vm::new(), Drops::default());
    let mut last = Value::Null;
    for _ in 0..CHAIN {
        let link = vm.create_userdata((last, drops.token()))?;
        last = vm.create_function("link", move || link.clone())?.into();
    }
    drop((last, vm));
    assert_eq!(drops.count(), CHAIN);
    Ok(())
}

/// Reports a handle that belongs to somebody else.
struct Boaster(Arc<Mutex<Table>>);

impl HostType for Boaster {
    const NAME: &str = "Boaster";

    fn declare(_: &mut TypeBuilder<Self>) {}

    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(&*self.0.lock().unwrap());
    }
}

#[test]
fn a_wrong_report_leads_to_an_error_and_never_to_another_object() -> Result<()> {
    let mut vm = Vm::new();
    let table = Arc::new(Mutex::new(vm.create_table()?));
    vm.create_object(Boaster(Arc::clone(&table)))?;
    vm.collect_garbage();
    let _successors: Value = vm.eval("array(100).map(@(_) { n = 1 })")?;
    let error = table.lock().unwrap().len(&vm).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Collected { .. }), "{error}");
    Ok(())
}

struct Buffer(usize);

impl HostType for Buffer {
    const NAME: &str = "Buffer";

    fn declare(t: &mut TypeBuilder<Self>) {
        t.constructor(Buffer).method("grow", |buffer: &mut Self, by: usize| buffer.0 += by);
    }

    fn owned_bytes(&self) -> usize {
        self.0
    }
}

#[test]
fn what_an_object_owns_counts_against_the_memory_limit() -> Result<()> {
    let mut vm = Vm::new();
    vm.register_type::<Buffer>()?;
    vm.set_memory_limit(1 << 20);
    vm.eval::<()>("for (local i = 0; i < 100; i++) Buffer(100000)")?;
    for source in [
        "Buffer(0x7fffffffffffffff)",
        "let all = []; while (true) all.append(Buffer(100000))",
        "let b = Buffer(0); while (true) b.grow(100000)",
        "let b = Buffer(0); while (true) b.grow(0x7fffffffffffffff)",
    ] {
        vm.set_fuel(100_000);
        assert!(matches!(failure(&mut vm, source).kind(), ErrorKind::OutOfMemory), "{source}");
    }
    vm.set_fuel(None);
    vm.eval::<()>("Buffer(100000)")
}
