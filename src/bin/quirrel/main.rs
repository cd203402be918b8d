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
use quirrel::{Capability, ErrorKind, Loader, Vm};
use report::Failure;

fn main() -> ExitCode {
    let succeeded = match Cli::parse().command {
        Command::Run { settings, script } => {
            let (file, arguments) = (Path::new(&script[0]), &script[1..]);
            with_vm(&settings, file, |vm| run(vm, file, arguments))
        }
        Command::Check { settings, globals, files } => {
            let passes = |file: &Path| with_vm(&settings, file, |vm| check(vm, file, &globals));
            files.iter().filter(|file| passes(file)).count() == files.len()
        }
    };
    if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run(mut vm: Vm, file: &Path, arguments: &[OsString]) -> Result<(), Failure> {
    let words = ["quirrel".as_ref(), file.as_os_str()].into_iter();
    let words = words.chain(arguments.iter().map(OsString::as_os_str));
    let argv = vm.create_array_from(words.map(OsStr::as_encoded_bytes))?;
    vm.root()?.raw_set(&mut vm, "__argv", argv)?;
    vm.eval_named::<()>(&file.to_string_lossy(), read(file)?)?;
    finish_tasks(&mut vm)?;
    Ok(vm.close()?)
}

/// Gathers every failure that nothing handled, up to one after which no script can run.
fn finish_tasks(vm: &mut Vm) -> Result<(), Failure> {
    let mut errors = Vec::new();
    while let Err(error) = vm.run_tasks() {
        let is_final = error.kind().is_limit() || matches!(error.kind(), ErrorKind::Output(_));
        errors.push(error);
        if is_final {
            break;
        }
    }
    if errors.is_empty() { Ok(()) } else { Err(Failure::Script(errors)) }
}

fn check(mut vm: Vm, file: &Path, globals: &[String]) -> Result<(), Failure> {
    globals.iter().try_for_each(|name| vm.expose_value(name, ())).map_err(Failure::BadGlobal)?;
    vm.compile(&file.to_string_lossy(), read(file)?)?;
    Ok(())
}

fn read(file: &Path) -> Result<Vec<u8>, Failure> {
    std::fs::read(file).map_err(|error| Failure::Unreadable(file.into(), error))
}

/// Reads any file. Paths are text in the VM, so the script's own folder is mapped back to its
/// real name, which may not be UTF-8.
fn loader_for(script: &Path) -> impl Loader + use<> {
    let folder = script.parent().unwrap_or(script);
    let folder = folder.strip_prefix(".").unwrap_or(folder).to_owned();
    move |path: &str| match Path::new(path).strip_prefix(&*folder.to_string_lossy()) {
        Ok(below) => std::fs::read(folder.join(below)),
        Err(_) => std::fs::read(path),
    }
}

/// Runs `work` on a VM for `script`, reports its failure, and tells whether it succeeded.
fn with_vm(
    settings: &Settings,
    script: &Path,
    work: impl FnOnce(Vm) -> Result<(), Failure>,
) -> bool {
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
        vm.set_loader(loader_for(script));
    }
    let outcome = work(vm);
    let flushed = output.flush().map_err(Failure::Unwritable);
    outcome.and(flushed).map_or_else(|failure| failure.report(script, seed, settings), |()| true)
}
