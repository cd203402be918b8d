//! Type annotations.

use super::Parser;
use crate::syntax::token::Token;
use crate::syntax::{BinaryOp, Checked, TypeMask, complaint};

/// Each type, and what other languages call it.
const TYPE_SYNONYMS: [(&str, &[&str]); 15] = [
    ("bool", &["boolean"]),
    ("number", &["num"]),
    ("int", &["integer"]),
    ("float", &["double", "real"]),
    ("string", &["str"]),
    ("table", &["dict", "map"]),
    ("array", &["list", "vector"]),
    ("userdata", &["user"]),
    ("function", &["func", "closure"]),
    ("generator", &["gen"]),
    ("userpointer", &["ptr", "pointer"]),
    ("thread", &["coroutine", "fiber"]),
    ("instance", &["inst", "object"]),
    ("weakref", &["reference", "ref"]),
    ("null", &["nil", "none"]),
];

impl Parser<'_, '_> {
    /// Reads `: type`, if it is there.
    pub(super) fn annotation(&mut self, ends_with_line: bool) -> Checked<TypeMask> {
        if !self.accept(Token::Colon)? {
            return Ok(TypeMask::ANY);
        }
        let is_parenthesized = self.accept(Token::OpenParen)?;
        let mut mask = self.type_name()?;
        while (is_parenthesized || !ends_with_line || !self.lexer.follows_line_break)
            && self.accept(Token::Operator(BinaryOp::BitOr))?
        {
            mask |= self.type_name()?;
        }
        if is_parenthesized {
            self.expect(Token::CloseParen)?;
        }
        Ok(mask)
    }

    fn type_name(&mut self) -> Checked<TypeMask> {
        if !matches!(self.token, Token::Name(_) | Token::Null | Token::Function | Token::Class) {
            return Err(self.expected("TYPE_NAME", "a type"));
        }
        let name = String::from_utf8_lossy(self.lexer.lexeme());
        let Some(mask) = TypeMask::from_annotation(&name) else {
            let lowercase = name.to_lowercase();
            let synonym = TYPE_SYNONYMS.iter().find(|(meant, synonyms)| {
                *meant == lowercase || synonyms.contains(&lowercase.as_str())
            });
            return Err(match synonym {
                Some((meant, _)) => complaint::foreign_type(self.at(), &name, meant),
                None => complaint::unknown_type(self.at(), &name)
                    .suggesting(&name, TypeMask::NAMES.map(|(known, _)| known)),
            });
        };
        self.advance()?;
        Ok(mask)
    }
}
