//! The `system` module: the environment, shell commands, and removing and renaming files.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{fs, io};

use super::output::{self, Channel};
use super::{BuiltinModule, Capability, os};
use crate::heap::{Meter, Payload, Raw, Throw};
use crate::vm::{Builtin, Call, Group, Vm};

static FUNCTIONS: Group = Group::functions(&[
    Builtin::full("getenv(name: string): string|null", getenv)
        .documented("The value of an environment variable, or null"),
    Builtin::full("setenv(name: string, value: string)", setenv)
        .documented("Sets a variable for this VM and the commands that it runs"),
    Builtin::full("system(cmd: string): int", system)
        .documented("Runs a shell command, and gives its status"),
    Builtin::full("remove(path: string)", remove).documented("Deletes a file or an empty folder"),
    Builtin::full("rename(old: string, new: string)", rename)
        .documented("Moves a file or a folder"),
]);

pub(super) const GROUPS: &[&Group] = &[&FUNCTIONS];

pub(super) const MODULE: BuiltinModule = BuiltinModule {
    name: "system",
    needs: &[Capability::Environment, Capability::Processes, Capability::Files],
    build: |vm| vm.table_of_group(&FUNCTIONS),
};

const SHELL: [&str; 2] = if cfg!(windows) { ["cmd", "/C"] } else { ["/bin/sh", "-c"] };
/// Bounds on the pause between two looks at a running child.
const SHORTEST_PAUSE: Duration = Duration::from_micros(200);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// What a variable is charged beyond its name and value.
const VARIABLE_BYTES: usize = 128;

/// The variables that scripts have set. The process's own environment is never written.
#[derive(Default)]
struct Variables(BTreeMap<OsString, OsString>);

impl Payload for Variables {
    fn owned_bytes(&self) -> usize {
        self.0.iter().map(|(name, value)| name.len() + value.len() + VARIABLE_BYTES).sum()
    }
}

/// The value that a script gave a variable, if one did.
pub(super) fn assigned_variable(vm: &Vm, name: impl AsRef<OsStr>) -> Option<&OsString> {
    vm.find_state::<Variables>()?.0.get(name.as_ref())
}

fn argument(vm: &Vm, call: Call, index: usize) -> &[u8] {
    vm.heap.bytes(call.get(vm, index))
}

/// Checks the capability for a function, and pays for it and its strings. Gives their length.
fn admit(vm: &mut Vm, call: Call, needs: Capability, function: &str) -> Result<usize, Throw> {
    needs.require(vm, function)?;
    let len = (0..call.count).map(|index| argument(vm, call, index).len()).sum();
    vm.heap.meter.spend(os::CALL_FUEL)?;
    vm.heap.meter.spend_on_bytes(len).map(|()| len)
}

fn getenv(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    admit(vm, call, Capability::Environment, "system.getenv")?;
    let Ok(name) = os::string(argument(vm, call, 0)) else { return Ok(Raw::NULL) };
    let value = assigned_variable(vm, name).cloned().or_else(|| std::env::var_os(name));
    let Some(value) = value else { return Ok(Raw::NULL) };
    vm.heap.meter.spend_on_bytes(value.len())?;
    Ok(vm.heap.intern(value.as_encoded_bytes()))
}

fn setenv(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let len = admit(vm, call, Capability::Environment, "system.setenv")?;
    vm.with_room(&[], |vm| vm.heap.meter.request(len + VARIABLE_BYTES))?;
    let name = argument(vm, call, 0);
    let (name, value) = variable(name, argument(vm, call, 1))
        .map_err(|error| os::failure("setenv() failed", name, error))?;
    vm.state::<Variables>().0.insert(name, value);
    Ok(Raw::NULL)
}

fn variable(name: &[u8], value: &[u8]) -> io::Result<(OsString, OsString)> {
    if name.is_empty() || name.contains(&b'=') || name.contains(&0) || value.contains(&0) {
        return Err(io::Error::other("a variable needs a name without `=`, and no zero byte"));
    }
    Ok((os::string(name)?.into(), os::string(value)?.into()))
}

fn system(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    admit(vm, call, Capability::Processes, "system.system")?;
    vm.finish_deferred()?;
    output::flush(vm, Channel::Print)?;
    output::flush(vm, Channel::Error)?;
    let variables = vm.find_state::<Variables>().into_iter().flat_map(|variables| &variables.0);
    let child = os::string(argument(vm, call, 0)).and_then(|command| {
        Command::new(SHELL[0]).arg(SHELL[1]).arg(command).envs(variables).spawn()
    });
    let status = match child {
        Ok(child) => wait(child, &vm.heap.meter)?,
        Err(_) => None,
    };
    Ok(Raw::int(status.and_then(status_code).unwrap_or(-1).into()))
}

/// Waits for `child`, and kills it if the deadline passes or the host interrupts.
fn wait(mut child: Child, meter: &Meter) -> Result<Option<ExitStatus>, Throw> {
    let mut pause = SHORTEST_PAUSE;
    while let Ok(None) = child.try_wait() {
        // Waiting costs no fuel, or a script's cost would depend on the machine.
        meter.poll().inspect_err(|_| _ = child.kill().and_then(|()| child.wait()))?;
        std::thread::sleep(pause);
        pause = LONGEST_PAUSE.min(pause + pause / 4);
    }
    Ok(child.wait().ok())
}

/// What C's `system` gives: on Unix the wait status, whose second byte is the exit code.
fn status_code(status: ExitStatus) -> Option<i32> {
    #[cfg(unix)]
    return Some(std::os::unix::process::ExitStatusExt::into_raw(status));
    #[cfg(not(unix))]
    return status.code();
}

/// Removes a file or an empty folder.
fn remove(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    admit(vm, call, Capability::Files, "system.remove")?;
    let path = argument(vm, call, 0);
    let removed = os::string(path).and_then(|path| {
        if fs::symlink_metadata(path)?.is_dir() {
            fs::remove_dir(path)
        } else {
            fs::remove_file(path)
        }
    });
    removed.map(|()| Raw::NULL).map_err(|error| os::failure("remove() failed", path, error))
}

fn rename(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    admit(vm, call, Capability::Files, "system.rename")?;
    let (old, new) = (argument(vm, call, 0), argument(vm, call, 1));
    let renamed = os::string(old).and_then(|old| fs::rename(old, os::string(new)?));
    renamed.map(|()| Raw::NULL).map_err(|error| os::failure("rename() failed", old, error))
}
