//! The Quirrel scripting language, embedded in safe Rust.
#![forbid(unsafe_code)]

mod bytecode;
mod compile;
mod heap;
mod stdlib;
mod syntax;
mod vm;

pub use stdlib::Capability;
pub use vm::Vm;
