//! The Quirrel scripting language, embedded in safe Rust.
#![forbid(unsafe_code)]

mod bytecode;
mod compile;
mod heap;
mod syntax;
mod vm;

pub use vm::Vm;
