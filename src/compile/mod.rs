//! Syntax tree to bytecode.
//!
//! The cost stays linear in the source: whatever is asked twice about a node is remembered, and
//! every recursion passes through `Compiler::enter`.

mod assignment;
mod builder;
mod call;
mod complaint;
mod condition;
mod constant;
mod declaration;
mod environment;
mod expression;
mod function;
mod imports;
mod infer;
mod literal;
mod loops;
mod names;
mod statement;

use std::borrow::Cow;
use std::sync::Arc;

use ahash::AHashMap;

pub(crate) use environment::{ConstantInfo, Environment, Evaluated, OuterName};

use crate::bytecode::{Constant, Proto};
use crate::syntax::ast::{ExprId, Tree};
use crate::syntax::{
    self, Checked, Diagnostic, LanguageFlags, Nesting, Offset, Source, StackGuard, Symbol, TypeMask,
};
use builder::{Builder, Output};
use names::{SymbolState, VariableState};

const STEPS_PER_CHARGE: usize = 2048;
/// Covers a capture, which the parser's charge for each token does not.
const BYTES_PER_STEP: usize = 16;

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
    source: &Arc<Source>,
    options: Options,
    environment: &mut dyn Environment,
) -> Result<Proto, Box<Diagnostic>> {
    let nesting = Nesting::new(options.max_depth, options.stack);
    let mut spend = |fuel, bytes| environment.spend(fuel, bytes);
    let (tree, main) = syntax::parse(source, options.flags, nesting, &mut spend)?;
    for directive in &tree.default_directives {
        environment.change_default_flags(directive.set, directive.clear);
    }
    let mut compiler = Compiler {
        tree: &tree,
        source,
        environment,
        nesting,
        uncharged: 0,
        code: Builder::new(&main, options.flags, Output::default()),
        enclosing: Vec::new(),
        spare_buffers: Vec::new(),
        variables: vec![VariableState::default(); tree.variables.len()],
        symbols: std::iter::repeat_with(SymbolState::default).take(tree.symbols.count()).collect(),
        foldable: vec![None; tree.expressions.len()],
        folded: AHashMap::new(),
        inferred: AHashMap::new(),
    };
    compiler.imports()?;
    compiler.function_body(&main, options.return_last_expression)?;
    Ok(compiler.leave_function())
}

struct Compiler<'a> {
    tree: &'a Tree,
    source: &'a Arc<Source>,
    environment: &'a mut dyn Environment,
    nesting: Nesting,
    uncharged: usize,
    /// The function being compiled.
    code: Builder<'a>,
    /// The functions around it, outermost first.
    enclosing: Vec<Builder<'a>>,
    /// The emptied buffers of finished functions, for the next ones to fill.
    spare_buffers: Vec<Output>,
    variables: Vec<VariableState>,
    symbols: Vec<SymbolState>,
    /// For each expression, whether it is made of constants alone.
    foldable: Vec<Option<bool>>,
    folded: AHashMap<ExprId, Constant>,
    inferred: AHashMap<ExprId, TypeMask>,
}

impl Compiler<'_> {
    #[inline(always)]
    fn enter(&mut self, at: Offset) -> Checked {
        self.uncharged += 1;
        if self.uncharged >= STEPS_PER_CHARGE {
            self.charge(at)?;
        }
        self.nesting.enter(at)
    }

    #[cold]
    fn charge(&mut self, at: Offset) -> Checked {
        let steps = std::mem::take(&mut self.uncharged);
        self.spend(steps, steps * BYTES_PER_STEP, at)
    }

    fn spend(&mut self, fuel: usize, bytes: usize, at: Offset) -> Checked {
        self.environment.spend(fuel as u64, bytes).map_err(|message| Diagnostic::new(at, message))
    }

    /// Where an error about an expression points.
    fn start(&self, id: ExprId) -> Offset {
        self.tree.start_of(id)
    }

    fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        self.tree.symbols.text(symbol)
    }
}
