//! Bytes to tokens, one at a time.
//!
//! The lexer never reads past the token that it returns, because only the parser knows whether
//! the bytes after a `}` are code or the rest of an interpolated string.

use super::literal::{self, Quoting};
use super::symbol::Symbols;
use super::token::Token;
use super::{Checked, Diagnostic, LanguageFlags, Location, Offset, Symbol, complaint};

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

    /// Reads the common tokens itself, and leaves the rest to functions that are not inlined.
    #[inline(always)]
    pub fn next_token(&mut self, flags: LanguageFlags) -> Checked<Token> {
        (self.follows_line_break, self.follows_space) = (false, false);
        let last_start = self.start;
        loop {
            let rest = &self.text[self.position..];
            let Some(&first) = rest.first() else { return Ok(self.end(last_start)) };
            self.start = self.position as Offset;
            match first {
                b' ' | b'\t' | b'\r' => {
                    self.position += 1;
                    self.follows_space = true;
                }
                b'\n' => {
                    self.position += 1;
                    self.take_while(|byte| byte == b' ');
                    self.line = self.line.saturating_add(1);
                    (self.follows_line_break, self.follows_space) = (true, true);
                }
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => return Ok(self.word(flags)),
                b'0'..=b'9' => return self.number(),
                b'/' | b'#' | b'"' | b'@' | b'\'' | ..b' ' | 0x7f => {
                    if let Some(token) = self.rare_token(rest)? {
                        return Ok(token);
                    }
                }
                b'.' if rest.starts_with(b"..") && !rest.starts_with(b"...") => {
                    return Err(complaint::two_dots(self.start));
                }
                _ => return Ok(self.mark(rest)),
            }
        }
    }

    /// The end is at the last token or on the last line, whether or not that line is ended.
    #[cold]
    fn end(&mut self, last_token: Offset) -> Token {
        let text = self.text.strip_suffix(b"\n").unwrap_or(self.text);
        let last_line = memchr::memrchr(b'\n', text).map_or(0, |at| at + 1);
        self.start = last_token.max(last_line as Offset);
        Token::End
    }

    #[inline(always)]
    fn word(&mut self, flags: LanguageFlags) -> Token {
        let word = self.take_while(is_name_byte);
        let keyword = Token::keyword(word).filter(|keyword| match keyword {
            Token::Clone => !flags.contains(LanguageFlags::FORBID_CLONE),
            Token::Switch | Token::Case | Token::Default => {
                !flags.contains(LanguageFlags::FORBID_SWITCH)
            }
            _ => true,
        });
        keyword.unwrap_or_else(|| Token::Name(self.symbols.intern(word)))
    }

    #[inline(always)]
    fn mark(&mut self, rest: &[u8]) -> Token {
        let (token, length) = Token::mark(rest);
        self.position += length;
        token
    }

    /// Gives `None` after skipping something that is no token.
    #[inline(never)]
    fn rare_token(&mut self, rest: &[u8]) -> Checked<Option<Token>> {
        match *rest {
            [b'/', b'/', ..] => {
                return self.line_comment(rest).map(|()| None);
            }
            [b'/', b'*', ..] => return self.block_comment().map(|()| None),
            [b'#', ..] => return self.directive(),
            [b'"', ..] => self.string(1, Quoting::Plain).map(Token::String),
            [b'@', b'"', ..] => self.string(2, Quoting::Verbatim).map(Token::String),
            [b'@', b'@', ..] => self.docstring(),
            [b'\'', ..] => self.character(),
            [code @ (..b' ' | 0x7f), ..] => {
                Err(complaint::control_character(self.start, code.escape_ascii()))
            }
            _ => Ok(self.mark(rest)),
        }
        .map(Some)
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

    #[inline(always)]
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

    fn line_comment(&mut self, rest: &[u8]) -> Checked {
        let length = memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        // In a file without line feeds, a comment would silently swallow all the lines after it.
        if length == rest.len()
            && let Some(at) = memchr::memchr(b'\r', rest.trim_ascii_end())
        {
            return Err(complaint::bare_carriage_return(self.start + at as Offset));
        }
        self.position += length;
        Ok(())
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

    #[inline(never)]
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
            .map_err(|complain| self.blame_curly_quote(complain(self.start)))?;
        match quoting {
            Quoting::Verbatim => self.skip_counting_lines(length),
            _ => self.position += length,
        }
        Ok(())
    }

    fn blame_curly_quote(&self, error: Box<Diagnostic>) -> Box<Diagnostic> {
        let line =
            self.text[self.position..].split(|&byte| byte == b'\n').next().unwrap_or_default();
        if String::from_utf8_lossy(line).contains(['”', '’']) && !line.contains(&b'"') {
            return error.advising("a curly quote does not close a string");
        }
        error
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

#[inline(always)]
fn is_name_byte(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}
