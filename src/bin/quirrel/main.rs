//! The `quirrel` command, which runs and checks scripts.
#![forbid(unsafe_code)]

mod options;
mod output;
mod report;

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use options::{Cli, Command, Settings};
use output::{ErrorOutput, SharedOutput};
use quirrel::{Capability, Vm};
use report::Failure;

fn main() -> ExitCode {
    let succeeded = match Cli::parse().command {
        Command::Run { settings, script } => {
            with_vm(&settings, |vm| run(vm, &script[0], &script[1..]))
        }
        Command::Check { settings, globals, files } => {
            let passed =
                files.iter().filter(|file| with_vm(&settings, |vm| check(vm, file, &globals)));
            passed.count() == files.len()
        }
    };
    if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run(mut vm: Vm, file: &OsStr, arguments: &[OsString]) -> Result<(), Failure> {
    let words = [file].into_iter().chain(arguments.iter().map(AsRef::as_ref));
    let words = words.map(OsStr::as_encoded_bytes);
    let argv = vm.create_array_from([b"quirrel".as_slice()].into_iter().chain(words))?;
    vm.root()?.raw_set(&mut vm, "__argv", argv)?;
    vm.eval_named::<()>(&file.to_string_lossy(), read(file.as_ref())?)?;
    vm.run_tasks()?;
    Ok(vm.close()?)
}

fn check(mut vm: Vm, file: &Path, globals: &[String]) -> Result<(), Failure> {
    globals.iter().try_for_each(|name| vm.expose_value(name, ()))?;
    vm.compile(&file.to_string_lossy(), read(file)?)?;
    Ok(())
}

fn read(file: &Path) -> Result<Vec<u8>, Failure> {
    std::fs::read(file).map_err(|error| Failure::Unreadable(file.into(), error))
}

/// Runs `work` on a VM with the given settings, reports its failure, and tells whether it succeeded.
fn with_vm(settings: &Settings, work: impl FnOnce(Vm) -> Result<(), Failure>) -> bool {
    let mut vm = settings.seed.map_or_else(Vm::new, Vm::with_seed);
    let (seed, mut output) = (vm.seed(), SharedOutput::default());
    vm.set_output(output.clone());
    vm.set_error_output(ErrorOutput(output.clone()));
    vm.set_fuel(settings.fuel);
    vm.set_collect_always(settings.collect_always);
    settings.memory.inspect(|&bytes| vm.set_memory_limit(bytes));
    settings.timeout.inspect(|&timeout| vm.set_timeout(timeout));
    if !settings.sandbox {
        Capability::ALL.iter().for_each(|&capability| vm.grant(capability));
        vm.set_loader(|path: &str| std::fs::read(path));
    }
    let outcome = work(vm);
    let flushed = output.flush().map_err(Failure::Unwritable);
    outcome.and(flushed).map_or_else(|failure| failure.report(seed), |()| true)
}
