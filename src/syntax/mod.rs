//! Source text to syntax tree. Knows nothing of bytecode or of a VM.

mod diagnostic;
mod flags;
mod operator;
mod source;
mod stack_guard;
mod type_mask;

pub(crate) use diagnostic::{Diagnostic, nearest_name};
pub(crate) use flags::LanguageFlags;
pub(crate) use operator::{BinaryOp, UnaryOp};
pub(crate) use source::{Location, Offset, Source};
pub(crate) use stack_guard::StackGuard;
pub(crate) use type_mask::TypeMask;
