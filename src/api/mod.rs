//! The public face of the VM: handles, conversions, host functions and errors.
//!
//! A [`Raw`](crate::heap::Raw) here is safe only until something allocates for the host or runs a
//! script. Before that it must be in a handle, on the stack or in a reachable container.

mod array;
mod class;
pub(crate) mod convert;
mod coroutine;
mod cursor;
pub(crate) mod display;
mod error;
mod friend;
mod function;
mod globals;
mod handle;
mod host;
mod limits;
mod registry;
#[cfg(feature = "serde")]
mod serde;
mod string;
mod table;
mod userdata;
mod value;
mod value_ref;
mod weak;

#[cfg(feature = "serde")]
pub use self::serde::*;
pub use array::Array;
pub use class::{Class, Instance};
pub(crate) use convert::Unrooted;
pub use convert::{AsKey, FromValue, FromValueRef, IntoArgs, IntoValue, Rest};
pub use coroutine::{Generator, Thread};
pub use cursor::Cursor;
pub use error::{Error, ErrorKind, Result, StackFrame};
pub use friend::Friend;
pub use function::Function;
pub(crate) use handle::Handle;
pub use host::*;
pub use limits::InterruptHandle;
pub use registry::Registry;
pub use string::Str;
pub use table::Table;
pub use userdata::UserData;
pub use value::{Type, Value};
pub use value_ref::ValueRef;
pub use weak::WeakRef;

/// The name of a Rust type, without the paths of modules.
fn short_type_name<T>() -> String {
    let pieces = std::any::type_name::<T>().split_inclusive(['<', ',', '(', '[', '&', ' ']);
    pieces.filter_map(|piece| piece.rsplit("::").next()).collect()
}
