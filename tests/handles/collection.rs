//! A handle keeps its object alive, and what nothing leads to is freed.

use std::sync::Arc;

use quirrel::{Function, Result, Table, Vm};

use crate::assert_fails;

#[test]
fn an_object_lives_until_its_last_handle_goes() -> Result<()> {
    let mut vm = Vm::new();
    let resource = Arc::new(());
    let first = vm.create_userdata(Arc::clone(&resource))?;
    let read_back: quirrel::UserData = first.view(&vm)?.to()?;
    for handle in [first.clone(), first.freeze(), first, read_back] {
        vm.collect_garbage();
        assert_eq!(Arc::strong_count(&resource), 2);
        drop(handle);
    }
    assert_eq!((vm.collect_garbage(), Arc::strong_count(&resource)), (1, 1));

    let outliving = vm.create_userdata(Arc::clone(&resource))?;
    drop(vm);
    assert_eq!(Arc::strong_count(&resource), 1);
    assert_fails!(outliving.view(&Vm::new()), WrongVm { .. });
    Ok(())
}

#[test]
fn handles_that_come_and_go_never_mix_up_their_objects() -> Result<()> {
    let mut vm = Vm::new();
    let mut held = Vec::new();
    for round in 0..6 {
        for n in 0..3000 {
            held.push((n, vm.create_array_from([n])?));
        }
        if round % 2 == 0 {
            held.retain(|(n, _)| n % 7 == round)
        } else {
            held.truncate(20)
        }
        vm.collect_garbage();
        assert_eq!(vm.object_count(), Vm::new().object_count() + held.len());
        for (n, array) in &held {
            assert_eq!(array.get::<i64>(&vm, 0)?, *n);
        }
    }
    Ok(())
}

#[test]
fn cycles_are_freed() -> Result<()> {
    let mut vm = Vm::new();
    for cycle in [
        "t.own <- t",
        "t[t] <- [t]",
        "t.closure <- @() t",
        "t.bound <- (@() 0).bindenv(t)",
        "t.instance <- class { owner = t }()",
        "t.generator <- (function(owner) { yield owner })(t)",
        "t.thread <- newthread(@(owner) suspend(owner)); t.thread.call(t)",
    ] {
        let table: Table = vm.eval(format!("let t = {{}}; {cycle}; return t"))?;
        let weak = vm.create_weak_ref(&table)?;
        vm.collect_garbage();
        assert_eq!(weak.upgrade(&vm)?, Some(table), "{cycle}");
        vm.collect_garbage();
        assert_eq!(weak.upgrade::<Table>(&vm)?, None, "{cycle}");
    }
    Ok(())
}

#[test]
fn the_garbage_of_a_host_that_runs_no_script_is_collected() -> Result<()> {
    type Litter = fn(&mut Vm, &Table, usize) -> Result<()>;
    let litters: [Litter; 7] = [
        |vm, _, _| vm.create_table().map(drop),
        |vm, _, _| vm.create_array(20).map(drop),
        |vm, _, _| vm.create_userdata([0u8; 100]).map(drop),
        |vm, table, _| vm.create_friend_with_root(table).map(drop),
        |vm, table, _| table.shallow_clone(vm).map(drop),
        |vm, table, n| table.raw_set(vm, "last", n.to_string()),
        |vm, table, n| table.find::<()>(vm, n.to_string()).map(drop),
    ];
    for litter in litters {
        let mut vm = Vm::new();
        vm.set_memory_limit(64 << 10);
        let table = vm.create_table()?;
        (0..5000).try_for_each(|n| litter(&mut vm, &table, n))?;
        assert!(vm.memory_used() < 70 << 10, "{}", vm.memory_used());
    }
    Ok(())
}

#[test]
fn deep_data_is_freed_without_recursion() -> Result<()> {
    let mut vm = Vm::new();
    let nested: quirrel::Array = vm.eval("array(100000).reduce(@(inner, _) [inner], [])")?;
    nested.deep_freeze(&mut vm)?;
    vm.collect_garbage();
    drop(nested);
    assert!(vm.collect_garbage() >= 100_000);
    Ok(())
}

#[test]
fn filling_the_limit_with_each_kind_in_turn_leaves_bounded_room() -> Result<()> {
    const LIMIT: usize = 4 << 20;
    let mut vm = Vm::new();
    vm.set_memory_limit(LIMIT);
    vm.register("userdata", |vm: &mut Vm| vm.create_userdata(0u64))?;
    vm.register("native", |vm: &mut Vm| vm.create_function("made", || ()))?;
    for object in [
        "{}",
        "{ a = n, b = n, c = n, d = n }",
        "[]",
        "[n, n, n]",
        "n.tostring()",
        r#"$"a string too long to be stored in its slot {n}""#,
        "@() n",
        "Point()",
        "class {}",
        "steps()",
        "newthread(steps)",
        "userdata()",
        "native()",
    ] {
        let fill: Function = vm.eval(format!(
            "class Point {{ x = 0 }}
            function steps() {{ yield 0 }}
            return function() {{ let all = []; for (local n = 0;; n++) all.append({object}) }}"
        ))?;
        assert_fails!(fill.call::<()>(&mut vm, ()), OutOfMemory);
        vm.collect_garbage();
        let (used, spare) = (vm.memory_used(), vm.memory_spare());
        assert!(
            used < LIMIT / 16 && spare <= LIMIT + LIMIT / 4,
            "{object}: {used} used, {spare} spare"
        );
    }
    Ok(())
}
