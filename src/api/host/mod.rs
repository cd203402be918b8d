//! Rust closures and types that scripts can use.

mod accessors;
mod closure;
mod declaration;
mod host_type;
mod invocation;
mod loan;
mod method;
mod outcome;
mod parameter;
mod register;
mod tracer;

pub use closure::{HostFn, HostFnMut};
pub use host_type::{HostType, TypeBuilder};
pub use loan::State;
pub use method::HostMethod;
pub use outcome::HostError;
pub use parameter::This;
pub use tracer::{Trace, Tracer};
