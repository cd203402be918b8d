//! The Quirrel scripting language, embedded in safe Rust.
#![forbid(unsafe_code)]

mod api;
mod bytecode;
mod compile;
mod heap;
mod stdlib;
mod syntax;
mod vm;

pub use api::*;
pub use stdlib::{Capability, FolderLoader, Loader};
pub use vm::{Depths, Vm};
