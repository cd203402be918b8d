//! Runs a rules script on a TOML config that it can read but not change.
//!
//! `cargo run --example frozen_config` prices an order with the config and the script below.
//! `cargo run --example frozen_config -- CONFIG.toml SCRIPT.nut` runs your own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result, bail};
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

fn price_an_order(vm: &mut Vm) -> Result<Quote> {
    vm.expose("config", &CONFIG.parse::<toml::Table>()?)?;
    let rule: Function = vm.eval_named("rules.nut", RULES)?;

    let items = [("kettle", 1), ("mug", 6)].into();
    let order = Order { date: "2027-01-15", country: "DE", items };
    let Serde(quote) = rule.call(vm, (Serde(order),))?;
    Ok(quote)
}

fn show_the_demo(vm: &mut Vm) -> Result<()> {
    let Quote { goods_cents, shipping_cents, discounts } = price_an_order(vm)?;
    println!("goods:     {goods_cents} cents");
    println!("shipping:  {shipping_cents} cents");
    println!("discounts: {}", discounts.join(", "));

    let write = vm.eval_named::<()>("cheat.nut", "config.catalog.kettle.cents = 1");
    println!("\nA script that writes to the config is refused:\n{}", write.unwrap_err());
    Ok(())
}

fn run_files(vm: &mut Vm, config: &Path, script: &Path) -> Result<()> {
    let name = |path: &Path| path.display().to_string();
    let text = fs::read_to_string(config).with_context(|| name(config))?;
    // The parser would keep the carriage returns inside multi-line strings.
    let table: toml::Table = text.replace("\r\n", "\n").parse().with_context(|| name(config))?;
    let source = fs::read(script).with_context(|| name(script))?;

    vm.expose("config", &table).with_context(|| name(config))?;
    vm.eval_named::<()>(&name(script), source)?;
    Ok(vm.run_tasks()?)
}

fn run(vm: &mut Vm, arguments: &[PathBuf]) -> Result<()> {
    match arguments {
        [] => show_the_demo(vm),
        [config, script] => run_files(vm, config, script),
        _ => bail!("usage: frozen_config [CONFIG.toml SCRIPT.nut]"),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    match run(&mut Vm::new(), &arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the script printed, or the report of its error.
    fn output(config: &str, script: &str) -> Result<String, String> {
        let folder = tempfile::tempdir().unwrap();
        let paths = [("app.toml", config), ("rules.nut", script)].map(|(name, text)| {
            fs::write(folder.path().join(name), text).unwrap();
            folder.path().join(name)
        });
        let (outcome, printed) = Vm::new().capture_output(|vm| run(vm, &paths));
        outcome.map(|()| printed).map_err(|error| format!("{error:#}"))
    }

    #[test]
    fn the_order_gets_both_discounts() {
        let quote = price_an_order(&mut Vm::new()).unwrap();
        assert_eq!((quote.goods_cents, quote.shipping_cents), (10540, 790));
        assert_eq!(quote.discounts, ["large order", "winter sale"]);
    }

    #[test]
    fn files_mean_the_same_however_they_were_saved() {
        let config = "[shop]\nsign = '''Café\nouvert'''\nsince = 2027-02-28\n";
        let script = "// Café\nprint(config.shop.sign, config.shop.since)\n";
        let as_on_windows = |text: &str| format!("\u{feff}{}", text.trim().replace('\n', "\r\n"));
        for printed in
            [output(config, script), output(&as_on_windows(config), &as_on_windows(script))]
        {
            assert_eq!(printed.unwrap(), "Café\nouvert 2027-02-28");
        }
    }

    #[test]
    fn an_error_names_its_file() {
        let refused = output("[limits]\nmax = 1", "config.limits.max = 2").unwrap_err();
        assert!(refused.contains("rules.nut:1:15: cannot write `max`"), "{refused}");
        let malformed = output("max = ", "").unwrap_err();
        assert!(malformed.contains("app.toml: TOML parse error at line 1"), "{malformed}");
    }
}
