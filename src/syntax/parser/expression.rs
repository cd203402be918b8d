//! Operators, by precedence climbing, and the chains of accesses and calls that they join.

use super::Parser;
use crate::syntax::ast::{
    Access, AccessKind, AssignOp, Call, ExprId, ExprKind, List, LogicalOp, Name,
};
use crate::syntax::token::Token;
use crate::syntax::{BinaryOp, Checked, Diagnostic, Offset, UnaryOp, complaint};

/// Where an expression stands, which decides whether it may be a plain `=`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    Statement,
    Value,
    If,
    LoopCondition,
    Switch,
    Argument,
    ArrayElement,
}

#[derive(Clone, Copy)]
enum Infix {
    Logical(LogicalOp),
    Binary(BinaryOp),
    NotIn,
}

/// Operators of this precedence and looser group to the right.
const BIT_OR: u8 = 4;
const RELATIONAL: u8 = 8;

#[inline(always)]
fn infix(token: Token) -> Option<(Infix, u8)> {
    use BinaryOp as B;
    let op = match token {
        Token::Coalesce => return Some((Infix::Logical(LogicalOp::Coalesce), 1)),
        Token::Or => return Some((Infix::Logical(LogicalOp::Or), 2)),
        Token::And => return Some((Infix::Logical(LogicalOp::And), 3)),
        Token::Not => return Some((Infix::NotIn, RELATIONAL)),
        Token::In => B::In,
        Token::InstanceOf => B::InstanceOf,
        Token::Operator(op) => op,
        _ => return None,
    };
    let precedence = match op {
        B::BitOr => BIT_OR,
        B::BitXor => 5,
        B::BitAnd => 6,
        B::Equal | B::NotEqual | B::Compare => 7,
        B::Less | B::LessEqual | B::Greater | B::GreaterEqual | B::In | B::InstanceOf => RELATIONAL,
        B::ShiftLeft | B::ShiftRight | B::ShiftRightUnsigned => 9,
        B::Add | B::Sub => 10,
        B::Mul | B::Div | B::Mod => 11,
    };
    Some((Infix::Binary(op), precedence))
}

impl Parser<'_, '_> {
    pub(super) fn value(&mut self) -> Checked<ExprId> {
        self.expression(Context::Value)
    }

    pub(super) fn deferred(&mut self, context: Context) -> Checked<ExprId> {
        self.expression(context).map(|id| self.defer(id))
    }

    pub(super) fn expression(&mut self, context: Context) -> Checked<ExprId> {
        self.nesting.enter(self.at())?;
        let outer = std::mem::replace(&mut self.context, context);
        let left = self.operators(0)?;
        let whole = match self.token {
            Token::Assign => self.assignment(AssignOp::Set, left),
            Token::NewSlot => self.assignment(AssignOp::NewSlot, left),
            Token::Compound(op) => self.assignment(AssignOp::Compound(op), left),
            Token::Question => self.conditional(left),
            _ => Ok(left),
        };
        self.context = outer;
        self.nesting.leave();
        whole
    }

    fn assignment(&mut self, op: AssignOp, target: ExprId) -> Checked<ExprId> {
        let at = self.advance()?;
        let value = self.value()?;
        if op == AssignOp::Set && self.context != Context::Statement {
            return Err(self.misplaced_assignment(at));
        }
        self.note_write(target);
        Ok(self.add_expression(ExprKind::Assign { op, target, value }, at))
    }

    fn misplaced_assignment(&self, at: Offset) -> Box<Diagnostic> {
        let place = match self.context {
            Context::If => "if",
            Context::LoopCondition => "loop condition",
            Context::Switch => "switch",
            Context::Argument => "function argument",
            Context::ArrayElement => "array element",
            Context::Statement | Context::Value => "expression",
        };
        complaint::misplaced_assignment(at, place)
    }

    fn note_write(&mut self, target: ExprId) {
        if let ExprKind::Name(Name { variable: Some(id), .. }) = self.tree[target].kind {
            self.tree[id].is_reassigned = true;
        }
    }

    pub(super) fn step(&mut self, mark: Token, target: ExprId, is_postfix: bool) -> ExprKind {
        self.note_write(target);
        ExprKind::Step { target, by: if mark == Token::Increment { 1 } else { -1 }, is_postfix }
    }

    fn conditional(&mut self, test: ExprId) -> Checked<ExprId> {
        let at = self.advance()?;
        let then = self.value()?;
        self.expect(Token::Colon)?;
        let otherwise = self.value()?;
        let test = self.defer(test);
        Ok(self.add_expression(ExprKind::Conditional { test, then, otherwise }, at))
    }

    /// Reads operators that bind at least as tightly as `loosest`.
    fn operators(&mut self, loosest: u8) -> Checked<ExprId> {
        let mut left = self.chain()?;
        while let Some((op, precedence)) = infix(self.token)
            && precedence >= loosest
        {
            left = self.operation(left, op, precedence)?;
        }
        Ok(left)
    }

    fn operation(&mut self, left: ExprId, op: Infix, precedence: u8) -> Checked<ExprId> {
        let at = self.advance()?;
        let outer = self.context;
        if let Infix::NotIn = op {
            self.expect(Token::In)?;
        }
        if !matches!(op, Infix::Logical(_)) {
            self.context = Context::Value;
        }
        self.nesting.enter(at)?;
        let right = self.operators(precedence + u8::from(precedence > BIT_OR))?;
        self.nesting.leave();
        self.context = outer;
        let kind = match op {
            Infix::Logical(op) => ExprKind::Logical(op, self.defer(left), self.defer(right)),
            Infix::Binary(op) => ExprKind::Binary(op, left, right),
            Infix::NotIn => self.not_in(left, right, at)?,
        };
        Ok(self.add_expression(kind, at))
    }

    fn not_in(&mut self, key: ExprId, container: ExprId, at: Offset) -> Checked<ExprKind> {
        if let Some((_, RELATIONAL)) = infix(self.token) {
            return Err(self.unended_statement());
        }
        let test = self.add_expression(ExprKind::Binary(BinaryOp::In, key, container), at);
        Ok(ExprKind::Unary(UnaryOp::Not, test))
    }

    /// Reads an operand with its accesses and calls. One `?` makes the rest null-safe.
    pub(super) fn chain(&mut self) -> Checked<ExprId> {
        let mut chain = self.primary()?;
        let mut is_null_safe = false;
        loop {
            is_null_safe |= matches!(
                self.token,
                Token::NullSafeDot
                    | Token::NullSafeTypeMethodDot
                    | Token::NullSafeBracket
                    | Token::NullSafeParen
            );
            chain = match self.token {
                Token::Dot | Token::NullSafeDot => {
                    self.field(chain, AccessKind::Field, is_null_safe)
                }
                Token::TypeMethodDot | Token::NullSafeTypeMethodDot => {
                    self.field(chain, AccessKind::TypeMethod, is_null_safe)
                }
                Token::OpenBracket | Token::NullSafeBracket => self.index(chain, is_null_safe),
                Token::OpenParen | Token::NullSafeParen => self.call(chain, is_null_safe),
                Token::Increment | Token::Decrement if !self.lexer.follows_line_break => {
                    return self.postfix_step(chain);
                }
                _ => return Ok(chain),
            }?;
        }
    }

    fn postfix_step(&mut self, target: ExprId) -> Checked<ExprId> {
        let kind = self.step(self.token, target, true);
        let at = self.advance()?;
        Ok(self.add_expression(kind, at))
    }

    pub(super) fn field(
        &mut self,
        object: ExprId,
        kind: AccessKind,
        is_null_safe: bool,
    ) -> Checked<ExprId> {
        let mark = self.lexer.lexeme();
        self.advance()?;
        if self.lexer.follows_space || self.token == Token::End {
            let mark = if mark == b"::" { b"." } else { mark };
            return Err(complaint::space_after_dot(self.at(), mark.escape_ascii()));
        }
        let (name, at) = self.identifier()?;
        let key = self.add_expression(ExprKind::String(name), at);
        let access = Access { object: self.defer(object), key, kind, is_null_safe };
        Ok(self.add_expression(ExprKind::Access(access), at))
    }

    fn index(&mut self, object: ExprId, is_null_safe: bool) -> Checked<ExprId> {
        if self.lexer.follows_line_break {
            return Err(complaint::index_on_new_line(self.at()));
        }
        let at = self.advance()?;
        let key = self.value()?;
        self.expect(Token::CloseBracket)?;
        let access =
            Access { object: self.defer(object), key, kind: AccessKind::Index, is_null_safe };
        Ok(self.add_expression(ExprKind::Access(access), at))
    }

    fn call(&mut self, callee: ExprId, is_null_safe: bool) -> Checked<ExprId> {
        let at = self.advance()?;
        let arguments = self.list(at, Token::CloseParen, Context::Argument)?;
        let call = Call { callee: self.defer(callee), arguments, is_null_safe };
        Ok(self.add_expression(ExprKind::Call(call), at))
    }

    /// Reads expressions, with or without commas, up to and including `closing`.
    pub(super) fn list(
        &mut self,
        opening: Offset,
        closing: Token,
        context: Context,
    ) -> Checked<List<ExprId>> {
        let items = self.tree.expression_lists.open();
        while !self.accept(closing)? {
            self.check_closed(opening, "expression")?;
            let item = self.expression(context)?;
            self.tree.expression_lists.push(item);
            self.accept(Token::Comma)?;
        }
        Ok(self.tree.expression_lists.close(items))
    }
}
