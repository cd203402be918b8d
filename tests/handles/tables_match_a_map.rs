use std::collections::BTreeMap;

use proptest::prelude::*;
use quirrel::{ErrorKind, IntoValue, Result, Table, Vm};

use crate::{Plain, seeded};

type Model = BTreeMap<Plain, Plain>;

#[derive(Clone, Debug)]
enum Step {
    NewSlot(Plain, Plain),
    RawSet(Plain, Plain),
    Set(Plain, Plain),
    Read(Plain),
    DeleteSlot(Plain),
    RawDelete(Plain),
    Clear,
    Clone,
    StartCursor,
}

fn step() -> impl Strategy<Value = Step> {
    let pair = || (Plain::scalar(), Plain::any());
    prop_oneof![
        20 => pair().prop_map(|(key, value)| Step::NewSlot(key, value)),
        20 => pair().prop_map(|(key, value)| Step::RawSet(key, value)),
        10 => pair().prop_map(|(key, value)| Step::Set(key, value)),
        15 => Plain::scalar().prop_map(Step::Read),
        15 => Plain::scalar().prop_map(Step::DeleteSlot),
        15 => Plain::scalar().prop_map(Step::RawDelete),
        1 => Just(Step::Clear),
        2 => Just(Step::Clone),
        2 => Just(Step::StartCursor),
    ]
}

fn unless_missing<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::MissingKey { .. }) => Ok(None),
        other => other.map(Some),
    }
}

fn apply(vm: &mut Vm, table: &mut Table, model: &mut Model, step: Step) -> Result<()> {
    match step {
        Step::NewSlot(key, value) => {
            table.new_slot(vm, &key, &value)?;
            model.insert(key, value);
        }
        Step::RawSet(key, value) => {
            table.raw_set(vm, &key, &value)?;
            model.insert(key, value);
        }
        Step::Set(key, value) => {
            let outcome = unless_missing(table.set(vm, &key, &value))?;
            assert_eq!(outcome, model.get_mut(&key).map(|slot| *slot = value));
        }
        Step::Read(key) => {
            let (expected, held) = (model.get(&key).cloned(), key.into_value(vm)?);
            assert_eq!(unless_missing(table.get(vm, &held))?, expected);
            assert_eq!(unless_missing(table.raw_get(vm, &held))?, expected);
            assert_eq!(table.find(vm, &held)?, expected);
            assert_eq!(table.raw_find(vm, &held)?, expected);
            assert_eq!(table.contains_key(vm, &held)?, expected.is_some());
        }
        Step::DeleteSlot(key) => {
            assert_eq!(unless_missing(table.delete_slot(vm, &key))?, model.remove(&key));
        }
        Step::RawDelete(key) => {
            let held = key.into_value(vm)?;
            assert_eq!(table.raw_delete(vm, held)?, model.remove(&key));
        }
        Step::Clear => {
            table.clear(vm)?;
            model.clear();
        }
        Step::Clone => {
            let copy = table.shallow_clone(vm)?;
            std::mem::replace(table, copy).clear(vm)?;
        }
        Step::StartCursor => {
            assert_eq!(table.cursor().next::<(), ()>(vm)?.is_none(), model.is_empty());
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn after_every_step_and_collection(
        seed: u64,
        collects_always: bool,
        steps in prop::collection::vec(step(), 0..120),
    ) {
        let mut vm = Vm::with_seed(seed);
        vm.set_collect_always(collects_always);
        let (mut table, mut model) = (vm.create_table()?, Model::new());
        for step in steps {
            apply(&mut vm, &mut table, &mut model, step)?;
            vm.collect_garbage();
            prop_assert_eq!((table.len(&vm)?, table.is_empty(&vm)?), (model.len(), model.is_empty()));
            prop_assert_eq!(table.iter(&vm)?.count(), model.len());
            prop_assert_eq!(&table.to::<Model>(&vm)?, &model);
        }
    }
}

#[test]
fn while_thousands_of_keys_come_and_go() -> Result<()> {
    let mut vm = Vm::new();
    let (table, mut model) = (vm.create_table()?, BTreeMap::new());
    for turn in 0..12_000i64 {
        let key = format!("key {}", turn * 7919 % 3001);
        let is_shrinking = turn / 3000 % 2 == 1;
        if (turn % 5 == 0) == is_shrinking {
            table.raw_set(&mut vm, &key, turn)?;
            model.insert(key, turn);
        } else {
            assert_eq!(table.raw_delete(&mut vm, &key)?, model.remove(&key));
        }
        if turn % 1000 == 999 {
            vm.collect_garbage();
            assert_eq!(table.to::<BTreeMap<String, i64>>(&vm)?, model);
        }
    }
    Ok(())
}

#[test]
fn with_keys_of_every_length_that_differ_in_one_byte() -> Result<()> {
    let mut vm = Vm::new();
    for len in 1..40 {
        for changed in 0..len {
            let (key, mut other) = (vec![0; len], vec![0; len]);
            other[changed] = 1;
            let table = vm.create_table_from([(&key[..], 1), (&key[1..], 2)])?;
            assert_eq!(table.raw_find::<i64>(&vm, &other[..])?, None);
            table.new_slot(&mut vm, &other[..], 3)?;
            table.set(&mut vm, &key[..], 4)?;
            let read = |key: &[u8]| table.raw_get::<i64>(&vm, key);
            assert_eq!([read(&key)?, read(&key[1..])?, read(&other)?], [4, 2, 3]);
        }
    }
    Ok(())
}

#[test]
fn when_a_much_used_key_is_collected_and_made_again() -> Result<()> {
    let mut vm = Vm::new();
    let table = vm.create_table()?;
    for turn in 0..600 {
        table.raw_set(&mut vm, "key", turn)?;
        assert_eq!(table.view(&vm)?.to_string(), format!("{{ key = {turn} }}"));
        assert_eq!(table.raw_delete(&mut vm, "key")?, Some(turn));
        vm.collect_garbage();
    }
    Ok(())
}
