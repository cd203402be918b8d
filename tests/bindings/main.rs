//! Host functions, host types, conversions and errors, through the public API.

mod borrowing;
mod collection;
mod conversions;
mod errors;
mod functions;
mod host_types;
mod panics;
mod printing;
mod read_only;
mod replacing_the_vm;
mod service;
#[cfg(feature = "serde")]
mod structs;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use quirrel::{Error, Vm};

/// A VM that collects wherever it may, so that a value which nothing roots is soon lost.
fn strict_vm() -> Vm {
    let mut vm = Vm::with_seed(1);
    vm.set_collect_always(true);
    vm
}

#[track_caller]
fn failure(vm: &mut Vm, source: &str) -> Error {
    vm.eval::<()>(source).expect_err(source)
}

#[track_caller]
fn message(vm: &mut Vm, source: &str) -> String {
    failure(vm, source).message()
}

/// The text that a script's `catch` receives from `statements`.
#[track_caller]
fn caught(vm: &mut Vm, statements: &str) -> String {
    vm.eval(format!("try {{ {statements} }} catch (e) {{ return e }}")).unwrap()
}

/// Counts how many of its tokens have been dropped.
#[derive(Clone, Default)]
struct Drops(Arc<AtomicUsize>);

struct Token(Drops);

impl Drops {
    fn token(&self) -> Token {
        Token(self.clone())
    }

    fn count(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        self.0.0.fetch_add(1, Ordering::Relaxed);
    }
}
