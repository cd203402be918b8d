//! What the crate promises about modules: loaders, errors, reloading and native modules.

mod errors;
#[cfg(unix)]
mod folder;
mod friends;
mod loading;
mod native;
mod reload;

use std::collections::HashMap;

use quirrel::Vm;

/// A VM with the given modules, which collects as often as it can.
fn vm_with<const N: usize>(modules: [(&'static str, &'static str); N]) -> Vm {
    let mut vm = Vm::new();
    vm.set_collect_always(true);
    vm.set_loader(HashMap::from(modules));
    vm
}

/// What `work` makes scripts print, line by line.
fn printed(vm: &mut Vm, work: impl FnOnce(&mut Vm) -> quirrel::Result<()>) -> Vec<String> {
    let (outcome, text) = vm.capture_output(work);
    outcome.unwrap();
    text.lines().map(String::from).collect()
}
