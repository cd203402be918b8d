//! Prints the results as the Markdown tables of `docs/performance.md`.

use crate::engines::{LUA, LUAU, QUIRREL, REFERENCE, RHAI};
use crate::figures::{Figures, geometric_mean};
use crate::measure::{COMPILING, LONGEST_PAUSE, PEAK_MEMORY, Results, WITH, WITHOUT};

pub fn print(results: &Results) {
    summary(results);
    table("Scripts", "Workload, ms", &results.workloads, true);
    table("Further programs", "Program, ms", &results.programs, true);
    table("Host operations", "Operation, ns", &results.operations, true);
    table("Memory", "Object, bytes", &results.bytes, false);
    table("Compiling, peak memory and pauses", "Measurement", &results.others, false);
}

fn summary(results: &Results) {
    let Results { workloads, programs, operations, bytes, others, limits, freezing } = results;
    let mean = |figures: &Figures, rival| figures.geometric_mean(QUIRREL, rival).map(times);
    let worst = |figures: &Figures, rival| {
        figures.worst(QUIRREL, rival).map(|(row, ratio)| format!("{} ({row})", times(ratio)))
    };
    let cost = |figures: &Figures| {
        figures.geometric_mean(WITHOUT, WITH).map(|ratio| format!("{:+.1}%", (ratio - 1.0) * 100.0))
    };
    let mut in_a_vm = operations.ratios(QUIRREL, LUA);
    in_a_vm.retain(|(name, _)| !name.starts_with("Create VM"));
    let lines = [
        ("Speed of scripts against the reference", mean(workloads, REFERENCE)),
        ("The slowest of them", worst(workloads, REFERENCE)),
        ("Speed of the further programs against the reference", mean(programs, REFERENCE)),
        ("Speed of scripts against Lua 5.4", mean(workloads, LUA)),
        ("Speed of scripts against Luau", mean(workloads, LUAU)),
        ("Speed of scripts against Rhai", mean(workloads, RHAI)),
        ("Speed of host operations against mlua with Lua 5.4", mean(operations, LUA)),
        ("The same, leaving out the creation of VMs", geometric_mean(&in_a_vm).map(times)),
        ("The slowest of them", worst(operations, LUA)),
        ("Speed of host operations against mlua with Luau", mean(operations, LUAU)),
        ("Speed of host operations against Rhai", mean(operations, RHAI)),
        ("Time to read frozen config, against unfrozen", cost(freezing)),
        ("Time with fuel and a deadline, against without", cost(limits)),
        (
            "Speed of compiling against the reference",
            others.ratio(COMPILING, QUIRREL, REFERENCE).map(times),
        ),
        ("Bytes for a 4-field table", bytes.get("4-field table", QUIRREL).map(number)),
        ("Bytes for a new VM", bytes.get("New VM", QUIRREL).map(number)),
        (
            "Peak memory on `live_heap` against the reference",
            others.ratio(PEAK_MEMORY, REFERENCE, QUIRREL).map(times),
        ),
        (LONGEST_PAUSE, others.get(LONGEST_PAUSE, QUIRREL).map(number)),
    ];
    println!("## Summary\n");
    header("Measurement", &["Result"]);
    for (name, result) in lines {
        result.into_iter().for_each(|result| line(name, [result]));
    }
}

/// With `shows_speed`, each rival's cost is followed by how many times faster this crate is.
fn table(title: &str, unit: &str, figures: &Figures, shows_speed: bool) {
    let engines = [QUIRREL, REFERENCE, LUA, LUAU, RHAI].into_iter();
    let engines = Vec::from_iter(engines.filter(|engine| figures.columns.contains(engine)));
    println!("\n## {title}\n");
    if shows_speed {
        println!("In parentheses is how many times faster this crate is.\n");
    }
    header(unit, &engines);
    for row in &figures.rows {
        let cell = |&engine| match (figures.get(row, engine), figures.ratio(row, QUIRREL, engine)) {
            (Some(cost), Some(ratio)) if shows_speed && engine != QUIRREL => {
                format!("{} ({})", number(cost), times(ratio))
            }
            (cost, _) => cost.map_or("-".into(), number),
        };
        line(row, engines.iter().map(cell));
    }
    if shows_speed {
        let mean = |&engine| figures.geometric_mean(QUIRREL, engine).map_or("-".into(), times);
        line("**Geometric mean**", engines.iter().map(mean).map(|mean| format!("**{mean}**")));
    }
}

fn header(first: &str, columns: &[&str]) {
    line(first, columns.iter().map(|&column| column.into()));
    println!("|---|{}", "--:|".repeat(columns.len()));
}

fn line(name: &str, cells: impl IntoIterator<Item = String>) {
    println!("| {name} | {} |", Vec::from_iter(cells).join(" | "));
}

fn number(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0))
}

pub fn times(ratio: f64) -> String {
    format!("{ratio:.*}x", if ratio < 10.0 { 2 } else { 1 })
}
