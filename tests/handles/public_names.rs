//! The program that fixes the crate's first names.

use quirrel::{ErrorKind, Function, Table, Vm};

#[derive(serde::Serialize)]
struct Config {
    unit_price: i64,
    limits: Limits,
}

#[derive(serde::Serialize)]
struct Limits {
    max: i64,
}

#[test]
fn a_script_prices_an_order_from_frozen_config() -> quirrel::Result<()> {
    let config = Config { unit_price: 40, limits: Limits { max: 100 } };

    let mut vm = Vm::new(); // scripts get no files, processes or environment
    vm.expose("config", &config)?; // any serde::Serialize, frozen all the way down
    vm.register("clamp", |v: i64, lo: i64, hi: i64| v.max(lo).min(hi))?;

    let price: Function =
        vm.eval("return @(n) clamp(n * config.unit_price, 0, config.limits.max)")?;
    let total: i64 = price.call(&mut vm, (3,))?;

    let refused = vm.eval::<()>("config.limits.max = 0").unwrap_err();
    assert!(matches!(refused.kind(), ErrorKind::Frozen { .. }));

    let scores: Table = vm.create_table()?;
    scores.new_slot(&mut vm, "ada", total)?;
    assert_eq!(scores.raw_get::<i64>(&vm, "ada")?, total);

    assert_eq!((total, price.call(&mut vm, (2,))?), (100, 80));
    Ok(())
}
