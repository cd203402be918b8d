//! The order of lookup along a chain of delegates.

use quirrel::{Array, Error, ErrorKind, Function, Result, Table, Value, Vm};

use crate::{assert_fails, eager_vm};

/// Evaluates an array of tables, and makes each the delegate of the one before.
fn chain<const N: usize>(vm: &mut Vm, source: &str) -> Result<[Table; N]> {
    let tables: [Table; N] = vm.eval(source)?;
    tables.windows(2).try_for_each(|pair| pair[0].set_delegate(vm, Some(&pair[1])))?;
    Ok(tables)
}

#[test]
fn slots_come_before_get_which_is_asked_from_the_far_end() -> Result<()> {
    let mut vm = eager_vm();
    let [object, ..] = chain::<3>(
        &mut vm,
        r#"[{ tag = "object" },
            { tag = "near", _get = @(key) $"near for {this.tag}" },
            { far = 2, function _get(key) { if (key != "x") throw null; return $"far for {this.tag}" } }]"#,
    )?;
    assert_eq!(object.get::<&str>(&mut vm, "tag")?, "object");
    assert_eq!(object.get::<i64>(&mut vm, "far")?, 2);
    assert_eq!(object.get::<&str>(&mut vm, "x")?, "far for near");
    assert_eq!(object.get::<&str>(&mut vm, "y")?, "near for object");
    assert_eq!(object.get::<&str>(&mut vm, "len")?, "near for object");
    assert_eq!(object.raw_find::<Value>(&vm, "far")?, None);
    Ok(())
}

#[test]
fn set_writes_where_the_slot_is_and_new_slot_shadows_it() -> Result<()> {
    let mut vm = eager_vm();
    let [object, _, far] = chain(&mut vm, "[{}, {}, { n = 0 }]")?;
    object.set(&mut vm, "n", 1)?;
    assert!(object.is_empty(&vm)?);
    object.new_slot(&mut vm, "n", 2)?;
    assert_eq!((far.raw_get(&vm, "n")?, object.raw_get(&vm, "n")?), (1, 2));

    let userdata = vm.create_userdata(())?;
    userdata.set_delegate(&mut vm, Some(&far))?;
    assert_eq!(userdata.get::<i64>(&mut vm, "n")?, 1);
    assert_fails!(userdata.set(&mut vm, "n", 3), MissingKey { .. });
    Ok(())
}

#[test]
fn raw_access_runs_no_metamethod() -> Result<()> {
    let mut vm = eager_vm();
    let [object, hooks] = chain(
        &mut vm,
        r#"let log = []
        let note = @(name) @(...) log.append(name).len()
        return [{}, { log, _get = note("get"), _set = note("set"), _newslot = note("new"), _delslot = note("del") }]"#,
    )?;
    let log: Array = hooks.raw_get(&vm, "log")?;
    object.raw_set(&mut vm, "own", 1)?;
    assert_eq!(object.raw_delete::<()>(&mut vm, "absent")?, None);
    assert_fails!(object.raw_get::<()>(&vm, "absent"), MissingKey { .. });
    object.new_slot(&mut vm, "own", 2)?;
    assert!(log.is_empty(&vm)?);

    object.get::<()>(&mut vm, "absent")?;
    object.set(&mut vm, "absent", 0)?;
    object.new_slot(&mut vm, "absent", 0)?;
    assert_eq!(object.delete_slot::<i64>(&mut vm, "own")?, 4);
    assert_eq!(log.to::<Vec<String>>(&vm)?, ["get", "set", "new", "del"]);
    assert_eq!(object.view(&vm)?.to_string(), "{ own = 2 }");
    Ok(())
}

#[test]
fn only_null_declines_wherever_the_metamethod_is() -> Result<()> {
    let mut vm = eager_vm();
    let [object, near, far] = chain(&mut vm, "[{}, {}, {}]")?;
    far.register(&mut vm, "_get", |_: Value| Err::<(), _>("far is broken"))?;
    far.raw_set(&mut vm, "_set", 5)?;
    let error = assert_fails!(object.find::<()>(&mut vm, 0), Metamethod { name: "_get", .. });
    assert_eq!(error.message(), "in the metamethod `_get`: far is broken");
    assert!(matches!(error.kind().root_cause(), quirrel::ErrorKind::Host { .. }));
    assert_fails!(object.set(&mut vm, 0, 0), Metamethod { name: "_set", .. });

    let decline: Function = vm.eval("return function(...) { throw null }")?;
    for name in ["_get", "_set", "_newslot", "_delslot", "_cloned"] {
        far.raw_set(&mut vm, name, &decline)?;
    }
    assert_eq!(near.find::<()>(&mut vm, 0)?, None);
    assert_fails!(near.set(&mut vm, 0, 0), MissingKey { .. });
    for result in [
        near.new_slot(&mut vm, 0, 0),
        near.delete_slot(&mut vm, 0),
        near.shallow_clone(&mut vm).map(drop),
    ] {
        assert_eq!(assert_fails!(result, Metamethod { .. }).thrown(), Some(&Value::Null));
    }
    Ok(())
}

#[test]
fn a_get_that_never_stops_recursing_is_an_error() -> Result<()> {
    let mut vm = Vm::new();
    let [object, _] = chain(&mut vm, "[{}, { _get = @(key) this[key] }]")?;
    let error: Error = object.get::<()>(&mut vm, 0).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::TooDeep { .. }), "{error}");
    Ok(())
}

#[test]
fn a_chain_of_any_length_is_searched_and_freed() -> Result<()> {
    let mut vm = Vm::new();
    let first = vm.create_table()?;
    let mut last = first.clone();
    for _ in 0..50_000 {
        let next = vm.create_table()?;
        std::mem::replace(&mut last, next.clone()).set_delegate(&mut vm, Some(&next))?;
    }
    last.raw_set(&mut vm, "end", 1)?;
    assert_eq!((first.get(&mut vm, "end")?, first.find::<()>(&mut vm, 0)?), (1, None));
    drop(first);
    assert!(vm.collect_garbage() >= 50_000);
    Ok(())
}

#[test]
fn a_method_is_a_slot_or_else_a_type_method() -> Result<()> {
    let mut vm = eager_vm();
    let [object, _] = chain(&mut vm, r#"[{ n = 2 }, { times = @(text) text + this.n }]"#)?;
    assert_eq!(object.call_method::<&str>(&mut vm, "times", ("x",))?, "x2");
    assert_eq!(object.call_method::<i64>(&mut vm, "len", ())?, 1);
    Ok(())
}
