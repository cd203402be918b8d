//! A binding leaves no objects behind.

use std::collections::VecDeque;

use quirrel::testing::Checker;
use quirrel::{Array, Table, Vm};

use crate::{assert_reports, with_f};

#[test]
fn garbage_and_cycles_are_not_leaks() {
    let check = with_f(|vm: &mut Vm, list: Array| list.push(vm, &list));
    check.cases(64).binding("f").leaks_nothing().unwrap();
}

#[test]
fn a_bounded_history_is_not_a_leak() {
    let check = Checker::new(|vm| {
        let mut history = VecDeque::new();
        vm.register_mut("f", move |entry: Table| {
            history.push_front(entry);
            history.truncate(100);
        })
    });
    check.cases(4).binding("f").leaks_nothing().unwrap();
}

#[test]
fn a_handle_that_is_never_dropped_is_caught() {
    let check = with_f(|table: Table| std::mem::forget(table));
    assert_reports(check.binding("f").leaks_nothing(), "f({})", "leave 4 more objects alive");
}

#[test]
fn a_leak_on_the_error_path_is_caught() {
    let check = with_f(|vm: &mut Vm, n: i64| -> quirrel::Result<()> {
        let (registry, pending) = (vm.registry(), vm.create_table()?);
        registry.raw_set(vm, &pending, true)?;
        u8::try_from(n.max(0)).map_err(quirrel::Error::host)?;
        registry.raw_delete::<()>(vm, &pending).map(drop)
    });
    assert_reports(check.binding("f").leaks_nothing(), "f(256)", "more objects alive");
}
