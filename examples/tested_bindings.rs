//! Property-tests a set of bindings with `quirrel::testing`.
//!
//! `cargo test --all-features --example tested_bindings` checks the finished bindings.
//! `cargo run --all-features --example tested_bindings` also checks a first draft of them, which
//! has a fault in every function, and prints the reports.

use std::collections::BTreeMap;

use proptest::prelude::*;
use quirrel::testing::{Checker, Failure, any_text};
use quirrel::{Array, Serde, Table, Vm};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Coupon {
    code: String,
    percent: u8,
    uses_left: Option<u32>,
}

fn bindings(vm: &mut Vm) -> quirrel::Result<()> {
    vm.register("discounted", |cents: u32, percent: u8| {
        let kept = 100u8.checked_sub(percent).ok_or("a discount is at most 100 percent")?;
        Ok::<_, &str>(u64::from(cents) * u64::from(kept) / 100)
    })?;
    vm.register("share", |cents: i64, people: i64| {
        cents.checked_div(people).ok_or("that cannot be shared out")
    })?;
    vm.register("latest", |prices: Vec<i64>| prices.last().copied())?;
    vm.register("cheapest", |prices: BTreeMap<String, i64>| {
        prices.into_iter().min_by_key(|&(_, cents)| cents).map(|(name, _)| name)
    })?;
    vm.register("remember", |vm: &mut Vm, order: Table| vm.registry().raw_set(vm, "last", order))
}

fn first_draft(vm: &mut Vm) -> quirrel::Result<()> {
    vm.register("discounted", |cents: u32, percent: u8| {
        i64::from(cents) - i64::from(cents) * i64::from(percent) / 100
    })?;
    vm.register("share", |cents: i64, people: i64| cents / people)?;
    vm.register("latest", |vm: &mut Vm, prices: Array| prices.pop::<i64>(vm))?;
    vm.register("cheapest", |vm: &Vm, prices: Table| -> quirrel::Result<_> {
        let read = prices.iter(vm)?.map(|(name, cents)| Ok((name.to()?, cents.to()?)));
        let prices: Vec<(String, i64)> = read.collect::<quirrel::Result<_>>()?;
        Ok(prices.into_iter().min_by_key(|&(_, cents)| cents).map(|(name, _)| name))
    })?;
    let mut history = Vec::new();
    vm.register_mut("remember", move |order: Table| history.push(order))
}

fn coupons_survive_a_script(check: &Checker) -> Result<(), Failure> {
    let coupons = (any_text(), 0..=100u8, any::<Option<u32>>())
        .prop_map(|(code, percent, uses_left)| Serde(Coupon { code, percent, uses_left }));
    check.round_trips(coupons)
}

fn a_discount_rounds_the_price_down(check: &Checker) -> Result<(), Failure> {
    let discounted = check.binding("discounted").given((any::<u32>(), 0..=100u8));
    discounted.agrees_with(|(cents, percent)| u64::from(cents) * u64::from(100 - percent) / 100)
}

fn nothing_panics(check: &Checker) -> Result<(), Failure> {
    let names = ["discounted", "share", "latest", "cheapest", "remember"];
    names.into_iter().try_for_each(|name| check.binding(name).never_panics())
}

fn reading_prices_leaves_them_alone(check: &Checker) -> Result<(), Failure> {
    check.binding("latest").keeps_arguments()
}

fn a_tie_is_broken_the_same_way_every_time(check: &Checker) -> Result<(), Failure> {
    check.binding("cheapest").ignores_table_order()
}

fn remembered_orders_are_let_go(check: &Checker) -> Result<(), Failure> {
    check.binding("remember").leaks_nothing()
}

type Property = fn(&Checker) -> Result<(), Failure>;

const PROPERTIES: [(&str, Property); 6] = [
    ("coupons survive a script", coupons_survive_a_script),
    ("a discount rounds the price down", a_discount_rounds_the_price_down),
    ("nothing panics", nothing_panics),
    ("reading prices leaves them alone", reading_prices_leaves_them_alone),
    ("a tie is broken the same way every time", a_tie_is_broken_the_same_way_every_time),
    ("remembered orders are let go", remembered_orders_are_let_go),
];

fn main() {
    // The reports give each panic's message, once.
    std::panic::set_hook(Box::new(|_| {}));
    let versions =
        [("first draft", Checker::new(first_draft)), ("finished", Checker::new(bindings))];
    for (version, check) in versions {
        println!("== {version}");
        for (promise, property) in PROPERTIES {
            match property(&check) {
                Ok(()) => println!("ok      {promise}"),
                Err(failure) => println!("FAILED  {promise}: {failure}"),
            }
        }
    }
}

#[test]
fn the_finished_bindings_keep_every_promise() -> Result<(), Failure> {
    let check = Checker::new(bindings);
    PROPERTIES.into_iter().try_for_each(|(_, property)| property(&check))
}

#[test]
fn each_fault_of_the_first_draft_is_found() {
    let check = Checker::new(first_draft);
    let failures = PROPERTIES.into_iter().filter_map(|(_, property)| property(&check).err());
    let inputs: Vec<_> = failures.map(|failure| failure.input().to_owned()).collect();
    let tie = r#"cheapest({ [""] = 0, ["a"] = 0 })"#;
    assert_eq!(inputs, ["discounted(1, 1)", "share(0, 0)", "latest([0])", tie, "remember({})"]);
}
