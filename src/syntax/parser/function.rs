//! Functions in all their forms.
//!
//! A parameter's default belongs to the enclosing function; a default inside a pattern belongs
//! to the function itself.

use std::mem::replace;

use super::Parser;
use super::declaration::EarlyPattern;
use super::expression::Context;
use crate::syntax::ast::{Attributes, ExprId, ExprKind, Function, Parameter, StmtKind, Vargv};
use crate::syntax::token::Token;
use crate::syntax::{Checked, Diagnostic, Offset, Symbol, TypeMask, complaint};

const METAMETHODS: &str = "_add _sub _mul _div _unm _modulo _set _get _typeof _nexti _cmp _call \
                           _cloned _newslot _delslot _tostring _lock";

impl Parser<'_, '_> {
    pub(super) fn function_expression(&mut self) -> Checked<ExprKind> {
        let at = self.at();
        let is_async = self.accept(Token::Async)?;
        let is_lambda = self.token == Token::At;
        if !is_lambda && self.token != Token::Function {
            return Err(complaint::bare_async(self.at(), "function or @"));
        }
        let attributes = self.attributes(is_async)?;
        let is_anonymous = !matches!(self.token, Token::Name(_));
        let name = if is_anonymous { self.made_up_name() } else { self.identifier()?.0 };
        let mut function = Function::new(name, at, attributes);
        function.is_anonymous = is_anonymous;
        self.function_rest(&mut function, is_lambda)?;
        Ok(self.add_function(function))
    }

    fn made_up_name(&mut self) -> Symbol {
        // A script can choose the path, and must not multiply its length by the number of lines.
        const LONGEST_FILE_NAME: usize = 255;
        let path = self.source.name();
        let end = &path[path.ceil_char_boundary(path.len().saturating_sub(LONGEST_FILE_NAME))..];
        let file = end.rsplit(['/', '\\']).next().unwrap_or_default();
        let name = ["(", file, ":", itoa::Buffer::new().format(self.lexer.line), ")"].concat();
        self.intern(name.as_bytes())
    }

    /// Reads `[async] function name(..) {..}` or a constructor, and gives the name with its place.
    pub(super) fn named_function(&mut self) -> Checked<(Symbol, Offset, ExprId)> {
        let at = self.at();
        let is_async = self.accept(Token::Async)?;
        if is_async && self.token != Token::Function {
            return Err(self.missing_async_function());
        }
        let is_constructor = self.token == Token::Constructor;
        let attributes = self.attributes(is_async)?;
        let (name, name_at) =
            if is_constructor { (self.intern(b"constructor"), at) } else { self.identifier()? };
        let mut function = Function::new(name, at, attributes);
        self.function_rest(&mut function, false)?;
        let function = self.add_function(function);
        Ok((name, name_at, self.add_expression(function, at)))
    }

    fn missing_async_function(&self) -> Box<Diagnostic> {
        match self.token {
            Token::Constructor => complaint::async_constructor(self.at()),
            _ => complaint::bare_async(self.at(), "function"),
        }
    }

    /// Reads a function in a table or a class, and gives its key and its value.
    pub(super) fn method(&mut self) -> Checked<(ExprId, ExprId)> {
        let is_async = self.token == Token::Async;
        let (name, at, function) = self.named_function()?;
        if is_async && METAMETHODS.split(' ').any(|known| known == self.lexer.symbols.text(name)) {
            return Err(complaint::async_metamethod(at));
        }
        Ok((self.add_expression(ExprKind::String(name), at), function))
    }

    /// Skips the word that introduces a function, and reads the attributes after it.
    fn attributes(&mut self, is_async: bool) -> Checked<Attributes> {
        self.advance()?;
        let mut attributes = Attributes { is_async, ..Attributes::default() };
        if !self.accept(Token::OpenBracket)? {
            return Ok(attributes);
        }
        while !self.accept(Token::CloseBracket)? {
            let Token::Name(name) = self.token else {
                return Err(self.expected("attribute name", "an attribute"));
            };
            let flag = match self.lexer.lexeme() {
                b"pure" => &mut attributes.is_pure,
                b"nodiscard" => &mut attributes.is_nodiscard,
                _ => return Err(complaint::unknown_attribute(self.at(), self.text(name))),
            };
            if replace(flag, true) {
                return Err(complaint::duplicate_attribute(self.at(), self.text(name)));
            }
            self.advance()?;
            self.accept(Token::Comma)?;
        }
        Ok(attributes)
    }

    fn function_rest(&mut self, function: &mut Function, is_lambda: bool) -> Checked {
        self.nesting.enter(function.at)?;
        let patterns = self.parameters(function)?;
        function.result = self.annotation(false)?;
        let scope = self.scopes.open();
        self.scopes.level += 1;
        self.reveal_parameters(function, patterns);
        let outer = (self.flags, self.doc.take(), replace(&mut self.has_yield, false));
        self.function_body(function, is_lambda)?;
        (function.doc, function.is_generator) = (self.doc, self.has_yield);
        (self.flags, self.doc, self.has_yield) = outer;
        self.scopes.level -= 1;
        self.scopes.close(scope, &self.tree);
        self.nesting.leave();
        Ok(())
    }

    fn function_body(&mut self, function: &mut Function, is_lambda: bool) -> Checked {
        function.body_at = self.at();
        if is_lambda {
            function.end = self.at();
            let result = self.expression(Context::Statement)?;
            let only = self.add_statement(StmtKind::Return(Some(result)), function.end);
            function.body = self.tree.statement_lists.single(only);
        } else {
            let opening = self.expect(Token::OpenBrace)?;
            function.body = self.statements(opening)?;
            function.end = self.expect(Token::CloseBrace)?;
        }
        Ok(())
    }

    fn reveal_parameters(&mut self, function: &mut Function, patterns: Vec<(usize, EarlyPattern)>) {
        let named = function.parameters.iter().map(|parameter| parameter.variable);
        for variable in named.chain(function.vargv.map(|vargv| vargv.variable)) {
            self.scopes.reveal(variable, &mut self.tree);
        }
        for (position, pattern) in patterns {
            function.parameters[position].pattern = Some(self.reveal_pattern(pattern));
        }
    }

    /// Gives the patterns among the parameters, with their positions.
    fn parameters(&mut self, function: &mut Function) -> Checked<Vec<(usize, EarlyPattern)>> {
        self.expect(Token::OpenParen)?;
        let mut patterns = Vec::new();
        while self.token != Token::CloseParen {
            let position = function.parameters.len();
            let needs_default = function.parameters.last().is_some_and(|p| p.default.is_some());
            let parameter = match self.token {
                Token::Ellipsis if needs_default => {
                    return Err(complaint::defaults_and_rest(self.at()));
                }
                Token::Ellipsis => {
                    let at = self.advance()?;
                    let element_mask = self.annotation(false)?;
                    function.vargv = Some(self.new_vargv(at, element_mask));
                    break;
                }
                Token::OpenBrace | Token::OpenBracket if !needs_default => {
                    let parameter = self.pattern_parameter(position);
                    self.scopes.level += 1;
                    patterns.push((position, self.early_pattern()?));
                    self.scopes.level -= 1;
                    parameter
                }
                _ => self.named_parameter(needs_default)?,
            };
            function.parameters.push(parameter);
            if !self.accept(Token::Comma)? && self.token != Token::CloseParen {
                return Err(self.expected(") or ,", "`,` or `)`"));
            }
        }
        self.expect(Token::CloseParen)?;
        Ok(patterns)
    }

    pub(super) fn new_vargv(&mut self, at: Offset, element_mask: TypeMask) -> Vargv {
        let name = self.intern(b"vargv");
        Vargv { variable: self.new_variable(name, at, TypeMask::ARRAY, true), element_mask }
    }

    fn pattern_parameter(&mut self, position: usize) -> Parameter {
        let mask = match self.token {
            Token::OpenBracket => TypeMask::ARRAY,
            _ => TypeMask::TABLE | TypeMask::INSTANCE | TypeMask::CLASS,
        };
        let name = self.intern(format!("@arg{}", position + 1).as_bytes());
        let variable = self.new_variable(name, self.at(), mask, false);
        Parameter { variable, default: None, pattern: None }
    }

    fn named_parameter(&mut self, needs_default: bool) -> Checked<Parameter> {
        let (name, at) = self.identifier()?;
        let mask = self.annotation(false)?;
        let default = if self.accept(Token::Assign)? { Some(self.value()?) } else { None };
        if needs_default && default.is_none() {
            return Err(complaint::missing_default(at));
        }
        Ok(Parameter { variable: self.new_variable(name, at, mask, true), default, pattern: None })
    }
}
