//! A script moves stock between warehouses, which are Rust values that it can only use through
//! their delegates: one that `HostType` builds, and one that is put together by hand.

use std::collections::BTreeMap;

use quirrel::{Function, HostType, Table, This, TypeBuilder, Vm};

#[derive(Debug)]
struct Warehouse {
    name: String,
    stock: BTreeMap<String, u32>,
}

impl Warehouse {
    fn new(name: &str, stock: &[(&str, u32)]) -> Self {
        let stock = stock.iter().map(|&(part, count)| (part.into(), count)).collect();
        Self { name: name.into(), stock }
    }

    fn ship(&mut self, to: &mut Self, part: &str, count: u32) -> Result<(), String> {
        let held = |warehouse: &Self| warehouse.stock.get(part).copied().unwrap_or(0);
        let left = held(self).checked_sub(count);
        let left = left.ok_or_else(|| format!("{} has only {} {part}", self.name, held(self)))?;
        let received = held(to).checked_add(count).ok_or("there is no room for them")?;
        self.stock.insert(part.into(), left);
        to.stock.insert(part.into(), received);
        Ok(())
    }
}

impl HostType for Warehouse {
    const NAME: &str = "Warehouse";

    fn declare(t: &mut TypeBuilder<Self>) {
        t.method("ship", Self::ship)
            .method("_tostring", |warehouse: &Self| warehouse.name.clone())
            .fallback(|warehouse: &Self, part: &str| warehouse.stock.get(part).copied())
            .iterate(|warehouse, previous: Option<String>| {
                warehouse.stock.keys().find(|&part| Some(part) > previous.as_ref()).cloned()
            });
    }
}

/// The least stock of each part. Through its delegate, a part that has no slot gets `default`.
fn minimums(vm: &mut Vm) -> quirrel::Result<Table> {
    let delegate = vm.create_table()?;
    delegate.register(vm, "_get", |vm: &Vm, This(table): This<Table>, _part: &str| {
        table.raw_get::<u32>(vm, "default")
    })?;
    let minimums = vm.create_table_from([("bolts", 100), ("default", 10)])?;
    minimums.set_delegate(vm, &delegate)?;
    Ok(minimums)
}

const RESTOCK: &str = r#"
return function(depot: userdata, shop: userdata) {
  foreach (part, count in shop) {
    let missing = minimums[part] - count
    if (missing <= 0)
      continue
    try {
      depot.ship(shop, part, missing)
      println($"{missing} {part} from {depot} to {shop}")
    } catch (reason) {
      println($"no {part} for {shop}: {reason}")
    }
  }
}
"#;

fn main() -> quirrel::Result<()> {
    let mut vm = Vm::new();
    let minimums = minimums(&mut vm)?;
    vm.expose_value("minimums", minimums)?;
    let restock: Function = vm.eval_named("restock.nut", RESTOCK)?;

    let depot = Warehouse::new("the depot", &[("bolts", 500), ("hinges", 3), ("nails", 80)]);
    let shop = Warehouse::new("the shop", &[("bolts", 20), ("hinges", 1), ("nails", 40)]);
    let (depot, shop) = (vm.create_object(depot)?, vm.create_object(shop)?);
    restock.call::<()>(&mut vm, (&depot, &shop))?;

    println!("{:?}", depot.take::<Warehouse>(&mut vm)?);
    println!("{:?}", shop.take::<Warehouse>(&mut vm)?);
    Ok(())
}
