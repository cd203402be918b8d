//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};

/// Runs and checks Quirrel scripts.
#[derive(Parser)]
#[command(name = "quirrel", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a script. The exit status is 1 if it fails.
    Run {
        #[command(flatten)]
        settings: Settings,
        /// The script, then its arguments. It finds them in `::__argv`, from index 2.
        #[arg(required = true, trailing_var_arg = true, value_names = ["FILE", "ARGS"], num_args = 1..)]
        script: Vec<OsString>,
    },
    /// Compile scripts without running them. The modules that they import do run.
    Check {
        #[command(flatten)]
        settings: Settings,
        /// Declare a name that the host will supply. May be repeated.
        #[arg(long = "global", value_name = "NAME")]
        globals: Vec<String>,
        /// The scripts.
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}

#[derive(Args)]
pub struct Settings {
    /// Fix the order of tables, to replay a failure. The default is random.
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Stop after this many calls and turns of loops, or as much work in built-ins.
    #[arg(long, value_name = "N")]
    pub fuel: Option<u64>,
    /// Stop when live data exceeds this many bytes, as in 65536, 64K, 16M or 2G. The default is 1G.
    #[arg(long, value_name = "BYTES", value_parser = bytes)]
    pub memory: Option<usize>,
    /// Stop after this many seconds, which may be a fraction.
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Deny files, script modules, processes, the environment, the clock and `debug`.
    #[arg(long)]
    pub sandbox: bool,
    /// Collect at every safe point, to test the VM itself.
    #[arg(long, hide = true)]
    pub collect_always: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, such as 2 or 0.5")
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    let (count, unit) = [('K', 1 << 10), ('M', 1 << 20), ('G', 1 << 30)]
        .into_iter()
        .find_map(|(letter, unit)| Some((text.strip_suffix(letter)?, unit)))
        .unwrap_or((text, 1));
    let bytes = count.parse::<usize>().ok().and_then(|count| count.checked_mul(unit));
    bytes.ok_or("expected a number of bytes, such as 65536, 64K, 16M or 2G")
}
