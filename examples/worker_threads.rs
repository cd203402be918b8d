//! Screens a batch of payments on several threads, each with a VM of its own.
//!
//! A VM runs one script at a time and shares nothing with another, so the workers need no lock.
//! Only plain Rust data goes in and out.

use quirrel::{Function, Result, Serde, Vm};
use serde::{Deserialize, Serialize};

const WORKERS: usize = 4;

#[derive(Serialize)]
struct Policy {
    review_from_cents: u64,
    blocked_countries: &'static [&'static str],
}

#[derive(Serialize)]
struct Payment {
    cents: u64,
    country: &'static str,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Accept,
    Review,
    Block,
}

const RULE: &str = r#"
return function(payment: table): string {
  if (policy.blocked_countries.contains(payment.country))
    return "block"
  return payment.cents >= policy.review_from_cents ? "review" : "accept"
}
"#;

struct Worker {
    vm: Vm,
    rule: Function,
}

impl Worker {
    fn new(policy: &Policy) -> Result<Self> {
        let mut vm = Vm::new();
        vm.set_memory_limit(16 << 20);
        vm.expose("policy", policy)?;
        Ok(Self { rule: vm.eval_named("screen.nut", RULE)?, vm })
    }

    fn screen(&mut self, payment: &Payment) -> Result<Verdict> {
        self.vm.set_fuel(1_000);
        let Serde(verdict) = self.rule.call(&mut self.vm, (Serde(payment),))?;
        Ok(verdict)
    }
}

fn main() -> Result<()> {
    let policy = Policy { review_from_cents: 90_000, blocked_countries: &["XX"] };
    let countries = ["DE", "JP", "XX", "BR", "NZ"].into_iter().cycle();
    let payments: Vec<Payment> =
        (0..10_000).zip(countries).map(|(n, country)| Payment { cents: n * 10, country }).collect();

    let verdicts = std::thread::scope(|scope| -> Result<Vec<Verdict>> {
        let mut threads = Vec::new();
        for share in payments.chunks(payments.len().div_ceil(WORKERS)) {
            // It is made here, so that a broken rule stops the batch before any of it is screened.
            let mut worker = Worker::new(&policy)?;
            let work = move || share.iter().map(|it| worker.screen(it)).collect::<Vec<_>>();
            threads.push(scope.spawn(work));
        }
        threads.into_iter().flat_map(|thread| thread.join().expect("a worker panicked")).collect()
    })?;

    for kind in [Verdict::Accept, Verdict::Review, Verdict::Block] {
        println!("{kind:?}: {}", verdicts.iter().filter(|&verdict| *verdict == kind).count());
    }
    Ok(())
}
