//! Reloads a script module from a folder while its data lives on.
//!
//! Run it with `cargo run --example module_reload`.

use std::fs;

use quirrel::{FolderLoader, Table, Vm};

/// `persist` runs its initializer on the first load only.
const TILL: &str = r#"
from "rates.nut" import discount

let till = persist("till", @() { takings = 0 })

function sell(price: int): int {
  till.takings += price - discount(price)
  return till.takings
}

return { sell }
"#;

fn sell(vm: &mut Vm, price: i64) -> quirrel::Result<i64> {
    // Asking each time gives the newest exports, and runs nothing that is already loaded.
    vm.require::<Table>("till.nut")?.call_method(vm, "sell", (price,))
}

fn main() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let rates = folder.path().join("rates.nut");
    fs::write(folder.path().join("till.nut"), TILL)?;
    fs::write(&rates, "return { discount = @(_price: int): int 0 }")?;

    let mut vm = Vm::new();
    vm.set_loader(FolderLoader::new(&folder)?);
    println!("at full price, the till holds {}", sell(&mut vm, 100)?);

    fs::write(&rates, "return { discount = @(price: int): int price / 10 }")?;
    vm.reload_modules()?;
    println!("with a tenth off, the till holds {}", sell(&mut vm, 100)?);

    fs::write(&rates, "return { discount = @(price: int): int prise / 2 }")?;
    if let Err(error) = vm.reload_modules() {
        println!("a broken edit is refused:\n{error}");
    }
    println!("still with a tenth off, the till holds {}", sell(&mut vm, 100)?);
    Ok(())
}
