//! Variables, destructuring, constants and enums, and the names that they may not take.

use super::{Compiler, OuterName, complaint};
use crate::bytecode::{Constant, Field, Lookup, Op, Reg};
use crate::syntax::ast::{Binding, ExprId, ExprKind, Name, Pattern};
use crate::syntax::{Checked, Diagnostic, Offset, TypeMask};

impl Compiler<'_> {
    pub(super) fn declare(&mut self, binding: Binding) -> Checked {
        let variable = &self.tree[binding.variable];
        let register = self.initialize(binding, true)?;
        let state = &mut self.variables[binding.variable.index()];
        state.initializer = binding.value;
        if binding.value.is_none() && !variable.is_assignable {
            state.forward_depth = Some(self.code.scope_depth);
        } else if binding.value.is_none() && !variable.mask.contains(TypeMask::NULL) {
            return Err(complaint::missing_value(variable.at, "Assigned null", variable.mask));
        }
        self.bind(binding.variable, register);
        Ok(())
    }

    /// Gives a new variable a register, with its value if it has one.
    fn initialize(&mut self, binding: Binding, needs_value: bool) -> Checked<Reg> {
        let variable = &self.tree[binding.variable];
        let subject = match binding.value.map(|value| &self.tree[value].kind) {
            Some(ExprKind::Function(_)) => "Function",
            Some(ExprKind::Class { .. }) => "Class",
            Some(ExprKind::Table(_)) => "Named binding",
            _ if variable.is_assignable => "Local variable",
            _ => "Named binding",
        };
        let shadows = variable.shadows.filter(|&id| self.is_local(id));
        self.check_unused(
            subject,
            Name { symbol: variable.name, variable: shadows },
            false,
            variable.at,
        )?;
        match binding.value {
            Some(value) => {
                let register = self.push(value)?;
                self.check_value(value, register, variable.mask, variable.at)?;
                Ok(register)
            }
            None if needs_value => self.push_null(variable.at),
            None => self.code.allocate(variable.at),
        }
    }

    fn check_unused(&mut self, subject: &str, name: Name, is_global: bool, at: Offset) -> Checked {
        let is_own_constant = self.symbols[name.symbol.index()].constant.is_some();
        const CONSTANT: &str = "existing constant/enum/import";
        let (holder, role) = match name.variable {
            Some(id) if self.is_local(id) => {
                ("existing local variable", "a variable in this function")
            }
            Some(_) => ("outer local variable", "an outer variable"),
            None if self.is_own_name(name) => ("function name", "this function"),
            None if is_own_constant => (CONSTANT, "a constant or an import"),
            None => match (self.outer_name(name.symbol), is_global) {
                (None, _)
                | (Some(OuterName::GlobalConstant(_)), true)
                | (Some(OuterName::Host { .. }), false) => return Ok(()),
                (Some(OuterName::Host { .. }), true) => {
                    ("a name of the host", "a value of the host's")
                }
                (Some(OuterName::GlobalConstant(_)), false) => (CONSTANT, "a global constant"),
                (Some(OuterName::Binding(_)), _) => (CONSTANT, "a built-in"),
            },
        };
        Err(complaint::name_taken(at, subject, self.text(name.symbol), holder, role))
    }

    pub(super) fn destructure(&mut self, pattern: &Pattern, source: ExprId) -> Checked {
        self.declare_fields(pattern)?;
        self.freeing(|this| {
            let source = this.operand(source)?;
            this.unpack(pattern, source)
        })
    }

    pub(super) fn declare_fields(&mut self, pattern: &Pattern) -> Checked {
        for &field in &pattern.fields {
            let needs_value = pattern.reads_own_fields || self.tree[field.variable].needs_cell();
            let register = self.initialize(field, needs_value)?;
            self.bind(field.variable, register);
        }
        Ok(())
    }

    /// Reads the fields, which already hold their defaults, out of `object`.
    pub(super) fn unpack(&mut self, pattern: &Pattern, object: Reg) -> Checked {
        let top = self.code.top;
        for (position, field) in (0..).zip(&pattern.fields) {
            let variable = &self.tree[field.variable];
            let (home, at) = (self.variables[field.variable.index()].register, variable.at);
            let mut to = home;
            if variable.needs_cell() {
                to = self.code.allocate(at)?;
                self.code.emit(Op::GetCell { to, cell: home }, at);
            }
            let op = match (pattern.is_array, field.value.is_some()) {
                (true, false) => Op::GetIndexInt { to, object, key: position },
                (true, true) => {
                    let key = self.code.allocate(at)?;
                    self.code.emit(Op::LoadInt { to: key, value: position }, at);
                    Op::Lookup { how: Lookup::IndexOrKeep, to, object, key }
                }
                (false, has_default) => {
                    let key = self.code.constant(&self.string(variable.name));
                    let read = if has_default { Op::GetKeyOrKeep } else { Op::GetKey };
                    read(Field::new(to, object, key))
                }
            };
            self.code.emit(op, at);
            self.code.check_type(to, variable.mask, at);
            if variable.needs_cell() {
                self.code.emit(Op::SetCell { cell: home, from: to }, at);
            }
            self.code.top = top;
        }
        Ok(())
    }

    pub(super) fn declare_constant(
        &mut self,
        subject: &str,
        name: Name,
        is_global: bool,
        at: Offset,
        evaluate: impl FnOnce(&mut Self) -> Checked<Constant>,
    ) -> Checked {
        self.check_unused(subject, name, is_global, at)?;
        let value = evaluate(self)?;
        let state = &mut self.symbols[name.symbol.index()];
        if is_global {
            state.outer = None;
            (self.environment.define_global(&self.tree.symbols.text(name.symbol), &value))
                .map_err(|message| Diagnostic::new(at, message))?;
        } else {
            state.constant = Some(value);
            self.code.visible_constants.push(name.symbol);
        }
        Ok(())
    }
}
