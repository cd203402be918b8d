//! Directives and imports.

use super::Parser;
use crate::syntax::ast::{Directive, Import, Imported, StmtKind};
use crate::syntax::token::Token;
use crate::syntax::{BinaryOp, Checked, LanguageFlags, Symbol, complaint};

/// The directive that sets some flags, and the one that clears them.
const DIRECTIVES: [(&str, &str, LanguageFlags); 9] = {
    use LanguageFlags as F;
    [
        ("strict", "relaxed", F::FORBID_ROOT_TABLE.union(F::FORBID_DELETE)),
        ("disable-optimizer", "enable-optimizer", F::DISABLE_OPTIMIZER),
        ("forbid-root-table", "allow-root-table", F::FORBID_ROOT_TABLE),
        ("forbid-delete-operator", "allow-delete-operator", F::FORBID_DELETE),
        ("forbid-clone-operator", "allow-clone-operator", F::FORBID_CLONE),
        ("forbid-switch-statement", "allow-switch-statement", F::FORBID_SWITCH),
        (
            "forbid-implicit-type-methods",
            "allow-implicit-type-methods",
            F::FORBID_IMPLICIT_TYPE_METHODS,
        ),
        ("allow-auto-freeze", "forbid-auto-freeze", F::AUTO_FREEZE),
        ("allow-compiler-internals", "forbid-compiler-internals", F::COMPILER_INTERNALS),
    ]
};

fn directives() -> impl Iterator<Item = (&'static str, Directive)> {
    let none = LanguageFlags::empty();
    DIRECTIVES.into_iter().flat_map(move |(setter, clearer, flags)| {
        [
            (setter, Directive { set: flags, clear: none }),
            (clearer, Directive { set: none, clear: flags }),
        ]
    })
}

impl Parser<'_, '_> {
    pub(super) fn directive(&mut self, word: Symbol) -> Checked<StmtKind> {
        let written = self.lexer.symbols.text(word);
        let for_default = written.strip_prefix("default:");
        let name = for_default.unwrap_or(&written);
        let Some((_, directive)) = directives().find(|&(known, _)| known == name) else {
            let error = complaint::unknown_directive(self.at(), name);
            return Err(match name {
                "" => error.explained("`#` starts a directive; a comment starts with `//`"),
                _ => error.suggesting(name, directives().map(|(known, _)| known)),
            });
        };
        if for_default.is_some() {
            self.tree.default_directives.push(directive);
        }
        // The flags decide how the very next token is read.
        directive.apply(&mut self.flags);
        self.advance()?;
        Ok(StmtKind::Directive(directive))
    }

    pub(super) fn import(&mut self) -> Checked {
        let is_whole = self.is_word("import");
        self.advance()?;
        let Token::String(module) = self.token else {
            let caught = if is_whole { "module name string" } else { "module name" };
            return Err(self.expected(caught, "the name of a module in quotes"));
        };
        let at = self.advance()?;
        let mut items = Vec::new();
        if is_whole {
            items.push((at, Imported::Module { alias: self.alias()?.unwrap_or(module) }));
        } else if self.is_word("import") {
            while items.is_empty() || self.token == Token::Comma {
                self.advance()?;
                items.push((self.at(), self.imported_member()?));
            }
        } else {
            return Err(self.expected("import", "`import`"));
        }
        self.tree.imports.push(Import { module, at, items });
        Ok(())
    }

    fn imported_member(&mut self) -> Checked<Imported> {
        let name = match self.token {
            Token::Name(name) => Some(name),
            Token::Operator(BinaryOp::Mul) => None,
            _ => return Err(self.expected("identifier or *", "a name or `*`")),
        };
        let at = self.advance()?;
        match (name, self.alias()?) {
            (Some(name), alias) => Ok(Imported::Member { name, alias: alias.unwrap_or(name) }),
            (None, None) => Ok(Imported::Everything),
            (None, Some(_)) => Err(complaint::renamed_star(at)),
        }
    }

    fn alias(&mut self) -> Checked<Option<Symbol>> {
        if !self.is_word("as") {
            return Ok(None);
        }
        self.advance()?;
        let Token::Name(alias) = self.token else {
            return Err(self.expected("identifier", "a name"));
        };
        self.advance()?;
        Ok(Some(alias))
    }
}
