//! Scripts and modules: finding, compiling, running and remembering them.

mod functions;
mod host;
mod loader;

use std::io;

use indexmap::IndexMap;

pub(super) use functions::{GROUPS, MODULE};
pub use loader::{FolderLoader, Loader};

use super::MODULES;
use crate::api::{Error, ErrorKind};
use crate::heap::{Fault, Payload, Raw, Throw, Tracer};
use crate::syntax::{Source, nearest_name};
use crate::vm::Vm;

/// The most bytes in the name of a module. It bounds what a script can make the VM remember.
const LONGEST_NAME: usize = 4096;

#[derive(Default)]
struct Modules {
    loader: Option<Box<dyn Loader>>,
    /// The exports of the host's modules, and of the built-in ones that have been asked for.
    native: IndexMap<String, Raw>,
    /// The exports of script modules by path, in the order in which they finished.
    loaded: IndexMap<String, Raw>,
    /// The paths of the scripts whose top level is running, outermost first.
    running: Vec<String>,
    /// By script: the table of what it gave to `persist`, and the array of what it gave to `keepref`.
    persisted: IndexMap<String, Raw>,
    kept: IndexMap<String, Raw>,
    unload_callbacks: Vec<Raw>,
}

impl Payload for Modules {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        for map in [&self.native, &self.loaded, &self.persisted, &self.kept] {
            tracer.values(map.values().copied());
        }
        tracer.values(self.unload_callbacks.iter().copied());
    }

    fn owned_bytes(&self) -> usize {
        self.loaded.keys().map(|path| path.len() + 64).sum::<usize>()
            + size_of_val(&*self.unload_callbacks)
    }
}

/// The exports of the module that the script `importer` calls `name`.
pub(super) fn import(vm: &mut Vm, importer: &str, name: &[u8]) -> Result<Raw, Throw> {
    let name = String::from_utf8_lossy(&name[..name.len().min(LONGEST_NAME)]).into_owned();
    find(vm, importer, &name)?.ok_or_else(|| not_found(vm, &name))
}

fn find(vm: &mut Vm, importer: &str, name: &str) -> Result<Option<Raw>, Throw> {
    if let Some(exports) = native(vm, name)? {
        return Ok(Some(exports));
    }
    for path in loader::candidates(importer, name) {
        let modules = vm.state::<Modules>();
        if modules.running.contains(&path) {
            return Err(cycle(&modules.running, name, &path));
        }
        if let Some(&exports) = modules.loaded.get(&path) {
            return Ok(Some(exports));
        }
        match read(vm, &path)? {
            Ok(text) => return load(vm, name, path, &text).map(Some),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => {
                let message = format!("cannot read the module `{path}`: {error}");
                return Err(failure(
                    message,
                    format!("Failed to read script file {name} ({path})"),
                ));
            }
        }
    }
    Ok(None)
}

fn native(vm: &mut Vm, name: &str) -> Result<Option<Raw>, Throw> {
    if let Some(&exports) = vm.state::<Modules>().native.get(name) {
        return Ok(Some(exports));
    }
    if name == "quirrel.native_modules" {
        return Ok(Some(native_name_array(vm)));
    }
    let Some(module) = MODULES.iter().find(|module| module.name == name) else { return Ok(None) };
    if let Some(first) = module.needs.first().filter(|_| !module.is_granted(vm)) {
        first.require(vm, &format!("the module `{name}`"))?;
    }
    let exports = vm.with_room(&[], module.build)?;
    vm.heap.freeze_in_place(exports);
    vm.state::<Modules>().native.insert(name.into(), exports.frozen());
    Ok(Some(exports.frozen()))
}

fn native_names(vm: &mut Vm) -> Vec<String> {
    let granted = MODULES.iter().filter(|module| module.is_granted(vm));
    let mut names: Vec<String> = granted.map(|module| module.name.into()).collect();
    names.extend(vm.state::<Modules>().native.keys().cloned());
    names.sort_unstable();
    names.dedup();
    names
}

fn native_name_array(vm: &mut Vm) -> Raw {
    let names: Vec<Raw> = native_names(vm).iter().map(|name| vm.heap.intern(name)).collect();
    vm.heap.new_array(&names)
}

fn read(vm: &mut Vm, path: &str) -> Result<io::Result<Vec<u8>>, Throw> {
    const FUEL_PER_READ: usize = 256;
    vm.heap.meter.spend(FUEL_PER_READ)?;
    vm.contain_panic(|vm| {
        let loader = vm.state::<Modules>().loader.as_mut();
        Ok(loader.map_or(Err(io::ErrorKind::NotFound.into()), |loader| loader.load(path)))
    })
}

fn load(vm: &mut Vm, name: &str, path: String, text: &[u8]) -> Result<Raw, Throw> {
    // A script catches only that the module failed, and the host learns why.
    let summarize = |vm: &mut Vm, throw: Throw, what: &str| match throw.is_catchable() {
        true => vm
            .error(throw)
            .disguised_as(Fault::Message(format!("Failed to {what} {name} ({path})"))),
        false => throw,
    };
    let exports = while_running(vm, &path, |vm| {
        let main = compile(vm, &path, &path, text, false)
            .map_err(|it| summarize(vm, it, "compile file"))?;
        vm.call(main, Raw::NULL, &[]).map_err(|throw| summarize(vm, throw, "run script"))
    })?;
    vm.state::<Modules>().loaded.insert(path, exports);
    Ok(exports)
}

fn while_running<T>(vm: &mut Vm, path: &str, work: impl FnOnce(&mut Vm) -> T) -> T {
    vm.state::<Modules>().running.push(loader::simplified(path));
    let result = work(vm);
    vm.state::<Modules>().running.pop();
    result
}

/// Compiles a script with its own `require`, `persist` and the rest.
fn compile(
    vm: &mut Vm,
    path: &str,
    name: &str,
    text: &[u8],
    gives_last: bool,
) -> Result<Raw, Throw> {
    vm.state::<Modules>().kept.swap_remove(path);
    vm.safe_point(&[])?;
    let bindings = functions::bindings(vm, path, name)?;
    vm.compile_source(Source::new(path, text), bindings, gives_last)
}

fn failure(for_host: String, for_scripts: String) -> Throw {
    Error::from(ErrorKind::Module { message: for_host }).disguised_as(Fault::Message(for_scripts))
}

fn not_found(vm: &mut Vm, name: &str) -> Throw {
    let modules = vm.state::<Modules>();
    let known = modules.native.keys().chain(modules.loaded.keys()).map(String::as_str);
    let advice = match nearest_name(name, known.chain(MODULES.iter().map(|module| module.name))) {
        Some(meant) => format!("; did you mean `{meant}`?"),
        None if modules.loader.is_none() => {
            "; the host supplies script modules with `vm.set_loader`".into()
        }
        None => String::new(),
    };
    let path = loader::simplified(name);
    failure(
        format!("there is no module `{name}`{advice}"),
        format!("Script file {name} ({path}) not found"),
    )
}

fn cycle(running: &[String], name: &str, path: &str) -> Throw {
    let for_scripts = format!(
        "Required script {name} ({path}) is currently being executed, possible circular \
         require() call.\nrequire() stack:\n * {}",
        running.join("\n * ")
    );
    failure(
        format!("the modules import each other: {} -> {path}", running.join(" -> ")),
        for_scripts,
    )
}
