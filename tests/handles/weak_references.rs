use quirrel::{Result, Table, Value, Vm, WeakRef};

use crate::assert_fails;

#[test]
fn one_reads_as_null_once_its_target_is_collected_even_if_the_slot_is_reused() -> Result<()> {
    let mut vm = Vm::new();
    let target = vm.create_table()?;
    let weak = vm.create_weak_ref(&target)?;
    assert_eq!(weak, vm.create_weak_ref(&target)?);
    vm.collect_garbage();
    assert_eq!(weak.upgrade(&vm)?, Some(target));
    vm.collect_garbage();
    let _reusers = [vm.create_table()?, vm.create_table()?];
    assert_eq!(weak.upgrade::<Value>(&vm)?, None);
    Ok(())
}

#[test]
fn in_a_slot_it_reads_as_its_target_and_the_slot_stays() -> Result<()> {
    let mut vm = Vm::new();
    let target = Value::from(vm.create_table()?);
    let weak = vm.create_weak_ref(&target)?;
    let table = vm.create_table_from([("a", &weak), ("b", &weak)])?.shallow_clone(&mut vm)?;
    let array = vm.create_array_from([&weak])?.shallow_clone(&mut vm)?;
    let reads = |vm: &mut Vm| -> Result<[Value; 4]> {
        let iterated = table.iter(vm)?.next().unwrap().1.to_value();
        Ok([table.get(vm, "a")?, table.raw_get(vm, "a")?, array.get(vm, 0)?, iterated])
    };
    assert!(reads(&mut vm)?.iter().all(|read| *read == target));
    assert_eq!(table.delete_slot::<Value>(&mut vm, "b")?, target);

    drop(target);
    vm.collect_garbage();
    assert!(reads(&mut vm)?.iter().all(Value::is_null));
    assert_eq!((table.len(&vm)?, array.pop(&mut vm)?), (1, weak));
    Ok(())
}

#[test]
fn as_a_key_it_differs_from_its_target() -> Result<()> {
    let mut vm = Vm::new();
    let target = vm.create_table()?;
    let weak = vm.create_weak_ref(&target)?;
    let table = vm.create_table_from([(&weak, 1)])?;
    assert!(table.contains_key(&vm, &weak)? && !table.contains_key(&vm, &target)?);
    assert_eq!(table.cursor().next::<WeakRef, i64>(&mut vm)?, Some((weak, 1)));
    Ok(())
}

#[test]
fn it_has_the_flag_of_the_reference_that_it_was_made_from() -> Result<()> {
    let mut vm = Vm::new();
    let target = vm.create_table()?;
    for (reference, is_frozen) in
        [(target.clone(), false), (target.freeze(), true), (target.clone(), false)]
    {
        let upgraded: Table = vm.create_weak_ref(reference)?.upgrade(&vm)?.unwrap();
        assert_eq!(upgraded.is_frozen(&vm)?, is_frozen);
    }
    Ok(())
}

#[test]
fn a_scalar_has_none() {
    assert_fails!(Vm::new().create_weak_ref(1), WrongType { .. });
}
