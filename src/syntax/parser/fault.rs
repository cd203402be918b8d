//! Errors about an unexpected token, with a guess at what the author meant.

use super::Parser;
use crate::syntax::token::Token;
use crate::syntax::{Checked, Diagnostic, Offset, complaint};

const STATEMENT_KEYWORDS: &str = "async class const else enum for foreach function global import \
                                  let local return throw while yield";

impl Parser<'_, '_> {
    /// `caught` is Quirrel's name for what is wanted.
    #[cold]
    pub(super) fn expected(&self, caught: &str, wanted: &str) -> Box<Diagnostic> {
        complaint::expected(self.at(), caught, wanted, self.found())
    }

    #[cold]
    pub(super) fn missing(&self, token: Token) -> Box<Diagnostic> {
        self.expected(token.spelling(), &format!("`{}`", token.spelling()))
    }

    /// Fails if the script has ended inside the bracket at `opening`.
    #[inline]
    pub(super) fn check_closed(&self, opening: Offset, caught: &str) -> Checked {
        if self.token == Token::End { Err(self.unclosed(opening, caught)) } else { Ok(()) }
    }

    #[cold]
    fn unclosed(&self, opening: Offset, caught: &str) -> Box<Diagnostic> {
        let mut rest = self.source.text()[opening as usize..].iter();
        let bracket = rest.find(|byte| b"([{".contains(byte)).map_or('{', |&byte| byte.into());
        complaint::unclosed(self.at(), caught, bracket, self.source.line(opening))
    }

    /// A statement that goes on too long has often begun with a word that is no keyword here.
    #[cold]
    pub(super) fn unended_statement(&self) -> Box<Diagnostic> {
        let error = complaint::unended_statement(self.at(), self.found());
        let start = self.tree.statements.last().map_or(self.at(), |statement| statement.at);
        let letters = self.source.text()[start as usize..].iter().map(|&byte| char::from(byte));
        let word: String = letters.take_while(|&c| c.is_ascii_alphanumeric() || c == '_').collect();
        match word.as_str() {
            _ if self.source.line(start) != self.source.line(self.at()) => error,
            "import" | "from" => error.explained("imports must come at the top of the file"),
            "switch" => error
                .explained("`switch` is switched off; use `if`, or add `#allow-switch-statement`"),
            "var" => error.advising("a variable is declared with `let` or `local`"),
            "def" | "fn" | "func" => error.advising("a function is declared with `function`"),
            "elif" | "elseif" => error.advising("did you mean `else if`?"),
            _ if Token::keyword(word.as_bytes()).is_some() => error,
            _ => error.suggesting(&word, STATEMENT_KEYWORDS.split(' ')),
        }
    }

    /// Whatever the grammar wanted, a character that begins no token is the cause to name.
    #[cold]
    pub(super) fn blame_stray(&self, error: Box<Diagnostic>) -> Box<Diagnostic> {
        match self.token {
            Token::Stray if error.at == self.at() => {
                error.explained(describe_stray(&self.source.text()[self.at() as usize..]))
            }
            _ => error,
        }
    }

    fn found(&self) -> String {
        const LONGEST: usize = 40;
        if self.token == Token::End {
            return "the end of the script".into();
        }
        let lexeme = self.lexer.lexeme();
        let text = String::from_utf8_lossy(&lexeme[..lexeme.len().min(LONGEST)]);
        match self.token {
            Token::String(_) | Token::TemplateStart => "a string".into(),
            Token::Docstring(_) => "a docstring".into(),
            Token::Name(_) => format!("`{text}`"),
            _ if Token::keyword(lexeme).is_some() => format!("the keyword `{text}`"),
            _ => format!("`{text}`"),
        }
    }
}

/// Names the character that starts `text`, which may be invisible or look like another.
fn describe_stray(text: &[u8]) -> String {
    let first_chunk = text.utf8_chunks().next();
    match first_chunk.and_then(|chunk| chunk.valid().chars().next()) {
        Some(quote @ '\u{2018}'..='\u{201f}') => {
            format!("{quote} is a curly quote; write a straight quote (\" or ') instead")
        }
        Some('\u{a0}' | '\u{2007}' | '\u{202f}') => {
            "this is a non-breaking space; write an ordinary space instead".to_owned()
        }
        Some(dash @ ('\u{2010}'..='\u{2015}' | '\u{2212}')) => {
            format!("{dash} is a typographic dash; write `-` instead")
        }
        Some('\u{feff}') => "a byte-order mark is allowed only at the start".to_owned(),
        Some(other) => format!(
            "the character {other:?} (U+{:04X}) is not allowed outside strings and comments",
            u32::from(other)
        ),
        None => "this byte is not valid UTF-8; save the file as UTF-8".to_owned(),
    }
}
