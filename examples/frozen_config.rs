//! Runs a rules script on a TOML config that it can read but not change.
//!
//! `cargo run --example frozen_config` prices an order with the config and the script below.
//! `cargo run --example frozen_config -- CONFIG.toml SCRIPT.nut` runs your own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result, anyhow};
use quirrel::{Function, Serde, Vm};
use serde::{Deserialize, Serialize};

const CONFIG: &str = r#"
[catalog]
kettle = { cents = 4900, grams = 1200 }
mug = { cents = 1250, grams = 350 }

[[discounts]]
name = "large order"
from_cents = 10000
percent = 10

[[discounts]]
name = "winter sale"
until = 2027-02-28
percent = 5

[shipping]
elsewhere = { base_cents = 1500, cents_per_kg = 400 }
countries.DE = { base_cents = 390, cents_per_kg = 100 }
"#;

const RULES: &str = r#"
return function quote(order: table): table {
  local cents = 0, grams = 0
  foreach (name, count in order.items) {
    let item = config.catalog?[name]
    if (item == null)
      throw $"we do not sell {name}"
    cents += count * item.cents
    grams += count * item.grams
  }
  let discounts = config.discounts.filter(@(d: table): bool
    cents >= (d?.from_cents ?? 0) && order.date <= (d?.until ?? order.date))
  let percent = discounts.reduce(@(sum: int, d: table): int sum + d.percent, 0)
  let rate = config.shipping.countries?[order.country] ?? config.shipping.elsewhere
  return {
    goods_cents = cents - cents * percent / 100
    shipping_cents = rate.base_cents + rate.cents_per_kg * ((grams + 999) / 1000)
    discounts = discounts.map(@(d: table): string d.name)
  }
}
"#;

#[derive(Serialize)]
struct Order {
    date: &'static str,
    country: &'static str,
    items: BTreeMap<&'static str, u32>,
}

#[derive(Deserialize)]
struct Quote {
    goods_cents: u32,
    shipping_cents: u32,
    discounts: Vec<String>,
}

fn price_an_order() -> Result<()> {
    let mut vm = Vm::new();
    vm.expose("config", &CONFIG.parse::<toml::Table>()?)?;
    let quote: Function = vm.eval_named("rules.nut", RULES)?;

    let items = [("kettle", 1), ("mug", 6)].into();
    let order = Order { date: "2027-01-15", country: "DE", items };
    let Serde(Quote { goods_cents, shipping_cents, discounts }) =
        quote.call(&mut vm, (Serde(order),))?;
    println!("goods:     {goods_cents} cents");
    println!("shipping:  {shipping_cents} cents");
    println!("discounts: {}", discounts.join(", "));

    let write = vm.eval_named::<()>("cheat.nut", "config.catalog.kettle.cents = 1");
    println!("\nA script that writes to the config is refused:\n{}", write.unwrap_err());
    Ok(())
}

fn run_files(config: &Path, script: &Path) -> Result<()> {
    let name = |path: &Path| path.display().to_string();
    let text = fs::read_to_string(config).with_context(|| name(config))?;
    // The parser would keep the carriage returns inside multi-line strings.
    let table: toml::Table = text.replace("\r\n", "\n").parse().with_context(|| name(config))?;
    let source = fs::read(script).with_context(|| name(script))?;

    let mut vm = Vm::new();
    vm.expose("config", &table).with_context(|| name(config))?;
    vm.eval_named::<()>(&name(script), source)?;
    Ok(vm.run_tasks()?)
}

fn main() -> ExitCode {
    let outcome = match &env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..] {
        [] => price_an_order(),
        [config, script] => run_files(config, script),
        _ => Err(anyhow!("usage: frozen_config [CONFIG.toml SCRIPT.nut]")),
    };
    outcome
        .inspect_err(|error| eprintln!("{error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
