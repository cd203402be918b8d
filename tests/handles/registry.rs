use quirrel::{Result, Table, Vm};

use crate::{assert_fails, eager_vm};

#[test]
fn it_starts_empty_and_keeps_what_it_holds_alive() -> Result<()> {
    let mut vm = eager_vm();
    vm.eval::<()>(r#"require("iostream").blob(1)"#)?;
    assert!(vm.registry().is_empty(&vm)?);
    vm.registry().new_slot(&mut vm, "ports", vec![80, 443])?;
    vm.collect_garbage();
    assert_eq!(vm.registry().raw_get::<Vec<u16>>(&vm, "ports")?, [80, 443]);
    assert_eq!(vm.registry().iter(&vm)?.count(), 1);
    vm.registry().clear(&mut vm)?;
    assert_fails!(vm.registry().set(&mut vm, "ports", 0), MissingKey { .. });
    Ok(())
}

#[test]
fn friends_share_it_and_other_vms_do_not() -> Result<()> {
    let (mut vm, other) = (Vm::new(), Vm::new());
    let root = vm.create_table()?;
    vm.create_friend_with_root(&root)?.run(&mut vm, |vm| {
        vm.registry().set_state(vm, 7u8)?;
        vm.registry().raw_set(vm, "seen", true)
    })?;
    assert!(vm.registry().raw_get::<bool>(&vm, "seen")?);
    assert_eq!(vm.registry().state::<u8>(&vm)?, &7);
    assert!(!other.registry().contains_key(&other, "seen")?);
    assert_ne!(vm.registry(), other.registry());
    Ok(())
}

#[test]
fn it_holds_one_rust_value_of_each_type() -> Result<()> {
    struct Cache(Table);

    let mut vm = eager_vm();
    let registry = vm.registry();
    let error = assert_fails!(registry.state::<Vec<String>>(&vm), Absent { .. });
    assert!(error.message().contains("`Vec<String>`"), "{error}");

    let cache = Cache(vm.create_table_from([("hits", 3)])?);
    registry.set_state(&mut vm, cache)?;
    assert_eq!(registry.set_state(&mut vm, 1u32)?, None);
    *registry.state_mut::<u32>(&mut vm)? += 1;
    assert_eq!(registry.set_state(&mut vm, 5u32)?, Some(2));
    assert_eq!(registry.take_state::<u32>(&mut vm)?, 5);
    assert_fails!(registry.take_state::<u32>(&mut vm), Absent { .. });
    vm.collect_garbage();
    assert_eq!(registry.state::<Cache>(&vm)?.0.raw_get::<i64>(&vm, "hits")?, 3);
    Ok(())
}

#[test]
fn no_table_that_scripts_can_name_leads_to_it() -> Result<()> {
    let mut vm = Vm::new();
    vm.registry().raw_set(&mut vm, "token", "hunter2")?;
    let reachable: quirrel::Array = vm.eval("[this, getroottable(), getconsttable()]")?;
    assert!(!reachable.view(&vm)?.to_string().contains("hunter2"));
    Ok(())
}
