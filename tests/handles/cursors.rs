use std::collections::BTreeSet;

use proptest::prelude::*;
use quirrel::{Class, Cursor, FromValue, Instance, Result, Table, Value, Vm};

use crate::{assert_fails, eager_vm, seeded};

fn drain<K: FromValue, V: FromValue>(vm: &mut Vm, mut cursor: Cursor) -> Result<Vec<(K, V)>> {
    let step = || {
        vm.collect_garbage();
        cursor.next(vm).transpose()
    };
    std::iter::from_fn(step).collect()
}

#[derive(Clone, Debug)]
enum Change {
    Step,
    Add(std::ops::Range<i64>),
    Remove(std::ops::Range<i64>),
    OtherLoop,
    Clear,
}

fn change() -> impl Strategy<Value = Change> {
    let keys = || (0..48i64, prop_oneof![1..3i64, 1..40i64]).prop_map(|(at, len)| at..at + len);
    prop_oneof![
        40 => Just(Change::Step),
        10 => keys().prop_map(Change::Add),
        10 => keys().prop_map(Change::Remove),
        3 => Just(Change::OtherLoop),
        1 => Just(Change::Clear),
    ]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn each_key_that_was_there_and_stayed_is_visited_once(
        seed: u64,
        len in prop_oneof![0..17i64, 0..70i64],
        changes in prop::collection::vec(change(), 0..50),
    ) {
        let mut vm = Vm::with_seed(seed);
        let table = vm.create_table_from((0..len).map(|key| (key, key)))?;
        let (mut cursor, mut awaited) = (table.cursor(), BTreeSet::from_iter(0..len));
        let rest = std::iter::repeat_n(Change::Step, len as usize + 1);
        for change in [Change::Step].into_iter().chain(changes).chain(rest) {
            match change {
                Change::Step => match cursor.next::<i64, ()>(&mut vm)? {
                    Some((key, ())) => prop_assert!(awaited.remove(&key), "{} was not due", key),
                    None => prop_assert!(awaited.is_empty(), "{:?} were skipped", awaited),
                },
                Change::Add(mut keys) => keys.try_for_each(|key| table.raw_set(&mut vm, key, 0))?,
                Change::Remove(keys) => for key in keys {
                    table.raw_delete::<()>(&mut vm, key)?;
                    awaited.remove(&key);
                },
                Change::OtherLoop => {
                    vm.collect_garbage();
                    table.cursor().next::<(), ()>(&mut vm)?;
                }
                Change::Clear => table.clear(&mut vm).map(|()| awaited.clear())?,
            }
        }
    }
}

#[test]
fn an_array_is_measured_again_at_each_step() -> Result<()> {
    let mut vm = Vm::new();
    let array = vm.create_array_from([10, 20, 30])?;
    let mut cursor = array.cursor();
    assert_eq!(cursor.next(&mut vm)?, Some((0, 10)));
    array.remove(&mut vm, 0)?;
    array.push(&mut vm, 40)?;
    assert_eq!(drain(&mut vm, cursor)?, [(1, 30), (2, 40)]);
    Ok(())
}

#[test]
fn a_cursor_keeps_its_container_alive() -> Result<()> {
    let mut vm = eager_vm();
    for len in [3, 30] {
        let cursor = vm.create_table_from((0..len).map(|n| (format!("k{n}"), [n])))?.cursor();
        assert_eq!(drain::<String, [usize; 1]>(&mut vm, cursor)?.len(), len);
    }
    Ok(())
}

#[test]
fn a_position_that_goes_between_scalars_and_objects_stays_alive() -> Result<()> {
    let mut vm = eager_vm();
    // Each key is made anew from the last, so only the cursor holds it.
    let delegate: Table = vm.eval(
        r#"let count = @(key) type(key) == "integer" ? key : type(key) == "array" ? key[0] : key.tointeger()
        return {
          function _nexti(previous) {
            let n = previous == null ? 1 : count(previous) + 1
            return n > 12 ? null : [n, [n], n, $"{n}", [n], [n]][n % 6]
          }
          _get = @(key) count(key)
        }"#,
    )?;
    let userdata = vm.create_userdata(())?;
    userdata.set_delegate(&mut vm, Some(&delegate))?;
    let values = drain::<(), i64>(&mut vm, userdata.cursor())?.into_iter().map(|((), n)| n);
    assert_eq!(Vec::from_iter(values), Vec::from_iter(1..=12));
    Ok(())
}

#[test]
fn a_userdata_gives_its_delegates_slots_unless_that_has_nexti() -> Result<()> {
    let mut vm = Vm::new();
    let userdata = vm.create_userdata(())?;
    assert_fails!(userdata.cursor().next::<(), ()>(&mut vm), WrongType { .. });

    let delegate = vm.create_table_from([(1, 2)])?;
    userdata.set_delegate(&mut vm, Some(&delegate))?;
    assert_eq!(drain(&mut vm, userdata.cursor())?, [(1, 2)]);

    delegate.register(&mut vm, "_nexti", |_: Value| "absent")?;
    assert_fails!(userdata.cursor().next::<(), ()>(&mut vm), MissingKey { .. });
    delegate.register(&mut vm, "_nexti", |_: Value| Err::<(), _>("broken"))?;
    assert_fails!(userdata.cursor().next::<(), ()>(&mut vm), Metamethod { name: "_nexti", .. });

    let table = vm.create_table_from([(3, 4)])?;
    table.set_delegate(&mut vm, Some(&delegate))?;
    assert_eq!(drain(&mut vm, table.cursor())?, [(3, 4)]);
    Ok(())
}

#[test]
fn classes_and_instances_give_their_members() -> Result<()> {
    let mut vm = eager_vm();
    let class: Class = vm.eval("return class { x = 1; y = 2 }")?;
    let instance: Instance = class.construct(&mut vm, ())?;
    instance.set(&mut vm, "y", 5)?;
    for (cursor, y) in [(class.cursor(), 2), (instance.cursor(), 5)] {
        let members = BTreeSet::from_iter(drain::<String, i64>(&mut vm, cursor)?);
        assert_eq!(members, [("x".into(), 1), ("y".into(), y)].into());
    }
    Ok(())
}

#[test]
fn a_loop_goes_on_after_an_entry_of_the_wrong_type() -> Result<()> {
    let mut vm = Vm::new();
    let mut cursor = vm.eval::<quirrel::Array>(r#"["one", 2]"#)?.cursor();
    let error = assert_fails!(cursor.next::<i64, i64>(&mut vm), WrongType { .. });
    assert_eq!(error.path(), Some("[0]"));
    assert_eq!(drain(&mut vm, cursor)?, [(1, 2)]);
    Ok(())
}

#[test]
fn abandoned_cursors_do_not_pile_up() -> Result<()> {
    let mut vm = Vm::new();
    vm.set_memory_limit(64 << 10);
    let table = vm.create_table_from((0..20).map(|n| (n, n)))?;
    (0..10_000).try_for_each(|_| table.cursor().next::<(), ()>(&mut vm).map(drop))?;
    assert!(vm.memory_used() < 80 << 10, "{}", vm.memory_used());
    Ok(())
}
