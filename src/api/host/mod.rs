//! Rust closures and types that scripts can use.

mod closure;
mod host_type;
mod method;
mod parameter;
mod register;
mod tracer;

pub use closure::{HostFn, HostFnMut};
pub use host_type::{HostType, TypeBuilder};
pub use method::HostMethod;
pub use parameter::This;
pub use tracer::{Trace, Tracer};
