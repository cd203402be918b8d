//! Tokens to a syntax tree with its variables resolved.
//!
//! Every cycle of calls passes through `Nesting::enter`, and lists are read by loops.

mod annotation;
mod control;
mod declaration;
mod expression;
mod fault;
mod function;
mod header;
mod primary;
mod statement;

use std::borrow::Cow;

use super::ast::{
    Expr, ExprId, ExprKind, Function, FunctionId, Members, MembersId, Stmt, StmtId, StmtKind, Tree,
};
use super::lexer::Lexer;
use super::list::ListStart;
use super::scope::Scopes;
use super::token::Token;
use super::{Checked, Diagnostic, LanguageFlags, Nesting, Offset, Source, Symbol, complaint};
use expression::Context;

/// Charges for fuel and bytes, or fails with a message.
type Spend<'a> = &'a mut dyn FnMut(u64, usize) -> Result<(), String>;

const TOKENS_PER_CHARGE: usize = 1024;
/// An estimate of what one token adds to the tree and to the bytecode.
const BYTES_PER_TOKEN: usize = 48;

/// Parses a script into its tree and the function that is its top level.
pub(crate) fn parse(
    source: &Source,
    flags: LanguageFlags,
    nesting: Nesting,
    spend: Spend<'_>,
) -> Checked<(Tree, Function)> {
    let mut parser = Parser {
        lexer: Lexer::new(source.text()),
        source,
        token: Token::End,
        previous: Token::End,
        tree: Tree::default(),
        scopes: Scopes::default(),
        flags,
        nesting,
        spend,
        uncharged: 0,
        context: Context::Statement,
        doc: None,
        has_yield: false,
        file_symbol: None,
    };
    let main = parser.script().map_err(|error| parser.blame_stray(error));
    let Parser { lexer, tree, .. } = parser;
    source.relabel(lexer.labels);
    Ok((Tree { symbols: lexer.symbols, ..tree }, main?))
}

struct Parser<'a, 's> {
    lexer: Lexer<'a>,
    source: &'a Source,
    token: Token,
    previous: Token,
    tree: Tree,
    scopes: Scopes,
    flags: LanguageFlags,
    nesting: Nesting,
    spend: Spend<'s>,
    uncharged: usize,
    context: Context,
    /// The docstring of the innermost function, table or class.
    doc: Option<Symbol>,
    /// Whether the current function has yielded so far.
    has_yield: bool,
    /// The value of `__FILE__`, once it has been used.
    file_symbol: Option<Symbol>,
}

impl Parser<'_, '_> {
    fn at(&self) -> Offset {
        self.lexer.start
    }

    /// Moves to the next token, and tells where the one that it leaves was.
    #[inline(never)]
    fn advance(&mut self) -> Checked<Offset> {
        let left = self.at();
        self.previous = self.token;
        self.token = self.lexer.next_token(self.flags)?;
        self.uncharged += 1;
        if self.uncharged >= TOKENS_PER_CHARGE {
            self.charge()?;
        }
        Ok(left)
    }

    #[cold]
    fn charge(&mut self) -> Checked {
        let tokens = std::mem::take(&mut self.uncharged);
        (self.spend)(tokens as u64, tokens.saturating_mul(BYTES_PER_TOKEN))
            .map_err(|message| Diagnostic::new(self.at(), message))
    }

    #[inline(always)]
    fn accept(&mut self, token: Token) -> Checked<bool> {
        let is_there = self.token == token;
        if is_there {
            self.advance()?;
        }
        Ok(is_there)
    }

    #[inline(always)]
    fn expect(&mut self, token: Token) -> Checked<Offset> {
        if self.token != token {
            return Err(self.missing(token));
        }
        self.advance()
    }

    #[inline]
    fn identifier(&mut self) -> Checked<(Symbol, Offset)> {
        let symbol = match self.token {
            Token::Name(symbol) => symbol,
            Token::Constructor => self.intern(b"constructor"),
            _ => return Err(self.expected("IDENTIFIER", "a name")),
        };
        Ok((symbol, self.advance()?))
    }

    /// Whether the token is a name that has a meaning only in some places.
    fn is_word(&self, word: &str) -> bool {
        matches!(self.token, Token::Name(_)) && self.lexer.lexeme() == word.as_bytes()
    }

    #[inline(never)]
    fn intern(&mut self, text: &[u8]) -> Symbol {
        self.lexer.symbols.intern(text)
    }

    fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        self.lexer.symbols.text(symbol)
    }

    #[inline]
    fn add_expression(&mut self, kind: ExprKind, at: Offset) -> ExprId {
        let id = ExprId(self.tree.expressions.len() as u32);
        self.tree.expressions.push(Expr { kind, at, is_parenthesized: false, is_deferred: false });
        id
    }

    fn add_statement(&mut self, kind: StmtKind, at: Offset) -> StmtId {
        let id = StmtId(self.tree.statements.len() as u32);
        self.tree.statements.push(Stmt { kind, at });
        id
    }

    fn add_function(&mut self, function: Function) -> ExprKind {
        self.tree.functions.push(function);
        ExprKind::Function(FunctionId(self.tree.functions.len() as u32 - 1))
    }

    fn add_members(&mut self, list: ListStart, doc: Option<Symbol>) -> MembersId {
        self.tree.bodies.push(Members { list: self.tree.member_lists.close(list), doc });
        MembersId(self.tree.bodies.len() as u32 - 1)
    }

    fn defer(&mut self, id: ExprId) -> ExprId {
        self.tree[id].is_deferred = true;
        id
    }

    fn docstring(&mut self, text: Symbol) -> Checked {
        if self.doc.replace(text).is_some() {
            return Err(complaint::second_docstring(self.at()));
        }
        self.advance().map(drop)
    }
}
