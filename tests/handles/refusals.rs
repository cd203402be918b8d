//! Each bad input has an error kind of its own, names what was wrong, and changes nothing.

use quirrel::{Array, ErrorKind, Function, Result, Table, Type, Value, Vm};

use crate::assert_fails;

/// Runs `attempts` on a table and an array, and checks that both are as they were.
fn leaves_unchanged(attempts: impl FnOnce(&mut Vm, &Table, &Array) -> Result<()>) -> Result<()> {
    let mut vm = Vm::new();
    let (table, array): (Table, Array) = vm.eval(r#"[{ port = 80, name = "web" }, [1, "two"]]"#)?;
    attempts(&mut vm, &table, &array)?;
    vm.collect_garbage();
    assert_eq!(table.view(&vm)?.to_string(), r#"{ name = "web", port = 80 }"#);
    assert_eq!(array.view(&vm)?.to_string(), r#"[1, "two"]"#);
    assert_eq!(table.delegate(&vm)?, None);
    assert_eq!(vm.eval::<i64>("1 + 1")?, 2);
    Ok(())
}

#[test]
fn a_missing_key() -> Result<()> {
    leaves_unchanged(|vm, table, _| {
        for result in [
            table.raw_get(vm, "prot"),
            table.get(vm, "prot"),
            table.set(vm, "prot", 1),
            table.delete_slot(vm, "prot"),
            table.raw_get(vm, "prot"),
        ] {
            let error = assert_fails!(result, MissingKey { container: Type::Table, .. });
            assert_eq!(error.message(), "the table has no key `prot`; did you mean `port`?");
        }
        let error = assert_fails!(table.get::<()>(vm, 1.5), MissingKey { .. });
        assert_eq!(error.message(), "the table has no key 1.5");
        assert_fails!(table.get::<()>(vm, "len"), MissingKey { .. });
        assert_fails!(table.call_method::<()>(vm, "absent", ()), MissingKey { .. });
        assert_eq!(table.raw_delete::<Value>(vm, "never seen")?, None);
        Ok(())
    })
}

#[test]
fn a_wrong_type() -> Result<()> {
    leaves_unchanged(|vm, table, array| {
        for result in [
            table.raw_get::<i64>(vm, "name"),
            table.get(vm, "name"),
            table.delete_slot(vm, "name"),
            table.raw_find(vm, "name").map(Option::unwrap_or_default),
            table.find(vm, "name").map(Option::unwrap_or_default),
            table.raw_delete(vm, "name").map(Option::unwrap_or_default),
        ] {
            let error = assert_fails!(result, WrongType { .. });
            assert_eq!(error.message(), r#"name: expected an integer, found the string "web""#);
        }
        assert_eq!(assert_fails!(array.get::<i64>(vm, 1), WrongType { .. }).path(), Some("[1]"));
        assert_fails!(array.pop::<i64>(vm), WrongType { .. });
        assert_fails!(array.to::<Vec<i64>>(vm), WrongType { .. });
        assert_fails!(array.view(vm)?.to::<Table>(), WrongType { .. });
        assert_fails!(array.push(vm, u64::MAX), WrongType { .. });
        assert_fails!(array.extend(vm, [3, u64::MAX]), WrongType { .. });
        assert_fails!(table.raw_set(vm, "port", u64::MAX), WrongType { .. });
        assert_fails!(Value::from(table.clone()).call::<()>(vm, ()), WrongType { .. });
        Ok(())
    })
}

#[test]
fn an_index_out_of_range() -> Result<()> {
    leaves_unchanged(|vm, _, array| {
        for index in [3, u32::MAX as usize, usize::MAX] {
            for result in [
                array.get(vm, index),
                array.set(vm, index, 0),
                array.insert(vm, index, 0),
                array.remove(vm, index),
            ] {
                let error = assert_fails!(result, OutOfRange { len: 2, .. });
                assert_eq!(error.message(), format!("index {index} is out of range for length 2"));
            }
        }
        assert_fails!(array.view(vm)?.get(-1), OutOfRange { index: -1, len: 2 });
        assert_fails!(vm.create_array(0)?.pop::<()>(vm), EmptyArray);
        Ok(())
    })
}

#[test]
fn a_size_that_cannot_be_had() -> Result<()> {
    leaves_unchanged(|vm, _, array| {
        for len in [1 << 31, usize::MAX / 16 + 2, usize::MAX] {
            assert_fails!(array.resize(vm, len), OutOfMemory);
            assert_fails!(vm.create_array(len), OutOfMemory);
        }
        Ok(())
    })
}

fn every_write_is_refused(vm: &mut Vm, table: &Table, array: &Array) -> Result<()> {
    for key in ["port", "unheard_of"] {
        for result in [
            table.raw_delete::<()>(vm, key).map(drop),
            table.new_slot(vm, key, 1),
            table.set(vm, key, 1),
            table.raw_set(vm, key, 1),
            table.delete_slot(vm, key),
        ] {
            let error = assert_fails!(result, Frozen { target: Type::Table, .. });
            assert_eq!(error.message(), format!("cannot write `{key}`: the table is frozen"));
        }
    }
    let delegate = vm.create_table()?;
    assert_fails!(table.clear(vm), Frozen { .. });
    assert_fails!(table.set_delegate(vm, Some(&delegate)), Frozen { .. });

    let error = assert_fails!(array.set(vm, 9, 0), Frozen { .. });
    assert_eq!(error.message(), "cannot write 9: the array is frozen");
    for result in [
        array.set(vm, 0, 0),
        array.push(vm, 0),
        array.extend(vm, [0; 0]),
        array.pop(vm),
        array.insert(vm, usize::MAX, 0),
        array.remove(vm, 0),
        array.resize(vm, 2),
        array.reverse(vm),
        array.clear(vm),
    ] {
        assert_fails!(result, Frozen { target: Type::Array, .. });
    }
    Ok(())
}

#[test]
fn a_frozen_reference() -> Result<()> {
    leaves_unchanged(|vm, table, array| {
        every_write_is_refused(vm, &table.freeze(), &array.freeze())
    })
}

#[test]
fn an_object_frozen_in_place() -> Result<()> {
    leaves_unchanged(|vm, table, array| {
        table.freeze_in_place(vm)?;
        array.freeze_in_place(vm)?;
        every_write_is_refused(vm, table, array)
    })
}

#[test]
fn a_delegate_cycle() -> Result<()> {
    leaves_unchanged(|vm, table, _| {
        let (child, grandchild) = (vm.create_table()?, vm.create_table()?);
        child.set_delegate(vm, Some(table))?;
        grandchild.set_delegate(vm, Some(&child))?;
        assert_fails!(table.set_delegate(vm, Some(table)), DelegateCycle);
        assert_fails!(table.set_delegate(vm, Some(&grandchild.freeze())), DelegateCycle);
        assert_fails!(child.set_delegate(vm, Some(&grandchild)), DelegateCycle);
        assert_eq!(child.delegate(vm)?.as_ref(), Some(table));
        Ok(())
    })
}

#[test]
fn a_handle_used_with_another_vm() -> Result<()> {
    // The two VMs take the same steps, so their objects have the same arena keys.
    leaves_unchanged(|home, table, array| {
        leaves_unchanged(|vm, own_table, own_array| {
            assert_ne!(table, own_table);
            let key = home.create_string("port")?;
            let function: Function = home.eval("@(...) 1")?;
            let own_function: Function = vm.eval("@(...) 1")?;
            for result in [
                table.raw_get(vm, "port"),
                table.get(vm, "port"),
                table.raw_find::<()>(vm, "port").map(drop),
                table.set(vm, "port", 1),
                table.raw_set(vm, "port", 1),
                table.new_slot(vm, "port", 1),
                table.delete_slot(vm, "port"),
                table.raw_delete::<()>(vm, "never seen").map(drop),
                table.len(vm).map(drop),
                table.iter(vm).map(drop),
                table.clear(vm),
                table.freeze_in_place(vm),
                table.deep_freeze(vm),
                table.shallow_clone(vm).map(drop),
                table.cursor().next::<(), ()>(vm).map(drop),
                array.get(vm, 0),
                array.set(vm, 0, 0),
                array.push(vm, 0),
                array.pop(vm),
                array.len(vm).map(drop),
                array.reverse(vm),
                key.as_bytes(vm).map(drop),
                function.call(vm, ()),
                home.registry().raw_set(vm, 0, 0),
                home.registry().set_state(vm, 0).map(drop),
                home.create_friend()?.run(vm, |_| Ok(())),
                own_table.raw_get(vm, &key),
                own_table.raw_get(vm, key.view(home)?),
                own_table.set(vm, &key, 1),
                own_table.raw_set(vm, "port", table),
                own_table.set_delegate(vm, Some(table)),
                own_array.push(vm, vec![array]),
                own_function.call(vm, (table,)),
                own_function.call_on(vm, table, ()),
                vm.expose_value("foreign", table),
                vm.create_weak_ref(table).map(drop),
                vm.create_thread(&function).map(drop),
                vm.create_friend_with_root(table).map(drop),
            ] {
                assert_fails!(result, WrongVm { .. });
            }
            let error = assert_fails!(own_array.set(vm, 0, table), WrongVm { found: Type::Table });
            assert_eq!(error.message(), "the table belongs to another VM");
            Ok(())
        })
    })
}

#[test]
fn a_name_that_scripts_cannot_spell() -> Result<()> {
    let mut vm = Vm::new();
    for name in ["", "two words", "1st", "local", "é"] {
        let error = assert_fails!(vm.expose_value(name, 1), WrongType { .. });
        assert!(error.message().contains(&format!("{name:?}")), "{error}");
        assert_fails!(vm.exposed(name), Absent { .. });
    }
    Ok(())
}

#[test]
fn growth_past_the_memory_limit() -> Result<()> {
    let mut vm = Vm::new();
    vm.set_memory_limit(128 << 10);
    let (table, array) = (vm.create_table()?, vm.create_array(0)?);

    let refused = (0..).find_map(|n| Some((n, table.raw_set(&mut vm, n, n).err()?)));
    let (len, error) = refused.unwrap();
    assert!(matches!(error.kind(), ErrorKind::OutOfMemory), "{error}");
    assert_eq!((table.len(&vm)?, table.raw_get(&vm, len - 1)?), (len, len - 1));
    table.set(&mut vm, 0, -1)?;
    table.clear(&mut vm)?;

    let refused = (0..).find_map(|n| Some((n, array.push(&mut vm, n).err()?)));
    let (len, error) = refused.unwrap();
    assert!(matches!(error.kind(), ErrorKind::OutOfMemory), "{error}");
    assert_fails!(array.extend(&mut vm, 0..500), OutOfMemory);
    assert_eq!((array.len(&vm)?, array.get(&vm, len - 1)?), (len, len - 1));
    Ok(())
}

#[test]
fn a_spent_budget_stops_scripts_but_not_the_host() -> Result<()> {
    let mut vm = Vm::new();
    let instance: quirrel::Instance = vm.eval("return class { a = 1; b = 2; c = 3; d = 4 }()")?;
    vm.set_fuel(10);
    assert_fails!(vm.eval::<()>("while (true) {}"), OutOfFuel);

    let table = vm.create_table_from((0..100).map(|n| (n, n)))?.shallow_clone(&mut vm)?;
    let array = vm.create_array(100)?.shallow_clone(&mut vm)?;
    assert_eq!((table.len(&vm)?, array.len(&vm)?), (100, 100));
    assert!(instance.cursor().next::<(), ()>(&mut vm)?.is_some());
    Ok(())
}
