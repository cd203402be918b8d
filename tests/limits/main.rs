//! No script can crash, hang or exhaust its host.

mod depth;
mod fuel;
mod identity;
mod memory;
mod operands;
#[cfg(target_os = "linux")]
mod process;
mod recovery;
mod scale;
mod stopping;
mod stored;

use quirrel::{Capability, Result, Vm};

const MIB: usize = 1 << 20;

/// A silent VM whose scripts may use `debug`.
fn new_vm() -> Vm {
    let mut vm = Vm::new();
    vm.grant(Capability::Debug);
    vm.grant(Capability::Clock);
    vm.set_output(std::io::sink());
    vm.set_error_output(std::io::sink());
    vm
}

/// Runs a script and the tasks that it starts.
fn run(vm: &mut Vm, source: &str) -> Result<()> {
    vm.eval::<()>(source).and_then(|()| vm.run_tasks())
}

/// The name and the source of each script in a file of `cases`, with `size` for its `N`.
fn cases(file: &'static str, size: usize) -> Vec<(&'static str, String)> {
    let scripts = file.split("\n\n// ").skip(1).filter_map(|case| case.split_once('\n'));
    scripts.map(|(name, source)| (name, format!("let N = {size};\n{source}"))).collect()
}

/// Runs `work` on a thread with the stack that Rust gives a new one.
fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 * MIB).spawn(work).unwrap().join().unwrap();
}

fn assert_works(vm: &mut Vm, context: &str) {
    vm.set_fuel(None);
    vm.set_deadline(None);
    let doubled = vm.eval::<String>(r#""-".join([1, 2].map(@(n) n * 2))"#);
    assert_eq!(doubled.as_deref().ok(), Some("2-4"), "after {context}: {doubled:?}");
}
