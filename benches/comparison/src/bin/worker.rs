//! Takes one measurement in a process of its own, so that no engine inherits another's heap.
//!
//! `worker ENGINE host [TEXT]` prints the times of the host operations as JSON.
//! `worker ENGINE run FILE` runs a program, and `pause` then adds a line with the longest time
//! between two of its calls of `probe()`. `worker quirrel limited FILE` runs one under fuel and a
//! deadline.

use std::cell::Cell;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use comparison::{clock, lua_engine, quirrel_engine, rhai_engine};
use quirrel::Vm;

thread_local! {
    static LAST_PROBE: Cell<Option<Duration>> = const { Cell::new(None) };
    static LONGEST_GAP: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

fn probe() {
    let now = clock();
    LONGEST_GAP.set(LONGEST_GAP.get().max(now - LAST_PROBE.replace(Some(now)).unwrap_or(now)));
}

fn time_operations(engine: &str, filter: &str) -> Result<()> {
    let operations = match engine {
        "quirrel" => quirrel_engine::operations(),
        "lua" => lua_engine::operations(),
        "rhai" => rhai_engine::operations(),
        _ => bail!("there is no engine {engine}"),
    };
    let chosen = operations.into_iter().filter(|(name, _)| name.contains(filter));
    let times = Vec::from_iter(chosen.map(|(name, measure)| (name, measure())));
    println!("{}", serde_json::to_string(&times)?);
    Ok(())
}

fn run(engine: &str, task: &str, path: &str) -> Result<()> {
    let source = std::fs::read_to_string(path)?;
    match (engine, task) {
        ("quirrel", "run" | "pause" | "limited") => {
            let mut vm = Vm::new();
            vm.register("probe", probe)?;
            if task == "limited" {
                vm.set_fuel(1 << 40);
                vm.set_timeout(Duration::from_secs(3600));
            }
            vm.eval_named::<()>(path, source)?;
        }
        ("lua", "run" | "pause") => {
            lua_engine::run(&source, probe).map_err(|it| anyhow!("{it}"))?
        }
        ("rhai", "run") => rhai::Engine::new().run(&source).map_err(|it| anyhow!("{it}"))?,
        _ => bail!("{engine} has no task {task}"),
    }
    if task == "pause" {
        println!("{}", LONGEST_GAP.get().as_secs_f64() * 1e3);
    }
    Ok(())
}

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        [engine, "host"] => time_operations(engine, ""),
        [engine, "host", filter] => time_operations(engine, filter),
        [engine, task, path] => run(engine, task, path),
        _ => bail!("usage: worker ENGINE host [TEXT] | worker ENGINE TASK FILE"),
    }
}
