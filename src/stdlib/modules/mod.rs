//! Scripts and modules: finding, compiling, running and remembering them.

mod errors;
mod functions;
mod host;
mod keepsakes;
mod loader;
mod paths;
mod scripts;

use std::borrow::Cow;
use std::io;

use indexmap::IndexMap;

pub(super) use functions::{GROUPS, MODULE};
pub use loader::{FolderLoader, Loader};

use super::{Capability, MODULES};
use crate::heap::{Payload, Raw, Throw, Tracer};
use crate::syntax::Source;
use crate::vm::Vm;

/// The most bytes in the name of a module. It bounds what a script can make the VM remember.
const LONGEST_NAME: usize = 4096;

#[derive(Default)]
struct Modules {
    loader: Option<Box<dyn Loader>>,
    /// The exports of the host's modules, and of the built-in ones that have been asked for.
    native: IndexMap<String, Raw, ahash::RandomState>,
    /// The exports of script modules by path, in the order in which they started.
    loaded: IndexMap<String, Raw>,
    /// The paths of the scripts whose top level is running, outermost first.
    running: Vec<String>,
    /// The homes of the realms that have unload callbacks. This does not keep them alive.
    listening: Vec<Raw>,
}

impl Payload for Modules {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.values(self.native.values().chain(self.loaded.values()).copied());
    }

    fn owned_bytes(&self) -> usize {
        bytes_of(&self.loaded) + size_of_val(&*self.listening)
    }
}

fn bytes_of(by_path: &IndexMap<String, Raw>) -> usize {
    by_path.keys().map(|path| path.len() + 64).sum()
}

/// What a search for a module came to: its exports, or the loader's reason for having none.
type Found = Result<Raw, Option<io::Error>>;

/// The exports of the module that the script `importer` calls `name`.
pub(super) fn import(vm: &mut Vm, importer: &str, name: &[u8]) -> Result<Raw, Throw> {
    find(vm, importer, name)?.map_err(|reason| errors::not_found(vm, &shown(name), reason))
}

/// A name as errors show it.
fn shown(name: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(&name[..name.len().min(LONGEST_NAME)])
}

/// `name` as text, unless no module can have it.
fn valid_name(name: &[u8]) -> Option<&str> {
    (name.len() <= LONGEST_NAME).then(|| str::from_utf8(name).ok())?
}

/// The exports of a native module that is already built.
fn built_native(vm: &Vm, name: &str) -> Option<Raw> {
    vm.find_state::<Modules>()?.native.get(name).copied()
}

fn find(vm: &mut Vm, importer: &str, name: &[u8]) -> Result<Found, Throw> {
    vm.heap.meter.spend(4 + (importer.len() + name.len()) / 8)?;
    let Some(name) = valid_name(name) else { return Ok(Err(None)) };
    if let Some(exports) = native(vm, name)? {
        return Ok(Ok(exports));
    }
    let mut reason = None;
    for path in paths::candidates(importer, name) {
        match find_script(vm, name, &path)? {
            Ok(exports) => return Ok(Ok(exports)),
            Err(latest) => reason = latest.or(reason),
        }
    }
    Ok(Err(reason))
}

fn find_script(vm: &mut Vm, name: &str, path: &str) -> Result<Found, Throw> {
    let modules = vm.state::<Modules>();
    if modules.running.iter().any(|running| running == path) {
        return Err(errors::cycle(&modules.running, name, path));
    }
    if let Some(&exports) = modules.loaded.get(path) {
        return Ok(Ok(exports));
    }
    match read(vm, path)? {
        Ok(text) => load(vm, name, path, &text).map(Ok),
        Err(error) if loader::means_absent(&error) => {
            Ok(Err(error.get_ref().is_some().then_some(error)))
        }
        Err(error) => Err(errors::unreadable(name, path, &error)),
    }
}

fn native(vm: &mut Vm, name: &str) -> Result<Option<Raw>, Throw> {
    if let Some(exports) = built_native(vm, name) {
        return Ok(Some(exports));
    }
    if name == "quirrel.native_modules" {
        return Ok(Some(native_name_array(vm)));
    }
    let Some(module) = MODULES.iter().find(|module| module.name == name) else { return Ok(None) };
    Capability::require_any(module.needs, vm, &format!("the module `{name}`"))?;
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
    vm.heap.meter.owe(names.len() * 8);
    vm.heap.new_array(&names)
}

fn read(vm: &mut Vm, path: &str) -> Result<io::Result<Vec<u8>>, Throw> {
    const FUEL_PER_READ: usize = 256;
    vm.heap.meter.spend(FUEL_PER_READ)?;
    vm.finish_deferred()?;
    vm.contain_panic(|vm| {
        let loader = vm.state::<Modules>().loader.as_mut();
        Ok(loader.map_or(Err(io::ErrorKind::NotFound.into()), |loader| loader.load(path)))
    })
}

fn load(vm: &mut Vm, name: &str, path: &str, text: &[u8]) -> Result<Raw, Throw> {
    let place = vm.state::<Modules>().loaded.len();
    // Every friend VM gets the result, so nothing of the one that asked first may go into it.
    let exports = vm.in_main_realm(|vm| {
        while_running(vm, path, |vm| {
            let main = compile(vm, path, path, text, false)
                .map_err(|throw| errors::failed(vm, throw, "compile file", name, path))?;
            vm.call(main, Raw::NULL, &[])
                .map_err(|throw| errors::failed(vm, throw, "run script", name, path))
        })
    })?;
    let loaded = &mut vm.state::<Modules>().loaded;
    loaded.insert_before(place.min(loaded.len()), path.into(), exports);
    Ok(exports)
}

fn while_running<T>(vm: &mut Vm, path: &str, work: impl FnOnce(&mut Vm) -> T) -> T {
    vm.state::<Modules>().running.push(paths::simplified(path));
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
    keepsakes::release(vm, path);
    vm.safe_point(&[])?;
    let bindings = functions::bindings(vm, path, name)?;
    vm.compile_source(Source::new(path, text), bindings, gives_last)
}
