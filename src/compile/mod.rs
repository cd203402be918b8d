//! Syntax tree to bytecode.

mod environment;

use std::sync::Arc;

pub(crate) use environment::{ConstantInfo, Environment, Evaluated, OuterName};

use crate::bytecode::Proto;
use crate::syntax::{Diagnostic, LanguageFlags, Source, StackGuard};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub flags: LanguageFlags,
    /// Whether a final expression statement gives the script's result.
    pub return_last_expression: bool,
    /// How deep the syntax tree may be.
    pub max_depth: usize,
    pub stack: StackGuard,
}

/// Compiles a script into a variadic function named `__main__`.
pub(crate) fn compile(
    _source: &Arc<Source>,
    _options: Options,
    _environment: &mut dyn Environment,
) -> Result<Proto, Box<Diagnostic>> {
    Err(Diagnostic::new(0, "the compiler is not written yet"))
}
