//! What the fuzz targets share.

use std::io::sink;

use quirrel::{Error, Function, IntoArgs, Vm};

const FUEL: u64 = 30_000;
pub const MEMORY: usize = 1 << 20;

/// A silent VM with small limits, whose scripts can reach no files or processes.
pub fn limited_vm() -> Vm {
    let mut vm = Vm::with_seed(1);
    vm.set_output(sink());
    vm.set_error_output(sink());
    vm.set_fuel(FUEL);
    vm.set_memory_limit(MEMORY);
    vm
}

/// Renders an error in both ways, since that reads the source and the values that were thrown.
pub fn render(error: &Error) {
    assert!(!format!("{error} {error:#} {error:?}").is_empty());
}

/// A script that every input is given to. It catches the errors that it expects, so it may end
/// in a limit but in nothing else.
pub struct Driver {
    vm: Vm,
    main: Function,
}

impl Driver {
    pub fn new(source: &str) -> Self {
        let mut vm = limited_vm();
        let main = vm.compile("driver", source).unwrap();
        Self { vm, main }
    }

    pub fn run(&mut self, arguments: impl IntoArgs) {
        self.vm.set_fuel(FUEL);
        if let Err(error) = self.main.call::<()>(&mut self.vm, arguments) {
            assert!(error.kind().is_limit(), "{error:?}");
        }
    }
}

/// What comes before the first line feed, and what comes after it.
pub fn split_line(input: &[u8]) -> (&[u8], &[u8]) {
    let mut parts = input.splitn(2, |&byte| byte == b'\n');
    (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
}
