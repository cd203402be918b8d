//! Rust closures and types that scripts can use.

mod accessors;
mod body;
mod closure;
mod declaration;
mod host_type;
pub(super) mod hosted;
mod invocation;
mod loan;
mod outcome;
mod parameter;
mod register;
mod room;
mod signature;
mod tracer;
mod type_builder;

pub use closure::{HostFn, HostFnMut, HostMethod};
pub use host_type::HostType;
pub use loan::State;
pub use outcome::HostError;
pub use parameter::This;
pub use tracer::{Trace, Tracer};
pub use type_builder::TypeBuilder;
