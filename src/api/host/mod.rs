//! Rust closures and types that scripts can use.

mod accessors;
mod closure;
mod declaration;
mod host_type;
mod invocation;
mod loan;
mod outcome;
mod parameter;
mod register;
mod room;
mod signature;
mod tracer;

pub use closure::{HostFn, HostFnMut, HostMethod};
pub use host_type::{HostType, TypeBuilder};
pub use loan::State;
pub use outcome::HostError;
pub use parameter::This;
pub use tracer::{Trace, Tracer};
