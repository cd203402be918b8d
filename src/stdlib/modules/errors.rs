//! The ways in which loading fails. Each has the language's words for a script that catches it,
//! and fuller ones for the host.

use std::io;

use super::{Modules, paths};
use crate::api::{Error, ErrorKind};
use crate::heap::{Fault, Throw};
use crate::stdlib::MODULES;
use crate::syntax::nearest_name;
use crate::vm::Vm;

fn failure(for_host: String, for_scripts: String) -> Throw {
    Error::from(ErrorKind::Module { message: for_host }).disguised_as(Fault::Message(for_scripts))
}

pub(super) fn not_found(vm: &mut Vm, name: &str, reason: Option<io::Error>) -> Throw {
    let modules = vm.state::<Modules>();
    let chain = match &modules.running[..] {
        [] | [_] => String::new(),
        running => format!(" ({} -> {name})", running.join(" -> ")),
    };
    let known = modules.native.keys().chain(modules.loaded.keys()).map(String::as_str);
    let known = known.chain(MODULES.iter().map(|module| module.name));
    let advice = match (reason, nearest_name(name, known)) {
        (Some(reason), _) => format!(": {reason}"),
        (None, Some(meant)) => format!("; did you mean `{meant}`?"),
        (None, None) if modules.loader.is_none() => {
            "; the host supplies script modules with `vm.set_loader`".into()
        }
        (None, None) => String::new(),
    };
    failure(
        format!("there is no module `{name}`{chain}{advice}"),
        format!("Script file {name} ({}) not found", paths::simplified(name)),
    )
}

pub(super) fn unreadable(name: &str, path: &str, error: &io::Error) -> Throw {
    failure(
        format!("cannot read the module `{path}`: {error}"),
        format!("Failed to read script file {name} ({path})"),
    )
}

pub(super) fn cycle(running: &[String], name: &str, path: &str) -> Throw {
    failure(
        format!("the modules import each other: {} -> {path}", running.join(" -> ")),
        format!(
            "Required script {name} ({path}) is currently being executed, possible circular \
             require() call.\nrequire() stack:\n * {}",
            running.join("\n * ")
        ),
    )
}

/// A script catches only that the module failed at `step`, and the host learns why.
pub(super) fn failed(vm: &mut Vm, cause: Throw, step: &str, name: &str, path: &str) -> Throw {
    if !cause.is_catchable() {
        return cause;
    }
    vm.error(cause).disguised_as(Fault::Message(format!("Failed to {step} {name} ({path})")))
}
