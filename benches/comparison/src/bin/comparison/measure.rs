//! Takes every measurement, one at a time, with the engines in turn.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::engines::{Engine, QUIRREL, REFERENCE, RHAI, Run};
use crate::figures::Figures;

pub const COMPILING: &str = "Compiling 50,000 lines, ms";
pub const PEAK_MEMORY: &str = "Peak memory on `live_heap`, MiB";
pub const LONGEST_PAUSE: &str = "Longest collector pause on `live_heap`, ms";

/// The columns of [`Results::limits`] and [`Results::freezing`].
pub const WITH: &str = "with";
pub const WITHOUT: &str = "without";

#[derive(Default)]
pub struct Results {
    pub workloads: Figures,
    /// Those that have no twins in other languages.
    pub programs: Figures,
    pub operations: Figures,
    pub bytes: Figures,
    pub others: Figures,
    pub limits: Figures,
    pub freezing: Figures,
}

struct Workload {
    name: String,
    /// The path of its files, without an extension.
    stem: PathBuf,
    expected: String,
}

impl Workload {
    fn all_in(folder: &str) -> Result<Vec<Self>> {
        let mut workloads = Vec::new();
        for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir()? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "out") {
                let name = path.file_stem().context("no file name")?.display().to_string();
                let expected = std::fs::read_to_string(&path)?;
                workloads.push(Self { name, stem: path.with_extension(""), expected });
            }
        }
        workloads.sort_by(|left, right| left.name.cmp(&right.name));
        Ok(workloads)
    }

    fn file(&self, engine: &Engine) -> PathBuf {
        self.stem.with_extension(engine.extension)
    }

    /// Runs it, and leaves in the output only what is not the expected text.
    fn run(&self, engine: &Engine, task: &str) -> Result<Run> {
        let mut run = engine.script(task, &self.file(engine))?;
        // Luau buffers its output apart from Rust's, so the pause may come first.
        let rest = run.output.replacen(&self.expected, "", 1);
        let is_right = rest != run.output && (rest.is_empty() || task == "pause");
        ensure!(is_right, "{} printed {:?} for {}", engine.name, run.output, self.name);
        run.output = rest;
        Ok(run)
    }

    /// A copy in `folder`, with each `(extension, old, new)` replacement made in that language's file.
    fn edited(&self, folder: &Path, edits: &[(&str, &str, &str)]) -> Result<Self> {
        let stem = folder.join(&self.name);
        for (extension, old, new) in edits {
            let source = std::fs::read_to_string(self.stem.with_extension(extension))?;
            ensure!(source.contains(old), "{}.{extension} has no {old:?}", self.name);
            std::fs::write(stem.with_extension(extension), source.replace(old, new))?;
        }
        Ok(Self { name: self.name.clone(), stem, expected: self.expected.clone() })
    }
}

/// The workloads over and over, each as the body of a function that is never called.
fn long_source(workloads: &[Workload], path: &Path) -> Result<()> {
    let sources = workloads.iter().map(|it| std::fs::read_to_string(it.stem.with_extension("nut")));
    let mut sources = sources.collect::<Result<Vec<_>, _>>()?;
    // A function cannot import.
    sources.retain(|source| !source.contains(" import "));
    let mut lines = vec!["let parts = []"];
    for source in sources.iter().cycle() {
        if lines.len() >= 50_000 {
            break;
        }
        lines.push("parts.append(function() {");
        lines.extend(source.lines());
        lines.push("})");
    }
    Ok(std::fs::write(path, lines.join("\n"))?)
}

pub fn all(engines: &[Engine], folder: &Path, rounds: usize) -> Result<Results> {
    let (workloads, long_file) = (Workload::all_in("../workloads")?, folder.join("long.nut"));
    let programs = Workload::all_in("../programs")?;
    long_source(&workloads, &long_file)?;
    let named = |name| workloads.iter().find(|it| it.name == name).context(name);
    let frozen = named("rules_config")?;
    let unfrozen = frozen.edited(folder, &[("nut", "freeze(makeConfig())", "makeConfig()")])?;
    // Little happens between the making of two records, unless the collector runs.
    let probes = [
        ("nut", "makeRecord(id) {", "makeRecord(id) { probe()"),
        ("lua", "function makeRecord(id)", "function makeRecord(id) probe()"),
    ];
    let probed = named("live_heap")?.edited(folder, &probes)?;

    let mut results = Results::default();
    for round in 0..rounds {
        eprintln!("round {} of {rounds}", round + 1);
        for workload in &workloads {
            // Rhai takes as long as all the others together, and is far from any tie.
            for engine in engines.iter().filter(|engine| engine.name != RHAI || round == 0) {
                results.time_workload(engine, workload)?;
            }
        }
        for program in &programs {
            for engine in engines.iter().filter(|engine| engine.extension == "nut") {
                let time = program.run(engine, "run")?.milliseconds;
                results.programs.record(&program.name, engine.name, time);
            }
        }
        for engine in engines {
            for (operation, time) in engine.figures("worker", Some("host"))? {
                results.operations.record(&operation, engine.name, time);
            }
            if engine.extension == "nut" {
                let run = engine.script("run", &long_file)?;
                ensure!(run.output.is_empty(), "{} printed {:?}", engine.name, run.output);
                results.others.record(COMPILING, engine.name, run.milliseconds);
            }
            if ![REFERENCE, RHAI].contains(&engine.name) {
                let pause = probed.run(engine, "pause")?.output.trim().parse()?;
                results.others.record(LONGEST_PAUSE, engine.name, pause);
            }
        }
        // The difference that this looks for is small, so it takes more samples.
        for (column, workload) in [(WITH, frozen), (WITHOUT, &unfrozen)].repeat(3) {
            results.freezing.record(
                &workload.name,
                column,
                workload.run(&engines[0], "run")?.milliseconds,
            );
        }
    }
    for engine in engines {
        for (object, bytes) in engine.figures("footprint", None)? {
            results.bytes.record(&object, engine.name, bytes);
        }
    }
    Ok(results)
}

impl Results {
    fn time_workload(&mut self, engine: &Engine, workload: &Workload) -> Result<()> {
        if !workload.file(engine).exists() {
            return Ok(());
        }
        let (name, run) = (&workload.name, workload.run(engine, "run")?);
        self.workloads.record(name, engine.name, run.milliseconds);
        if name == "live_heap" {
            self.others.record(PEAK_MEMORY, engine.name, run.peak_mebibytes);
        }
        if engine.name == QUIRREL {
            self.limits.record(name, WITHOUT, run.milliseconds);
            self.limits.record(name, WITH, workload.run(engine, "limited")?.milliseconds);
        }
        Ok(())
    }
}
