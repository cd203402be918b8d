//! Scripts, blocks, and where a statement ends.

use super::Parser;
use super::expression::Context;
use crate::syntax::ast::{Attributes, ExprId, Function, List, StmtId, StmtKind};
use crate::syntax::token::Token;
use crate::syntax::{Checked, Offset, TypeMask};

impl Parser<'_, '_> {
    pub(super) fn script(&mut self) -> Checked<Function> {
        self.lexer.check_encoding()?;
        let mut main = Function::new(self.intern(b"__main__"), 0, Attributes::default());
        let vargv = self.new_vargv(0, TypeMask::ANY);
        self.scopes.reveal(vargv.variable, &mut self.tree);
        main.vargv = Some(vargv);
        self.advance()?;
        let (body, mut allows_imports) = (self.tree.statement_lists.open(), true);
        while self.token != Token::End {
            if allows_imports && (self.is_word("import") || self.is_word("from")) {
                self.import()?;
            } else {
                let is_docstring = matches!(self.token, Token::Docstring(_));
                let statement = self.statement()?;
                allows_imports &= !is_docstring
                    && matches!(
                        self.tree[statement].kind,
                        StmtKind::Empty | StmtKind::Directive(_) | StmtKind::Expression(_)
                    );
                self.tree.statement_lists.push(statement);
            }
            self.end_statement()?;
        }
        main.body = self.tree.statement_lists.close(body);
        (main.end, main.doc, main.is_generator) = (self.at(), self.doc, self.has_yield);
        self.charge()?;
        Ok(main)
    }

    /// Reads a scope's statements, up to a `}` or the next label of a `switch`.
    pub(super) fn statements(&mut self, opening: Offset) -> Checked<List<StmtId>> {
        let scope = self.scopes.open();
        let list = self.tree.statement_lists.open();
        while !matches!(self.token, Token::CloseBrace | Token::Case | Token::Default) {
            self.check_closed(opening, "expression")?;
            let statement = self.statement()?;
            self.tree.statement_lists.push(statement);
            self.end_statement()?;
        }
        self.scopes.close(scope, &self.tree);
        Ok(self.tree.statement_lists.close(list))
    }

    fn block(&mut self) -> Checked<List<StmtId>> {
        let opening = self.advance()?;
        let list = self.statements(opening)?;
        self.expect(Token::CloseBrace)?;
        Ok(list)
    }

    pub(super) fn block_with_own_flags(&mut self) -> Checked<List<StmtId>> {
        let outer = self.flags;
        let list = self.block();
        self.flags = outer;
        list
    }

    /// Reads the body of an `if` or a loop, which is a scope with or without braces.
    pub(super) fn body(&mut self) -> Checked<StmtId> {
        let at = self.at();
        let list = if self.token == Token::OpenBrace {
            self.block()?
        } else {
            let statement = self.scoped(Self::statement)?;
            self.end_statement()?;
            self.tree.statement_lists.single(statement)
        };
        Ok(self.add_statement(StmtKind::Block(list), at))
    }

    pub(super) fn statement(&mut self) -> Checked<StmtId> {
        let at = self.at();
        self.nesting.enter(at)?;
        let kind = match self.token {
            Token::Semicolon => self.advance().map(|_| StmtKind::Empty),
            Token::Docstring(text) => self.docstring(text).map(|()| StmtKind::Empty),
            Token::Directive(word) => self.directive(word),
            Token::OpenBrace => self.block_with_own_flags().map(StmtKind::Block),
            Token::If => self.scoped(Self::if_chain),
            Token::While => self.while_loop(),
            Token::Do => self.do_loop(),
            Token::For => self.scoped(Self::for_loop),
            Token::Foreach => self.scoped(Self::foreach),
            Token::Switch => self.switch(),
            Token::Try => self.try_catch(),
            Token::Local | Token::Let => self.local_declaration(),
            Token::Function | Token::Async | Token::Class => self.definition(false),
            Token::Const => self.const_declaration(false),
            Token::Enum => self.enum_declaration(false),
            Token::Global => self.global_declaration(),
            Token::Break => self.advance().map(|_| StmtKind::Break),
            Token::Continue => self.advance().map(|_| StmtKind::Continue),
            Token::Return => self.optional_value().map(StmtKind::Return),
            Token::Yield => {
                self.has_yield = true;
                self.optional_value().map(StmtKind::Yield)
            }
            Token::Throw => self.advance().and_then(|_| self.value()).map(StmtKind::Throw),
            _ => self.deferred(Context::Statement).map(StmtKind::Expression),
        }?;
        self.nesting.leave();
        Ok(self.add_statement(kind, at))
    }

    /// Hides the variables that `read` declares once it is done.
    pub(super) fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let scope = self.scopes.open();
        let result = read(self);
        self.scopes.close(scope, &self.tree);
        result
    }

    fn optional_value(&mut self) -> Checked<Option<ExprId>> {
        self.advance()?;
        if self.is_at_statement_end() { Ok(None) } else { self.value().map(Some) }
    }

    fn is_at_statement_end(&self) -> bool {
        use Token::{CloseBrace, Directive, End, Semicolon};
        self.lexer.follows_line_break
            || matches!(self.token, End | CloseBrace | Semicolon | Directive(_))
    }

    /// Requires a terminator, unless the statement has just closed itself.
    pub(super) fn end_statement(&mut self) -> Checked {
        let is_closed = matches!(self.previous, Token::CloseBrace | Token::Semicolon);
        if is_closed && !self.lexer.follows_line_break { Ok(()) } else { self.terminator() }
    }

    pub(super) fn terminator(&mut self) -> Checked {
        if self.accept(Token::Semicolon)? || self.is_at_statement_end() {
            return Ok(());
        }
        Err(self.unended_statement())
    }
}
