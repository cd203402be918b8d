//! Directives and imports.

use super::Parser;
use crate::syntax::ast::{Directive, Import, Imported, StmtKind};
use crate::syntax::token::Token;
use crate::syntax::{BinaryOp, Checked, Diagnostic, LanguageFlags, Symbol};

fn find_directive(word: &str) -> Option<Directive> {
    use LanguageFlags as F;
    let strict = F::FORBID_ROOT_TABLE | F::FORBID_DELETE;
    let (flags, is_set) = match word {
        "strict" => (strict, true),
        "relaxed" => (strict, false),
        "disable-optimizer" => (F::DISABLE_OPTIMIZER, true),
        "enable-optimizer" => (F::DISABLE_OPTIMIZER, false),
        _ => {
            let (is_allowed, feature) = match word.split_once('-')? {
                ("allow", feature) => (true, feature),
                ("forbid", feature) => (false, feature),
                _ => return None,
            };
            match feature {
                "root-table" => (F::FORBID_ROOT_TABLE, !is_allowed),
                "delete-operator" => (F::FORBID_DELETE, !is_allowed),
                "clone-operator" => (F::FORBID_CLONE, !is_allowed),
                "switch-statement" => (F::FORBID_SWITCH, !is_allowed),
                "implicit-type-methods" => (F::FORBID_IMPLICIT_TYPE_METHODS, !is_allowed),
                "auto-freeze" => (F::AUTO_FREEZE, is_allowed),
                "compiler-internals" => (F::COMPILER_INTERNALS, is_allowed),
                _ => return None,
            }
        }
    };
    let (set, clear) = if is_set { (flags, F::empty()) } else { (F::empty(), flags) };
    Some(Directive { set, clear })
}

impl Parser<'_, '_> {
    pub(super) fn directive(&mut self, word: Symbol) -> Checked<StmtKind> {
        let written = self.lexer.symbols.text(word);
        let for_default = written.strip_prefix("default:");
        let name = for_default.unwrap_or(&written);
        let directive = find_directive(name)
            .ok_or_else(|| self.error(format!("unsupported directive '{name}'")))?;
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
            return Err(self.expected(if is_whole { "module name string" } else { "module name" }));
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
            return Err(self.expected("import"));
        }
        self.tree.imports.push(Import { module, at, items });
        Ok(())
    }

    fn imported_member(&mut self) -> Checked<Imported> {
        let name = match self.token {
            Token::Name(name) => Some(name),
            Token::Operator(BinaryOp::Mul) => None,
            _ => return Err(self.expected("identifier or *")),
        };
        let at = self.advance()?;
        match (name, self.alias()?) {
            (Some(name), alias) => Ok(Imported::Member { name, alias: alias.unwrap_or(name) }),
            (None, None) => Ok(Imported::Everything),
            (None, Some(_)) => Err(Diagnostic::new(at, "cannot rename *")),
        }
    }

    fn alias(&mut self) -> Checked<Option<Symbol>> {
        if !self.is_word("as") {
            return Ok(None);
        }
        self.advance()?;
        let Token::Name(alias) = self.token else { return Err(self.expected("identifier")) };
        self.advance()?;
        Ok(Some(alias))
    }
}
