//! The Quirrel scripting language, embedded in safe Rust.
#![forbid(unsafe_code)]

mod api;
mod bytecode;
mod compile;
mod heap;
#[cfg(all(doctest, feature = "serde"))]
mod manual;
mod stdlib;
mod syntax;
#[cfg(feature = "proptest")]
pub mod testing;
mod vm;

pub use api::*;
pub use stdlib::{Capability, FolderLoader, Future, Loader};
pub use vm::{Depths, Vm};
