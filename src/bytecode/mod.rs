//! Instructions and function prototypes. Nothing here belongs to a VM until it is linked.

mod array_calls;
#[cfg(test)]
pub(crate) mod disassembly;
mod op;
mod proto;

pub(crate) use array_calls::mark_array_calls;
pub(crate) use op::{CALLEE, FIRST_PARAMETER, Field, Lookup, MAX_RECORD_FIELDS, Op, Reg, THIS};
pub(crate) use proto::{
    Capture, CaptureSource, Constant, Handler, Local, Parameter, Proto, Signature,
};
