//! A frozen reference, against an object that is frozen itself.

use quirrel::{Array, Result, Table, Value, Vm};

use crate::assert_fails;

const NESTED: &str = "let list = [{}]; return [{ list, [[]] = [] }, list]";

#[test]
fn a_frozen_reference_sees_what_others_write() -> Result<()> {
    let mut vm = Vm::new();
    let table = vm.create_table()?;
    let frozen = table.freeze().freeze();
    table.raw_set(&mut vm, "n", 1)?;
    assert_eq!((frozen.raw_get(&vm, "n")?, &frozen), (1, &table));
    assert_eq!((frozen.is_frozen(&vm)?, table.is_frozen(&vm)?), (true, false));
    Ok(())
}

fn reads_are_frozen(vm: &mut Vm, table: &Table) -> Result<()> {
    let lists: [Array; 3] = [
        table.raw_get(vm, "list")?,
        table.get(vm, "list")?,
        table.shallow_clone(vm)?.get(vm, "list")?,
    ];
    for list in lists {
        let copy = list.shallow_clone(vm)?;
        assert!(list.is_frozen(vm)? && !copy.is_frozen(vm)?);
        assert!(list.get::<Table>(vm, 0)?.is_frozen(vm)? && copy.pop::<Table>(vm)?.is_frozen(vm)?);
        assert!(list.iter(vm)?.all(|item| item.is_frozen()));
    }
    assert_eq!(
        table.iter(vm)?.filter(|(key, value)| key.is_frozen() && value.is_frozen()).count(),
        1
    );
    let (_, value): (Value, Array) = table.cursor().next(vm)?.unwrap();
    assert!(value.is_frozen(vm)?);
    Ok(())
}

#[test]
fn what_is_read_from_frozen_data_is_frozen() -> Result<()> {
    let mut vm = Vm::new();
    let (table, list): (Table, Array) = vm.eval(NESTED)?;
    reads_are_frozen(&mut vm, &table.freeze())?;
    table.freeze_in_place(&mut vm)?;
    reads_are_frozen(&mut vm, &table)?;

    list.push(&mut vm, 1)?;
    table.deep_freeze(&mut vm)?;
    assert_fails!(list.push(&mut vm, 2), Frozen { .. });
    Ok(())
}

#[test]
fn the_flag_travels_with_a_stored_reference_but_is_no_part_of_a_key() -> Result<()> {
    let mut vm = Vm::new();
    let (table, item) = (vm.create_table()?, vm.create_array(0)?);
    table.raw_set(&mut vm, item.freeze(), 1)?;
    table.raw_set(&mut vm, &item, item.freeze())?;
    assert!(table.iter(&vm)?.map(|(key, _)| key.is_frozen()).eq([true]));
    assert!(table.delete_slot::<Array>(&mut vm, &item)?.is_frozen(&vm)?);
    Ok(())
}

#[test]
fn a_delegate_link_keeps_the_flag() -> Result<()> {
    let mut vm = Vm::new();
    let (object, defaults) = (vm.create_table()?, vm.create_table_from([("n", 0)])?);
    object.set_delegate(&mut vm, Some(&defaults))?;
    assert!(object.freeze().delegate(&vm)?.unwrap().is_frozen(&vm)?);
    assert_fails!(object.freeze().shallow_clone(&mut vm)?.set(&mut vm, "n", 1), Frozen { .. });
    object.set_delegate(&mut vm, Some(&defaults.freeze()))?;
    assert_fails!(object.set(&mut vm, "n", 1), Frozen { .. });
    assert_eq!(defaults.raw_get::<i64>(&vm, "n")?, 0);
    Ok(())
}

#[test]
fn five_types_can_be_frozen() -> Result<()> {
    let mut vm = Vm::new();
    let mut objects: Vec<Value> = vm.eval("[{}, [], class {}, class {}()]")?;
    objects.push(vm.create_userdata(())?.into());
    for object in objects {
        assert!(object.freeze()?.view(&vm)?.is_frozen() && !object.view(&vm)?.is_frozen());
    }
    for other in vm.eval::<Vec<Value>>(r#"[null, 1, "text", @() 0]"#)? {
        assert_fails!(other.freeze(), WrongType { .. });
    }
    Ok(())
}

#[test]
fn an_exposed_value_is_frozen_and_can_be_replaced_by_the_host_alone() -> Result<()> {
    let mut vm = Vm::new();
    let (table, list): (Table, Array) = vm.eval(NESTED)?;
    vm.expose_value("data", &table)?;
    assert_fails!(list.clear(&mut vm), Frozen { .. });
    assert_fails!(vm.eval::<()>("data = 1"), Compile { .. });

    let read: quirrel::Function = vm.eval("::data <- 1; return @() data")?;
    assert_eq!(read.call::<Table>(&mut vm, ())?, table);
    vm.expose_value("data", 2)?;
    assert_eq!((read.call(&mut vm, ())?, vm.exposed("data")?.to()?), (2, 2));
    Ok(())
}
