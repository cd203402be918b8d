//! Prices carts by a script, under a config that is swapped while the service runs.
use quirrel::{Error, Function, HostType, Result, Serde, State, TypeBuilder, Vm};

struct Cart(Vec<u32>);

impl HostType for Cart {
    const NAME: &str = "Cart";
    fn declare(t: &mut TypeBuilder<Self>) {
        t.elements(|cart| &cart.0);
    }
}

fn set_up(vm: &mut Vm) -> Result<()> {
    let config: Config = toml::from_str(EVERYDAY).map_err(Error::host)?;
    vm.expose("config", &config)?;
    vm.registry().set_state(vm, Vec::<String>::new())?;
    vm.register("log", |log: State<Vec<String>>, line| log.0.push(line))?;
    vm.register("percent", |n: u32, p: u8| n as u64 * p as u64 / 100)
}

fn quote(vm: &mut Vm, rule: &Function, prices: &[u32]) -> Result<Quote> {
    vm.set_fuel(10_000);
    Ok(rule.call::<Serde<_>>(vm, (Cart(prices.into()),))?.0)
}

fn main() -> anyhow::Result<()> {
    let mut vm = Vm::new();
    set_up(&mut vm)?;
    let rule = vm.eval_named("pricing.nut", RULE)?;
    println!("{:?}", quote(&mut vm, &rule, &[2500, 4000])?);
    vm.expose("config", &toml::from_str::<Config>(SALE)?)?;
    println!("{:?}", quote(&mut vm, &rule, &[2500, 4000])?);
    println!("{:?}", vm.registry().state::<Vec<String>>(&vm)?);
    Ok(())
}

#[test]
#[cfg(feature = "proptest")]
fn a_small_cart_is_paid_in_full() -> Result<(), quirrel::testing::Failure> {
    let check = quirrel::testing::Checker::new(set_up);
    let carts = proptest::array::uniform1(0..5000_u64);
    let rule = check.binding(RULE).given((carts,));
    rule.agrees_with(|([pay],)| Serde(Quote { pay, saved: 0 }))
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Config {
    discount: Discount,
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Discount {
    from_cents: u64,
    percent: u8,
}

#[derive(Debug, serde::Serialize, serde::Deserialize)]
struct Quote {
    pay: u64,
    saved: u64,
}

const EVERYDAY: &str = "
[discount]
from_cents = 5000
percent = 5
";

const SALE: &str = "
[discount]
from_cents = 0
percent = 30
";

const RULE: &str = r#"
return function(cart: userdata|array): table {
  local total = 0
  foreach (price in cart)
    total += price
  let { discount } = config
  let saved = total >= discount.from_cents ? percent(total, discount.percent) : 0
  log($"{saved} off {total}")
  return { pay = total - saved, saved }
}
"#;
