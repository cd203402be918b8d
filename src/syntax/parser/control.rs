//! The statements that branch, loop or catch.
//!
//! A chain of `else if` is read as a list, so its length costs no depth.

use ahash::AHashSet;

use super::Parser;
use super::expression::Context;
use crate::syntax::ast::{
    Arm, Binding, Case, Catch, Element, ExprId, Foreach, List, Loop, StmtId, StmtKind, Switch,
    VariableId,
};
use crate::syntax::token::Token;
use crate::syntax::{Checked, Offset, Symbol, complaint};

impl Parser<'_, '_> {
    pub(super) fn if_chain(&mut self) -> Checked<StmtKind> {
        let arms = self.tree.arm_lists.open();
        self.arm()?;
        let mut otherwise = None;
        while otherwise.is_none() && self.accept(Token::Else)? {
            match self.token {
                Token::If => self.arm()?,
                _ => otherwise = Some(self.body()?),
            }
        }
        Ok(StmtKind::If { arms: self.tree.arm_lists.close(arms), otherwise })
    }

    fn arm(&mut self) -> Checked {
        self.advance()?;
        self.expect(Token::OpenParen)?;
        let declaration = match self.token {
            Token::Local | Token::Let => Some(self.arm_declaration()?),
            _ => None,
        };
        let test = match declaration {
            Some(Binding { variable, .. }) if !self.accept(Token::Semicolon)? => {
                self.add_reference(self.tree[variable].name, self.tree[variable].at)
            }
            _ => self.expression(Context::If)?,
        };
        self.expect(Token::CloseParen)?;
        let body = self.body()?;
        self.tree.arm_lists.push(Arm { declaration, test, body });
        Ok(())
    }

    fn arm_declaration(&mut self) -> Checked<Binding> {
        let at = self.at();
        match self.local_declaration()? {
            StmtKind::Declare(list) if let [only] = self.tree[list] => match only.value {
                Some(_) => Ok(only),
                None => Err(complaint::if_without_value(self.at())),
            },
            _ => Err(complaint::if_with_many_variables(at)),
        }
    }

    /// Reads `keyword (expression)`.
    fn headed_by(&mut self, keyword: Token, context: Context) -> Checked<ExprId> {
        self.expect(keyword)?;
        self.expect(Token::OpenParen)?;
        let expression = self.deferred(context)?;
        self.expect(Token::CloseParen)?;
        Ok(expression)
    }

    pub(super) fn while_loop(&mut self) -> Checked<StmtKind> {
        let test = self.headed_by(Token::While, Context::LoopCondition)?;
        Ok(plain_loop(test, self.body()?, true))
    }

    pub(super) fn do_loop(&mut self) -> Checked<StmtKind> {
        self.advance()?;
        let body = self.body()?;
        Ok(plain_loop(self.headed_by(Token::While, Context::LoopCondition)?, body, false))
    }

    pub(super) fn for_loop(&mut self) -> Checked<StmtKind> {
        let at = self.advance()?;
        self.expect(Token::OpenParen)?;
        let setup = self.tree.statement_lists.open();
        if self.token == Token::Local {
            let declaration = self.statement()?;
            self.tree.statement_lists.push(declaration);
        } else {
            self.effects(Token::Semicolon, |parser, effect| {
                let statement = parser.add_statement(StmtKind::Expression(effect), at);
                parser.tree.statement_lists.push(statement);
            })?;
        }
        let setup = self.tree.statement_lists.close(setup);
        self.expect(Token::Semicolon)?;
        let test = match self.token {
            Token::Semicolon => None,
            _ => Some(self.deferred(Context::LoopCondition)?),
        };
        self.expect(Token::Semicolon)?;
        let steps = self.tree.expression_lists.open();
        self.effects(Token::CloseParen, |parser, step| parser.tree.expression_lists.push(step))?;
        let steps = self.tree.expression_lists.close(steps);
        self.expect(Token::CloseParen)?;
        let body = self.body()?;
        Ok(StmtKind::Loop(Box::new(Loop { setup, test, steps, body, tests_first: true })))
    }

    fn effects(&mut self, closing: Token, keep: impl Fn(&mut Self, ExprId)) -> Checked {
        let mut has_more = self.token != closing;
        while has_more {
            let effect = self.deferred(Context::Statement)?;
            keep(self, effect);
            has_more = self.accept(Token::Comma)?;
        }
        Ok(())
    }

    pub(super) fn foreach(&mut self) -> Checked<StmtKind> {
        self.advance()?;
        self.expect(Token::OpenParen)?;
        let name_unless_pattern = |parser: &mut Self| match parser.token {
            Token::OpenBrace | Token::OpenBracket => Ok(None),
            _ => parser.identifier().map(Some),
        };
        let (mut key, mut value) = (None, name_unless_pattern(self)?);
        if value.is_some() && self.accept(Token::Comma)? {
            (key, value) = (value, name_unless_pattern(self)?);
        }
        let (container, key, value) = match value {
            Some((name, _)) if key.is_some_and(|(key_name, _)| key_name == name) => {
                return Err(complaint::same_key_and_value(self.at(), self.text(name)));
            }
            Some((name, at)) => {
                let (container, key) = self.container_and_key(key)?;
                (container, key, Element::Variable(self.declare(name, at, false)))
            }
            None => {
                let pattern = self.early_pattern()?;
                let (container, key) = self.container_and_key(key)?;
                (container, key, Element::Pattern(self.reveal_pattern(pattern)))
            }
        };
        Ok(StmtKind::Foreach(Box::new(Foreach { key, value, container, body: self.body()? })))
    }

    /// Reads `in container)`, and only then declares the key, which the container must not see.
    fn container_and_key(
        &mut self,
        key: Option<(Symbol, Offset)>,
    ) -> Checked<(ExprId, Option<VariableId>)> {
        self.expect(Token::In)?;
        let container = self.deferred(Context::Value)?;
        self.expect(Token::CloseParen)?;
        Ok((container, key.map(|(name, at)| self.declare(name, at, false))))
    }

    pub(super) fn switch(&mut self) -> Checked<StmtKind> {
        let subject = self.headed_by(Token::Switch, Context::Switch)?;
        let opening = self.expect(Token::OpenBrace)?;
        let mut cases = Vec::new();
        while self.accept(Token::Case)? {
            cases.push(Case { value: self.value()?, body: self.case_body(opening)? });
        }
        let default =
            if self.accept(Token::Default)? { Some(self.case_body(opening)?) } else { None };
        self.expect(Token::CloseBrace)?;
        Ok(StmtKind::Switch(Box::new(Switch { subject, cases, default })))
    }

    fn case_body(&mut self, opening: Offset) -> Checked<StmtId> {
        let at = self.expect(Token::Colon)?;
        let list = self.statements(opening)?;
        Ok(self.add_statement(StmtKind::Block(list), at))
    }

    pub(super) fn try_catch(&mut self) -> Checked<StmtKind> {
        self.advance()?;
        let body = self.scoped(Self::statement)?;
        let (mut clauses, mut classes) = (Vec::<Catch>::new(), AHashSet::new());
        while clauses.is_empty() || self.token == Token::Catch {
            self.expect(Token::Catch)?;
            if clauses.last().is_some_and(|clause| clause.class.is_none()) {
                return Err(complaint::catch_after_catch_all(self.at()));
            }
            clauses.push(self.catch_clause(&mut classes)?);
        }
        Ok(StmtKind::Try { body, clauses: clauses.into() })
    }

    fn catch_clause(&mut self, classes: &mut AHashSet<Symbol>) -> Checked<Catch> {
        self.expect(Token::OpenParen)?;
        let (mut name, mut at) = self.identifier()?;
        let mut class = None;
        if let Token::Name(_) = self.token {
            if !classes.insert(name) {
                return Err(complaint::duplicate_catch(self.at(), self.text(name)));
            }
            class = Some(self.add_reference(name, at));
            (name, at) = self.identifier()?;
        }
        self.expect(Token::CloseParen)?;
        self.scoped(|parser| {
            let variable = parser.declare(name, at, false);
            Ok(Catch { class, variable, body: parser.statement()? })
        })
    }
}

fn plain_loop(test: ExprId, body: StmtId, tests_first: bool) -> StmtKind {
    let (setup, steps) = (List::EMPTY, List::EMPTY);
    StmtKind::Loop(Box::new(Loop { setup, test: Some(test), steps, body, tests_first }))
}
