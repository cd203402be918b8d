//! What a name means while generating code, and the scopes that give and take meanings.
//!
//! The order is: the function's own name, a variable, a constant or an import, an outer name.

use std::sync::Arc;

use super::{Compiler, OuterName, complaint};
use crate::bytecode::{CALLEE, Capture, CaptureSource, Constant, Local, Op, Reg};
use crate::syntax::ast::{ExprId, Name, VariableId};
use crate::syntax::{Checked, Diagnostic, Offset, Symbol};

#[derive(Clone, Default)]
pub(super) struct VariableState {
    pub register: Reg,
    pub initializer: Option<ExprId>,
    /// For a `let` with no initial value, the depth of the scope that must define it.
    pub forward_depth: Option<usize>,
}

impl VariableState {
    pub fn is_undefined(&self) -> bool {
        self.forward_depth.is_some() && self.initializer.is_none()
    }
}

#[derive(Default)]
pub(super) struct SymbolState {
    /// The script's own constant or import. These never shadow one another.
    pub constant: Option<Constant>,
    /// The environment's answer, once it has been asked.
    pub outer: Option<Option<OuterName>>,
    text: Option<Arc<str>>,
}

/// Where a variable is, seen from the current function.
#[derive(Clone, Copy)]
pub(super) enum Storage {
    Register(Reg),
    Cell(Reg),
    Capture(u16),
    CapturedCell(u16),
}

pub(super) enum Meaning {
    Variable(Storage),
    Constant(Constant),
    Host { slot: u32 },
}

/// What to restore when a scope closes.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    top: u16,
    pinned: u16,
    variables: usize,
    constants: usize,
}

impl Compiler<'_> {
    pub(super) fn open_scope(&mut self) -> Scope {
        let code = &mut self.code;
        code.scope_depth += 1;
        Scope {
            top: code.top,
            pinned: std::mem::replace(&mut code.pinned, code.top),
            variables: code.output.visible.len(),
            constants: code.visible_constants.len(),
        }
    }

    pub(super) fn close_scope(&mut self, scope: Scope) -> Checked {
        let (code, tree) = (&mut self.code, self.tree);
        let end = code.here();
        for (id, local) in code.output.visible.drain(scope.variables..) {
            if self.variables[id.index()].is_undefined() {
                let name = tree.symbols.text(tree[id].name);
                return Err(complaint::never_defined(tree[id].at, name));
            }
            code.output.locals[local].live.end = end;
        }
        for symbol in code.visible_constants.drain(scope.constants..) {
            self.symbols[symbol.index()].constant = None;
        }
        (code.top, code.pinned) = (scope.top, scope.pinned);
        code.scope_depth -= 1;
        Ok(())
    }

    /// Gives a variable the register that holds its first value.
    pub(super) fn bind(&mut self, id: VariableId, register: Reg) {
        let variable = &self.tree[id];
        if variable.needs_cell() {
            self.code.emit(Op::NewCell { to: register, from: register }, variable.at);
        }
        self.variables[id.index()].register = register;
        self.code.pinned = self.code.top;
        let (name, start) = (self.shared_text(variable.name), self.code.here());
        self.code.output.visible.push((id, self.code.output.locals.len()));
        self.code.output.locals.push(Local { name, register, live: start..start });
    }

    pub(super) fn shared_text(&mut self, symbol: Symbol) -> Arc<str> {
        let text = &mut self.symbols[symbol.index()].text;
        Arc::clone(text.get_or_insert_with(|| self.tree.symbols.text(symbol).into()))
    }

    pub(super) fn outer_name(&mut self, symbol: Symbol) -> Option<&OuterName> {
        let outer = &mut self.symbols[symbol.index()].outer;
        outer
            .get_or_insert_with(|| self.environment.resolve(&self.tree.symbols.text(symbol)))
            .as_ref()
    }

    /// The constant of this name, even if a parameter hides it.
    pub(super) fn named_constant(&mut self, symbol: Symbol) -> Option<Constant> {
        if let Some(constant) = &self.symbols[symbol.index()].constant {
            return Some(constant.clone());
        }
        match self.outer_name(symbol)? {
            OuterName::Binding(value) | OuterName::GlobalConstant(value) => Some(value.clone()),
            OuterName::Host { .. } => None,
        }
    }

    pub(super) fn is_own_name(&self, name: Name) -> bool {
        name.symbol == self.code.function.name
    }

    pub(super) fn is_local(&self, id: VariableId) -> bool {
        self.tree[id].level == self.enclosing.len()
    }

    pub(super) fn visible_constant(&mut self, name: Name) -> Option<Constant> {
        let is_hidden = name.variable.is_some() || self.is_own_name(name);
        if is_hidden { None } else { self.named_constant(name.symbol) }
    }

    /// The register of the commonest kind of name, as a short cut for [`Self::meaning`].
    #[inline(always)]
    pub(super) fn plain_local(&self, name: Name) -> Option<Reg> {
        let id = name.variable?;
        let state = &self.variables[id.index()];
        let is_plain = !self.tree[id].needs_cell() && state.forward_depth.is_none();
        (is_plain && self.is_local(id) && !self.is_own_name(name)).then_some(state.register)
    }

    /// What reading the name gives.
    pub(super) fn meaning(&mut self, name: Name, at: Offset) -> Checked<Meaning> {
        let local = name.variable.filter(|&id| self.is_local(id));
        if self.is_own_name(name) {
            return match local {
                Some(_) => Err(complaint::name_taken(
                    at,
                    "variable",
                    self.text(name.symbol),
                    "function name",
                    "this function",
                )),
                None => Ok(Meaning::Variable(Storage::Register(CALLEE))),
            };
        }
        if local.is_some_and(|id| self.variables[id.index()].is_undefined()) {
            return Err(complaint::used_early(at, self.text(name.symbol)));
        }
        if let Some(id) = name.variable {
            return self.storage(id, at).map(Meaning::Variable);
        }
        if let Some(constant) = self.named_constant(name.symbol) {
            return Ok(Meaning::Constant(constant));
        }
        match self.outer_name(name.symbol) {
            Some(&OuterName::Host { slot }) => Ok(Meaning::Host { slot }),
            _ => Err(self.unknown_name(name.symbol, at)),
        }
    }

    pub(super) fn storage(&mut self, id: VariableId, at: Offset) -> Checked<Storage> {
        let register = self.variables[id.index()].register;
        Ok(match (self.is_local(id), self.tree[id].needs_cell()) {
            (true, false) => Storage::Register(register),
            (true, true) => Storage::Cell(register),
            (false, false) => Storage::Capture(self.capture(id, at)?),
            (false, true) => Storage::CapturedCell(self.capture(id, at)?),
        })
    }

    pub(super) fn load_variable(&mut self, to: Reg, storage: Storage, at: Offset) {
        match storage {
            Storage::Register(from) => self.code.copy(to, from, at),
            Storage::Cell(cell) => self.code.emit(Op::GetCell { to, cell }, at),
            Storage::Capture(index) => self.code.emit(Op::GetCapture { to, index }, at),
            Storage::CapturedCell(index) => self.code.emit(Op::GetCapturedCell { to, index }, at),
        }
    }

    /// Hands a variable down through every function between its own and the current one.
    fn capture(&mut self, id: VariableId, at: Offset) -> Checked<u16> {
        if let Some(&index) = self.code.capture_indexes.get(&Some(id)) {
            return Ok(index);
        }
        let name = self.shared_text(self.tree[id].name);
        let mut source = CaptureSource::Register(self.variables[id.index()].register);
        for between in self.enclosing.iter_mut().skip(self.tree[id].level + 1) {
            source = CaptureSource::Capture(add_capture(between, Some(id), &name, source, at)?);
            self.uncharged += 2;
        }
        add_capture(&mut self.code, Some(id), &name, source, at)
    }

    pub(super) fn capture_base(&mut self, at: Offset) -> Checked<u16> {
        add_capture(&mut self.code, None, &"base".into(), CaptureSource::BaseClass, at)
    }

    #[cold]
    fn unknown_name(&mut self, symbol: Symbol, at: Offset) -> Box<Diagnostic> {
        let name = self.tree.symbols.text(symbol);
        let error = complaint::unknown_name(at, &name);
        if self.enclosing.iter().any(|code| code.function.name == symbol) {
            return error.explained(format!(
                "a nested function cannot see the name of `{name}`; write `let {name}` first, and \
                 then `{name} = function(...)`"
            ));
        }
        self.suggest_name(error, &name)
    }

    #[cold]
    pub(super) fn suggest_name(
        &mut self,
        error: Box<Diagnostic>,
        written: &str,
    ) -> Box<Diagnostic> {
        let (tree, outer_names) = (self.tree, self.environment.known_names());
        let functions = || std::iter::once(&self.code).chain(self.enclosing.iter().rev());
        let variables =
            functions().flat_map(|code| &code.output.visible).map(|&(id, _)| tree[id].name);
        let constants = functions().flat_map(|code| &code.visible_constants).copied();
        let own_names = variables.chain(constants).map(|symbol| tree.symbols.text(symbol));
        let literals = ["true", "false", "null", "this"].map(Into::into);
        let names = own_names.chain(literals).chain(outer_names.into_iter().map(Into::into));
        error.suggesting(written, names)
    }
}

fn add_capture(
    code: &mut super::Builder<'_>,
    key: Option<VariableId>,
    name: &Arc<str>,
    source: CaptureSource,
    at: Offset,
) -> Checked<u16> {
    let captures = &mut code.output.captures;
    let next = u16::try_from(captures.len()).map_err(|_| complaint::too_many_captures(at))?;
    Ok(*code.capture_indexes.entry(key).or_insert_with(|| {
        captures.push(Capture { name: Arc::clone(name), source });
        next
    }))
}
