//! Source text to syntax tree. Knows nothing of bytecode or of a VM.

pub(crate) mod ast;
pub(crate) mod complaint;
mod diagnostic;
mod flags;
mod lexer;
mod list;
mod literal;
mod nesting;
mod operator;
mod parser;
mod scope;
mod source;
mod stack_guard;
mod symbol;
mod token;
mod type_mask;

pub(crate) use diagnostic::{Complaint, Diagnostic, complaints, nearest_name};
pub(crate) use flags::LanguageFlags;
pub(crate) use nesting::Nesting;
pub(crate) use operator::{BinaryOp, UnaryOp};
pub(crate) use parser::parse;
pub(crate) use source::{Location, Offset, Source};
pub(crate) use stack_guard::StackGuard;
pub(crate) use symbol::Symbol;
pub(crate) use type_mask::TypeMask;

pub(crate) fn is_keyword(word: &str) -> bool {
    token::Token::keyword(word.as_bytes()).is_some()
}

/// A result, or the reason why the source text is rejected.
pub(crate) type Checked<T = ()> = Result<T, Box<Diagnostic>>;
