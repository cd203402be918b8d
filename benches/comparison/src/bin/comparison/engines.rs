//! Builds the programs that run each engine, and runs them.

use std::io::read_to_string;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

pub const QUIRREL: &str = "quirrel";
pub const REFERENCE: &str = "Reference";
pub const LUA: &str = "Lua 5.4";
pub const LUAU: &str = "Luau";
pub const RHAI: &str = "Rhai";

pub struct Engine {
    pub name: &'static str,
    /// That of its scripts.
    pub extension: &'static str,
    runner: Runner,
}

enum Runner {
    /// The folder of `worker` and `footprint`, and what they call the engine.
    Worker(PathBuf, &'static str),
    Reference(PathBuf),
}

/// What a process printed and used.
pub struct Run {
    pub output: String,
    pub milliseconds: f64,
    pub peak_mebibytes: f64,
}

pub fn prepare(folder: &Path) -> Result<Vec<Engine>> {
    let (luau, lua54) = (build("luau", folder)?, build("lua54", folder)?);
    let worker = |name, extension, folder: &PathBuf, engine| {
        Some(Engine { name, extension, runner: Runner::Worker(folder.clone(), engine) })
    };
    let reference = std::env::var_os("QUIRREL_SQ").map(|sq| Runner::Reference(sq.into()));
    let engines = [
        worker(QUIRREL, "nut", &lua54, "quirrel"),
        reference.map(|runner| Engine { name: REFERENCE, extension: "nut", runner }),
        worker(LUA, "lua", &lua54, "lua"),
        worker(LUAU, "lua", &luau, "lua"),
        worker(RHAI, "rhai", &lua54, "rhai"),
    ];
    Ok(engines.into_iter().flatten().collect())
}

/// Builds the programs with one of the two Luas, and copies them before the other replaces them.
fn build(feature: &str, folder: &Path) -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args(["build", "--release", "--bin=worker", "--bin=footprint", "--no-default-features"]);
    cargo.args(["--message-format=json-render-diagnostics", "--features", feature]);
    let built = cargo.stderr(Stdio::inherit()).output()?;
    ensure!(built.status.success(), "the build with {feature} failed");
    let folder = folder.join(feature);
    std::fs::create_dir(&folder)?;
    for message in serde_json::Deserializer::from_slice(&built.stdout).into_iter() {
        let message: serde_json::Value = message?;
        if let Some(program) = message["executable"].as_str().map(Path::new) {
            std::fs::copy(program, folder.join(program.file_name().context("no file name")?))?;
        }
    }
    Ok(folder)
}

impl Engine {
    /// Gives a script to one of the worker's tasks. The reference just runs it.
    pub fn script(&self, task: &str, file: &Path) -> Result<Run> {
        match &self.runner {
            Runner::Worker(folder, engine) => {
                run(Command::new(folder.join("worker")).args([engine, task]).arg(file))
            }
            Runner::Reference(sq) => {
                let preload = std::env::var_os("QUIRREL_SQ_PRELOAD").map(|it| ("LD_PRELOAD", it));
                run(Command::new(sq).envs(preload).arg(file))
            }
        }
    }

    /// The named figures that `worker` or `footprint` prints. The reference has none.
    pub fn figures(&self, program: &str, task: Option<&str>) -> Result<Vec<(String, f64)>> {
        let Runner::Worker(folder, engine) = &self.runner else { return Ok(Vec::new()) };
        let printed = run(Command::new(folder.join(program)).arg(engine).args(task))?.output;
        Ok(serde_json::from_str(&printed)?)
    }
}

/// Errors are read as part of the output, so that a warning, such as of an allocator that could
/// not be preloaded, fails the check of that output.
fn run(command: &mut Command) -> Result<Run> {
    let (reader, writer) = std::io::pipe()?;
    let spawned = command.stdout(writer.try_clone()?).stderr(writer).spawn();
    // The command must let go of its ends of the pipe, or reading would never finish.
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = spawned.with_context(|| format!("cannot start {command:?}"))?;
    let output = read_to_string(reader)?;
    let wait4::ResUse { status, rusage } = child.wait4()?;
    ensure!(status.success(), "{command:?} failed ({status}):\n{output}");
    let milliseconds = (rusage.utime + rusage.stime).as_secs_f64() * 1e3;
    Ok(Run { output, milliseconds, peak_mebibytes: rusage.maxrss as f64 / f64::from(1 << 20) })
}
