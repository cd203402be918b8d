//! Bytes to tokens, one at a time.
//!
//! The lexer never reads past the token that it returns, because only the parser knows whether
//! the bytes after a `}` are code or the rest of an interpolated string.

use super::literal::{self, Quoting};
use super::symbol::Symbols;
use super::token::Token;
use super::{Checked, Location, Offset, Symbol, complaint};

pub(super) struct Lexer<'a> {
    text: &'a [u8],
    position: usize,
    buffer: Vec<u8>,
    pub symbols: Symbols,
    /// What the `#pos:` directives have claimed so far.
    pub labels: Vec<(Offset, Location)>,
    /// Where the last token starts.
    pub start: Offset,
    pub line: u32,
    /// Whether a line break, outside a block comment, came before the last token.
    pub follows_line_break: bool,
    pub follows_space: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self {
            text,
            position: 0,
            buffer: Vec::new(),
            symbols: Symbols::default(),
            labels: Vec::new(),
            start: 0,
            line: 1,
            follows_line_break: false,
            follows_space: false,
        }
    }

    /// Rejects a text that is not a script at all.
    pub fn check_encoding(&self) -> Checked {
        if Offset::try_from(self.text.len()).is_err() {
            return Err(complaint::too_large(self.start));
        }
        if let [0xff, 0xfe, ..]
        | [0xfe, 0xff, ..]
        | [1..=127, 0, 1..=127, 0, ..]
        | [0, 1..=127, 0, 1..=127, ..] = self.text
        {
            return Err(complaint::utf16(self.start));
        }
        match memchr::memchr(0, self.text) {
            Some(at) => Err(complaint::nul_byte(at as Offset)),
            None => Ok(()),
        }
    }

    pub fn next_token(&mut self) -> Checked<Token> {
        (self.follows_line_break, self.follows_space) = (false, false);
        loop {
            let rest = &self.text[self.position..];
            // The end keeps the position of what came last, which is on a line that exists.
            let Some(&first) = rest.first() else { return Ok(Token::End) };
            self.start = self.position as Offset;
            match (first, rest.get(1)) {
                (b' ' | b'\t' | b'\r', _) => {
                    self.take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r'));
                    self.follows_space = true;
                }
                (b'\n', _) => {
                    self.position += 1;
                    self.line = self.line.saturating_add(1);
                    (self.follows_line_break, self.follows_space) = (true, true);
                }
                (b'a'..=b'z' | b'A'..=b'Z' | b'_', _) => {
                    let word = self.take_while(is_name_byte);
                    return Ok(Token::keyword(word)
                        .unwrap_or_else(|| Token::Name(self.symbols.intern(word))));
                }
                (b'0'..=b'9', _) => return self.number(),
                (b'/', Some(b'/')) => {
                    self.position += memchr::memchr(b'\n', rest).unwrap_or(rest.len());
                }
                (b'/', Some(b'*')) => self.block_comment()?,
                (b'#', _) => {
                    if let Some(directive) = self.directive()? {
                        return Ok(directive);
                    }
                }
                (b'"', _) => return self.string(1, Quoting::Plain).map(Token::String),
                (b'@', Some(b'"')) => return self.string(2, Quoting::Verbatim).map(Token::String),
                (b'@', Some(b'@')) => return self.docstring(),
                (b'\'', _) => return self.character(),
                (b'.', Some(b'.')) if !rest.starts_with(b"...") => {
                    return Err(complaint::two_dots(self.start));
                }
                (..b' ' | 0x7f, _) => {
                    return Err(complaint::control_character(self.start, first.escape_ascii()));
                }
                _ => {
                    let (token, length) = Token::mark(rest);
                    self.position += length;
                    return Ok(token);
                }
            }
        }
    }

    /// Reads the text of an interpolated string up to a `{` or its end, and tells if it ended.
    pub fn template_piece(&mut self) -> Checked<(Symbol, bool)> {
        let piece = self.string(0, Quoting::Template)?;
        Ok((piece, self.text[self.position - 1] == b'"'))
    }

    /// The source text of the last token.
    pub fn lexeme(&self) -> &'a [u8] {
        &self.text[self.start as usize..self.position]
    }

    /// Names the character of a [`Token::Stray`], which may be invisible or look like another.
    pub fn describe_stray(&self) -> String {
        let first_chunk = self.text[self.start as usize..].utf8_chunks().next();
        match first_chunk.and_then(|chunk| chunk.valid().chars().next()) {
            Some(quote @ '\u{2018}'..='\u{201f}') => {
                format!("{quote} is a curly quote; write a straight quote (\" or ') instead")
            }
            Some('\u{a0}' | '\u{2007}' | '\u{202f}') => {
                "this is a non-breaking space; write an ordinary space instead".to_owned()
            }
            Some('\u{feff}') => "a byte-order mark is allowed only at the start".to_owned(),
            Some(other) => format!(
                "the character {other:?} (U+{:04X}) is not allowed outside strings and comments",
                u32::from(other)
            ),
            None => "this byte is not valid UTF-8; save the file as UTF-8".to_owned(),
        }
    }

    fn take_while(&mut self, accepts: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.text[self.position..];
        let length = rest.iter().position(|&byte| !accepts(byte)).unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }

    fn skip_counting_lines(&mut self, length: usize) {
        let skipped = &self.text[self.position..][..length];
        self.line = self.line.saturating_add(memchr::memchr_iter(b'\n', skipped).count() as u32);
        self.position += length;
    }

    fn block_comment(&mut self) -> Checked {
        let length = memchr::memmem::find(&self.text[self.position + 2..], b"*/")
            .ok_or_else(|| complaint::open_comment(self.start))?;
        self.skip_counting_lines(length + 4);
        Ok(())
    }

    /// Gives `None` for `#pos:`, which is no token.
    fn directive(&mut self) -> Checked<Option<Token>> {
        self.position += 1;
        let word = self.take_while(|byte| is_name_byte(byte) || matches!(byte, b'-' | b':'));
        let Some(place) = word.strip_prefix(b"pos:") else {
            return Ok(Some(Token::Directive(self.symbols.intern(word))));
        };
        let place = String::from_utf8_lossy(place);
        let (line, column) = place.split_once(':').unwrap_or((&place, ""));
        self.line = line.parse().map_err(|_| complaint::bad_line_label(self.start))?;
        let column: u32 = column.parse().map_err(|_| complaint::bad_column_label(self.start))?;
        let location = Location { line: self.line, column: column.saturating_add(1) };
        self.labels.push((self.position as Offset, location));
        Ok(None)
    }

    fn number(&mut self) -> Checked<Token> {
        let (token, length) = literal::number(&self.text[self.position..])
            .map_err(|complain| complain(self.start))?;
        self.position += length;
        Ok(token)
    }

    fn read_quoted(&mut self, opening_length: usize, quoting: Quoting) -> Checked {
        self.position += opening_length;
        self.buffer.clear();
        let length = literal::quoted(&self.text[self.position..], quoting, &mut self.buffer)
            .map_err(|complain| complain(self.start))?;
        match quoting {
            Quoting::Verbatim => self.skip_counting_lines(length),
            _ => self.position += length,
        }
        Ok(())
    }

    fn string(&mut self, opening_length: usize, quoting: Quoting) -> Checked<Symbol> {
        self.read_quoted(opening_length, quoting)?;
        Ok(self.symbols.intern(&self.buffer))
    }

    fn docstring(&mut self) -> Checked<Token> {
        if self.text.get(self.position + 2) != Some(&b'"') {
            return Err(complaint::bad_docstring(self.start));
        }
        self.string(3, Quoting::Verbatim).map(Token::Docstring)
    }

    fn character(&mut self) -> Checked<Token> {
        self.read_quoted(1, Quoting::Character)?;
        match self.buffer[..] {
            [] => Err(complaint::empty_character(self.start)),
            [byte] => Ok(Token::Int(byte.cast_signed().into())),
            _ => Err(complaint::long_character(self.start)),
        }
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
