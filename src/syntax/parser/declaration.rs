//! Variables, destructuring patterns, constants and enums.
//!
//! A variable becomes visible after its initial value, so that value never refers to it.

use std::ops::Range;

use ahash::AHashSet;

use super::Parser;
use super::expression::Context;
use super::primary::MINUS;
use crate::syntax::ast::{
    Binding, Expr, ExprId, ExprKind, Member, Pattern, StmtKind, Variable, VariableId,
};
use crate::syntax::token::Token;
use crate::syntax::{Checked, Offset, Symbol, TypeMask, complaint};

/// A pattern that is written before the variables that its defaults can see.
pub(super) struct EarlyPattern {
    pattern: Pattern,
    expressions: Range<usize>,
    first_variable: VariableId,
}

impl Parser<'_, '_> {
    /// Makes a variable that is not visible yet.
    pub(super) fn new_variable(
        &mut self,
        name: Symbol,
        at: Offset,
        mask: TypeMask,
        is_assignable: bool,
    ) -> VariableId {
        let id = VariableId(self.tree.variables.len() as u32);
        self.tree.variables.push(Variable {
            name,
            at,
            mask,
            level: 0,
            shadows: None,
            is_assignable,
            is_used: false,
            is_captured: false,
            is_reassigned: false,
        });
        id
    }

    /// Makes a visible variable with no annotation.
    pub(super) fn declare(&mut self, name: Symbol, at: Offset, is_assignable: bool) -> VariableId {
        let variable = self.new_variable(name, at, TypeMask::ANY, is_assignable);
        self.scopes.reveal(variable, &mut self.tree);
        variable
    }

    /// Reads what starts with `local` or `let`.
    pub(super) fn local_declaration(&mut self) -> Checked<StmtKind> {
        let is_assignable = self.token == Token::Local;
        self.advance()?;
        match self.token {
            Token::Function | Token::Class => self.definition(is_assignable),
            Token::OpenBrace | Token::OpenBracket => self.destructuring(is_assignable),
            _ => {
                let bindings = self.tree.binding_lists.open();
                loop {
                    let binding = self.binding(is_assignable, true)?;
                    self.tree.binding_lists.push(binding);
                    if !self.accept(Token::Comma)? {
                        return Ok(StmtKind::Declare(self.tree.binding_lists.close(bindings)));
                    }
                }
            }
        }
    }

    /// Reads a named function or class.
    pub(super) fn definition(&mut self, is_assignable: bool) -> Checked<StmtKind> {
        let (name, at, value) = if self.token == Token::Class {
            let start = self.advance()?;
            let (name, at) = self.identifier()?;
            let class = self.class()?;
            (name, at, self.add_expression(class, start))
        } else {
            self.named_function()?
        };
        let variable = self.declare(name, at, is_assignable);
        Ok(StmtKind::Declare(
            self.tree.binding_lists.single(Binding { variable, value: Some(value) }),
        ))
    }

    fn binding(&mut self, is_assignable: bool, type_ends_with_line: bool) -> Checked<Binding> {
        let (name, at) = self.identifier()?;
        let mask = self.annotation(type_ends_with_line)?;
        let mut value = None;
        if self.accept(Token::Assign)? {
            let id = self.expression(Context::Statement)?;
            if let Expr { kind: ExprKind::Function(function), is_parenthesized: false, .. } =
                self.tree[id]
                && self.tree[function].is_anonymous
                && !is_assignable
            {
                self.tree[function].name = name;
            }
            value = Some(id);
        }
        let variable = self.new_variable(name, at, mask, is_assignable);
        self.scopes.reveal(variable, &mut self.tree);
        Ok(Binding { variable, value })
    }

    fn destructuring(&mut self, is_assignable: bool) -> Checked<StmtKind> {
        let mut pattern = Box::new(self.pattern(is_assignable, false)?);
        self.expect(Token::Assign)?;
        let source = self.value()?;
        self.note_early_uses(&mut pattern);
        Ok(StmtKind::Destructure { pattern, source })
    }

    fn pattern(&mut self, is_assignable: bool, may_be_empty: bool) -> Checked<Pattern> {
        let is_array = self.token == Token::OpenBracket;
        let closing = if is_array { Token::CloseBracket } else { Token::CloseBrace };
        self.advance()?;
        let mut fields = Vec::new();
        while self.token != closing || (fields.is_empty() && !may_be_empty) {
            fields.push(self.binding(is_assignable, false)?);
            if !self.accept(Token::Comma)? && !matches!(self.token, Token::Name(_)) {
                break;
            }
        }
        self.expect(closing)?;
        Ok(Pattern { is_array, fields, reads_own_fields: false })
    }

    /// A field gets its value after the closures in its pattern are made, so they must share it.
    fn note_early_uses(&mut self, pattern: &mut Pattern) {
        for field in &pattern.fields {
            let variable = &mut self.tree[field.variable];
            variable.is_reassigned |= variable.is_captured;
            pattern.reads_own_fields |= variable.is_used;
        }
    }

    /// Reads the pattern of a parameter or a `foreach`, and leaves its fields hidden.
    pub(super) fn early_pattern(&mut self) -> Checked<EarlyPattern> {
        let first_expression = self.tree.expressions.len();
        let first_variable = VariableId(self.tree.variables.len() as u32);
        let mut pattern = self.scoped(|parser| parser.pattern(false, true))?;
        self.note_early_uses(&mut pattern);
        let expressions = first_expression..self.tree.expressions.len();
        Ok(EarlyPattern { pattern, expressions, first_variable })
    }

    /// Lets the defaults see what has been declared since they were read, then shows the fields.
    pub(super) fn reveal_pattern(&mut self, early: EarlyPattern) -> Pattern {
        self.uncharged += early.expressions.len();
        for expression in &mut self.tree.expressions[early.expressions] {
            if let ExprKind::Name(name) = &mut expression.kind
                && name.variable.is_none_or(|id| id < early.first_variable)
                && let Some(meant) = self.scopes.find(name.symbol).variable
                && name.variable.replace(meant) != Some(meant)
            {
                // How the default uses it is no longer known, and a cell suits every use.
                let variable = &mut self.tree.variables[meant.index()];
                (variable.is_captured, variable.is_reassigned) = (true, true);
            }
        }
        for field in &early.pattern.fields {
            self.scopes.reveal(field.variable, &mut self.tree);
        }
        early.pattern
    }

    pub(super) fn global_declaration(&mut self) -> Checked<StmtKind> {
        self.advance()?;
        match self.token {
            Token::Const => self.const_declaration(true),
            Token::Enum => self.enum_declaration(true),
            _ => Err(complaint::bare_global(self.at())),
        }
    }

    pub(super) fn const_declaration(&mut self, is_global: bool) -> Checked<StmtKind> {
        self.advance()?;
        let (symbol, value) = if self.token == Token::Function {
            let (symbol, _, function) = self.named_function()?;
            (symbol, function)
        } else {
            let (symbol, _) = self.identifier()?;
            self.expect(Token::Assign)?;
            let value = self.value()?;
            self.terminator()?;
            (symbol, value)
        };
        Ok(StmtKind::Const { name: self.scopes.find(symbol), value, is_global })
    }

    pub(super) fn enum_declaration(&mut self, is_global: bool) -> Checked<StmtKind> {
        self.advance()?;
        let (symbol, _) = self.identifier()?;
        self.expect(Token::OpenBrace)?;
        let (list, mut seen, mut next_number) = (self.tree.member_lists.open(), AHashSet::new(), 0);
        while !self.accept(Token::CloseBrace)? {
            let (name, at) = self.identifier()?;
            if !seen.insert(name) {
                return Err(complaint::duplicate_key(at, self.text(name)));
            }
            let value = if self.accept(Token::Assign)? {
                self.scalar()?
            } else {
                next_number += 1;
                self.add_expression(ExprKind::Int(next_number - 1), at)
            };
            let key = self.add_expression(ExprKind::String(name), at);
            self.tree.member_lists.push(Member { key, value, is_static: false });
            self.accept(Token::Comma)?;
        }
        let members = self.add_members(list, None);
        Ok(StmtKind::Enum { name: self.scopes.find(symbol), members, is_global })
    }

    fn scalar(&mut self) -> Checked<ExprId> {
        use Token::{False, Float, Int, Null, String, True};
        match self.token {
            Null | True | False | Int(_) | Float(_) | String(_) => self.primary(),
            MINUS => {
                let at = self.advance()?;
                let number = (self.signed_number(MINUS)?)
                    .ok_or_else(|| complaint::bad_enum_value(self.at(), "integer, float"))?;
                Ok(self.add_expression(number, at))
            }
            _ => Err(complaint::bad_enum_value(self.at(), "integer, float, or string")),
        }
    }
}
