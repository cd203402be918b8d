use proptest::prelude::*;
use quirrel::{Array, ErrorKind, Result, Vm};

use crate::{Plain, seeded};

#[derive(Clone, Debug)]
enum Step {
    Push(Plain),
    Extend(Vec<Plain>),
    Pop,
    Get(usize),
    Set(usize, Plain),
    Insert(usize, Plain),
    Remove(usize),
    Resize(usize),
    Reverse,
    Clear,
    Clone,
}

fn step() -> impl Strategy<Value = Step> {
    let index = || prop_oneof![12 => 0..12usize, 1 => Just(usize::MAX), 1 => Just(1 << 31)];
    prop_oneof![
        8 => Plain::any().prop_map(Step::Push),
        2 => prop::collection::vec(Plain::any(), 0..4).prop_map(Step::Extend),
        8 => Just(Step::Pop),
        4 => index().prop_map(Step::Get),
        4 => (index(), Plain::any()).prop_map(|(index, value)| Step::Set(index, value)),
        4 => (index(), Plain::any()).prop_map(|(index, value)| Step::Insert(index, value)),
        4 => index().prop_map(Step::Remove),
        1 => (0..24usize).prop_map(Step::Resize),
        2 => Just(Step::Reverse),
        1 => Just(Step::Clear),
        1 => Just(Step::Clone),
    ]
}

/// `None` if the array refused, rightly naming its length.
fn within<T>(len: usize, result: Result<T>) -> Result<Option<T>> {
    match result.as_ref().map_err(quirrel::Error::kind) {
        Err(ErrorKind::OutOfRange { len: named, .. }) if *named == len => Ok(None),
        Err(ErrorKind::EmptyArray) if len == 0 => Ok(None),
        _ => result.map(Some),
    }
}

fn apply(vm: &mut Vm, array: &mut Array, model: &mut Vec<Plain>, step: Step) -> Result<()> {
    let len = model.len();
    match step {
        Step::Push(value) => array.push(vm, &value).map(|()| model.push(value))?,
        Step::Extend(values) => array.extend(vm, &values).map(|()| model.extend(values))?,
        Step::Pop => assert_eq!(within(len, array.pop(vm))?, model.pop()),
        Step::Get(at) => assert_eq!(within(len, array.get(vm, at))?, model.get(at).cloned()),
        Step::Set(at, value) => {
            let outcome = within(len, array.set(vm, at, &value))?;
            assert_eq!(outcome, model.get_mut(at).map(|item| *item = value));
        }
        Step::Insert(at, value) => {
            let outcome = within(len, array.insert(vm, at, &value))?;
            assert_eq!(outcome, (at <= len).then(|| model.insert(at, value)));
        }
        Step::Remove(at) => {
            let outcome = within(len, array.remove(vm, at))?;
            assert_eq!(outcome, (at < len).then(|| _ = model.remove(at)));
        }
        Step::Resize(len) => array.resize(vm, len).map(|()| model.resize(len, Plain::Null))?,
        Step::Reverse => array.reverse(vm).map(|()| model.reverse())?,
        Step::Clear => array.clear(vm).map(|()| model.clear())?,
        Step::Clone => {
            let copy = array.shallow_clone(vm)?;
            std::mem::replace(array, copy).clear(vm)?;
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn after_every_step_and_collection(
        len in 0..6usize,
        collects_always: bool,
        steps in prop::collection::vec(step(), 0..100),
    ) {
        let mut vm = Vm::new();
        vm.set_collect_always(collects_always);
        let (mut array, mut model) = (vm.create_array(len)?, vec![Plain::Null; len]);
        for step in steps {
            apply(&mut vm, &mut array, &mut model, step)?;
            vm.collect_garbage();
            prop_assert_eq!((array.len(&vm)?, array.is_empty(&vm)?), (model.len(), model.is_empty()));
            prop_assert_eq!(&array.to::<Vec<Plain>>(&vm)?, &model);
            let last = array.iter(&vm)?.next_back().map(|last| last.to::<Plain>()).transpose()?;
            prop_assert_eq!(last.as_ref(), model.last());
        }
    }
}
