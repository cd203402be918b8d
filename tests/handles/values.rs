use std::collections::HashSet;

use quirrel::{Function, Result, Table, Value, Vm};

use crate::{assert_fails, eager_vm};

#[test]
fn every_script_value_makes_the_round_trip_and_names_its_type() -> Result<()> {
    let mut vm = eager_vm();
    let mut values: Vec<Value> = vm.eval(
        r#"[null, true, 1, 1.5, "text", {}, [], @() 0, print, class {}, class {}(),
            (function() { yield 0 })(), newthread(@() 0)]"#,
    )?;
    values.push(vm.create_userdata(())?.into());
    values.push(vm.create_weak_ref(&values[5])?.into());
    let (same, type_of): (Function, Function) = vm.eval("[@(x) x, type]")?;
    for value in &values {
        assert_eq!(same.call::<Value>(&mut vm, (value,))?, *value);
        assert_eq!(type_of.call::<&str>(&mut vm, (value,))?, value.type_of().to_string());
        assert_eq!(value.is_truthy(), !value.is_null());
    }
    Ok(())
}

#[test]
fn values_are_equal_when_they_are_the_same_key() -> Result<()> {
    let mut vm = Vm::new();
    let mut keys: Vec<Value> = vm.eval(r#"[null, false, true, 0, 1, 1.0, "1", {}, {}]"#)?;
    keys.extend([0.0, -0.0, f64::NAN, -f64::NAN].map(Value::Float));
    let again = [vm.create_string("1")?.into(), keys[7].freeze()?, Value::Float(f64::NAN)];
    let table = vm.create_table_from(keys.iter().chain(&again).map(|key| (key, ())))?;
    assert_eq!(table.len(&vm)?, keys.len());
    assert_eq!(HashSet::<&Value>::from_iter(keys.iter().chain(&again)).len(), keys.len());
    Ok(())
}

#[test]
fn a_string_is_bytes() -> Result<()> {
    let mut vm = Vm::new();
    let (accented, binary) = (vm.create_string("é")?, vm.create_string(b"\0\xff")?);
    assert_eq!((accented.len(&vm)?, accented.to_str(&vm)?), (2, "é"));
    assert_eq!(binary.as_bytes(&vm)?, b"\0\xff");
    assert_fails!(binary.to_str(&vm), WrongType { .. });
    assert_eq!(binary.view(&vm)?.get(-1)?.to::<i64>()?, -1);
    assert!(vm.create_string("")?.is_empty(&vm)?);
    Ok(())
}

#[test]
fn a_view_reads_nested_data_and_serves_as_a_key() -> Result<()> {
    let mut vm = Vm::new();
    let data: Table = vm.eval(r#"return { order = ["b", "a"], prices = { a = 1, b = 2 } }"#)?;
    let (order, prices) = (data.view(&vm)?.get("order")?, data.view(&vm)?.get("prices")?);
    let listed: Result<Vec<i64>> = order.items()?.map(|name| prices.get(name)?.to()).collect();
    assert_eq!(listed?, [2, 1]);
    assert_eq!((order.get(1.9)?.to()?, order.len()?), ("a", 2));
    assert!(order.find("a")?.is_none() && order.find(f64::NAN)?.is_none());
    assert_fails!(order.pairs().map(drop), WrongType { .. });
    assert_fails!(prices.items().map(drop), WrongType { .. });
    assert_fails!(prices.get("a")?.len(), WrongType { .. });
    Ok(())
}
