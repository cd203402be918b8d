//! The Quirrel scripting language, embedded in safe Rust.
#![forbid(unsafe_code)]

mod bytecode;
mod compile;
mod syntax;
