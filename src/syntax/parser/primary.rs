//! Operands: names, literals of every kind, and prefix operators.

use super::Parser;
use super::expression::Context;
use crate::syntax::ast::{AccessKind, ExprId, ExprKind, Member, MembersId};
use crate::syntax::token::Token;
use crate::syntax::{BinaryOp, Checked, LanguageFlags, Offset, Symbol, UnaryOp, complaint};

pub(super) const MINUS: Token = Token::Operator(BinaryOp::Sub);

impl Parser<'_, '_> {
    pub(super) fn primary(&mut self) -> Checked<ExprId> {
        let at = self.at();
        let kind = match self.token {
            Token::OpenParen => return self.parenthesized(),
            Token::DoubleColon => return self.root_field(),
            Token::Name(_) | Token::Constructor => return self.reference(),
            Token::TemplateStart => self.template(),
            Token::OpenBracket => self.array(),
            Token::OpenBrace => self.members(false).map(ExprKind::Table),
            Token::OpenBlockExpression => self.block_expression(),
            Token::Function | Token::At | Token::Async => self.function_expression(),
            Token::Class => self.advance().and_then(|_| self.class()),
            MINUS
            | Token::Bang
            | Token::Tilde
            | Token::TypeOf
            | Token::Clone
            | Token::Resume
            | Token::Await
            | Token::Static
            | Token::Const
            | Token::Delete
            | Token::Increment
            | Token::Decrement => self.prefixed(),
            _ => self.single_token(),
        }?;
        Ok(self.add_expression(kind, at))
    }

    #[inline(always)]
    fn single_token(&mut self) -> Checked<ExprKind> {
        let kind = match self.token {
            Token::Null => ExprKind::Null,
            Token::True => ExprKind::Bool(true),
            Token::False => ExprKind::Bool(false),
            Token::Int(value) => ExprKind::Int(value),
            Token::Float(value) => ExprKind::Float(value),
            Token::String(text) => ExprKind::String(text),
            Token::This => ExprKind::This,
            Token::Base => ExprKind::Base,
            Token::Line => ExprKind::Int(self.lexer.line.into()),
            Token::File => {
                let (name, symbols) = (self.source.name().as_bytes(), &mut self.lexer.symbols);
                ExprKind::String(*self.file_symbol.get_or_insert_with(|| symbols.intern(name)))
            }
            _ => return Err(self.expected("expression", "a value")),
        };
        self.advance()?;
        Ok(kind)
    }

    fn reference(&mut self) -> Checked<ExprId> {
        let (symbol, at) = self.identifier()?;
        Ok(self.add_reference(symbol, at))
    }

    #[inline]
    pub(super) fn add_reference(&mut self, symbol: Symbol, at: Offset) -> ExprId {
        let name = self.scopes.refer(symbol, &mut self.tree);
        self.add_expression(ExprKind::Name(name), at)
    }

    fn parenthesized(&mut self) -> Checked<ExprId> {
        self.advance()?;
        let inner = self.expression(self.context)?;
        self.expect(Token::CloseParen)?;
        self.tree[inner].is_parenthesized = true;
        Ok(inner)
    }

    fn root_field(&mut self) -> Checked<ExprId> {
        if self.flags.contains(LanguageFlags::FORBID_ROOT_TABLE) {
            return Err(complaint::forbidden_root(self.at()));
        }
        let root = self.add_expression(ExprKind::Root, self.at());
        self.field(root, AccessKind::Field, false)
    }

    fn prefixed(&mut self) -> Checked<ExprKind> {
        let mark = self.token;
        if mark == Token::Delete && self.flags.contains(LanguageFlags::FORBID_DELETE) {
            return Err(complaint::forbidden_delete(self.at()));
        }
        let at = self.advance()?;
        if let Some(number) = self.signed_number(mark)? {
            return Ok(number);
        }
        self.nesting.enter(at)?;
        let operand = self.chain()?;
        self.nesting.leave();
        Ok(match mark {
            MINUS => ExprKind::Unary(UnaryOp::Negate, operand),
            Token::Bang => ExprKind::Unary(UnaryOp::Not, operand),
            Token::Tilde => ExprKind::Unary(UnaryOp::BitNot, operand),
            Token::TypeOf => ExprKind::Unary(UnaryOp::TypeOf, operand),
            Token::Clone => ExprKind::Unary(UnaryOp::Clone, operand),
            Token::Resume => ExprKind::Resume(operand),
            Token::Await => ExprKind::Await(operand),
            Token::Static => ExprKind::Static(self.defer(operand)),
            Token::Const => ExprKind::Const(operand),
            Token::Delete => ExprKind::Delete(operand),
            _ => self.step(mark, operand, false),
        })
    }

    /// A `-` or a `~` just before a number is part of the literal.
    pub(super) fn signed_number(&mut self, sign: Token) -> Checked<Option<ExprKind>> {
        let number = match (sign, self.token) {
            (MINUS, Token::Int(value)) => ExprKind::Int(value.wrapping_neg()),
            (MINUS, Token::Float(value)) => ExprKind::Float(-value),
            (Token::Tilde, Token::Int(value)) => ExprKind::Int(!value),
            _ => return Ok(None),
        };
        self.advance()?;
        Ok(Some(number))
    }

    fn template(&mut self) -> Checked<ExprKind> {
        let (mut text, mut is_last) = self.lexer.template_piece()?;
        let (parts, mut is_first) = (self.tree.expression_lists.open(), true);
        loop {
            // A `}` that resumes the text must not pass for the end of a block.
            self.token = Token::String(text);
            let at = self.advance()?;
            if std::mem::take(&mut is_first) && is_last {
                return Ok(ExprKind::String(text));
            }
            if !self.lexer.symbols.bytes(text).is_empty() {
                let piece = self.add_expression(ExprKind::String(text), at);
                self.tree.expression_lists.push(piece);
            }
            if is_last {
                return Ok(ExprKind::Interpolation(self.tree.expression_lists.close(parts)));
            }
            let value = self.expression(Context::Argument)?;
            self.tree.expression_lists.push(value);
            if self.token != Token::CloseBrace {
                return Err(self.missing(Token::CloseBrace));
            }
            (text, is_last) = self.lexer.template_piece()?;
        }
    }

    fn array(&mut self) -> Checked<ExprKind> {
        let opening = self.advance()?;
        self.list(opening, Token::CloseBracket, Context::ArrayElement).map(ExprKind::Array)
    }

    fn block_expression(&mut self) -> Checked<ExprKind> {
        if !self.flags.contains(LanguageFlags::COMPILER_INTERNALS) {
            return Err(complaint::forbidden_block_expression(self.at()));
        }
        self.block_with_own_flags().map(ExprKind::Block)
    }

    /// Reads what follows `class` and the name, if there is one.
    pub(super) fn class(&mut self) -> Checked<ExprKind> {
        let mut base = None;
        if self.accept(Token::OpenParen)? {
            base = Some(self.deferred(Context::Value)?);
            self.expect(Token::CloseParen)?;
        }
        if self.is_word("extends") {
            let error = self.missing(Token::OpenBrace);
            return Err(error.advising("a base class goes in parentheses: `class Name(Base)`"));
        }
        Ok(ExprKind::Class { base, members: self.members(true)? })
    }

    fn members(&mut self, is_class: bool) -> Checked<MembersId> {
        let opening = self.expect(Token::OpenBrace)?;
        let outer_doc = self.doc.take();
        let list = self.tree.member_lists.open();
        while !self.accept(Token::CloseBrace)? {
            self.check_closed(opening, "IDENTIFIER")?;
            let is_static = is_class && self.accept(Token::Static)?;
            if let Token::Docstring(text) = self.token {
                self.docstring(text)?;
            } else {
                let (key, value) = self.member(is_class)?;
                self.tree.member_lists.push(Member { key, value, is_static });
            }
            self.accept(if is_class { Token::Semicolon } else { Token::Comma })?;
        }
        let doc = std::mem::replace(&mut self.doc, outer_doc);
        Ok(self.add_members(list, doc))
    }

    fn member(&mut self, is_class: bool) -> Checked<(ExprId, ExprId)> {
        let (key, separator) = match self.token {
            Token::Async | Token::Function | Token::Constructor => return self.method(),
            Token::OpenBracket => {
                self.advance()?;
                let key = self.value()?;
                self.expect(Token::CloseBracket)?;
                (key, Token::Assign)
            }
            Token::String(_) if !is_class => (self.primary()?, Token::Colon),
            _ => {
                let (name, at) = self.identifier()?;
                let key = self.add_expression(ExprKind::String(name), at);
                if !is_class && self.ends_shorthand() {
                    return Ok((key, self.add_reference(name, at)));
                }
                (key, Token::Assign)
            }
        };
        self.expect(separator)?;
        Ok((key, self.value()?))
    }

    fn ends_shorthand(&self) -> bool {
        use Token::{CloseBrace, Comma, Function, Name, OpenBracket};
        matches!(self.token, Name(_) | Comma | CloseBrace | OpenBracket | Function)
    }
}
