//! How an error is printed: position, message, source line and call stack.

use std::error::Error as _;
use std::fmt;

use super::Error;
use crate::heap::CallSite;

/// The most characters of a source line to show on either side of the error.
const EXCERPT: usize = 80;

/// One script call in an [`Error`]'s stack. It prints as `file:line:column`.
#[derive(Clone)]
pub struct StackFrame(pub(super) CallSite);

impl StackFrame {
    /// The name of the function. A script's top level is `__main__`.
    pub fn function(&self) -> &str {
        &self.0.function
    }

    /// The name of the script.
    pub fn file(&self) -> &str {
        self.0.source.name()
    }

    /// The line, counted from 1.
    pub fn line(&self) -> u32 {
        self.0.source.line(self.0.offset)
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> u32 {
        self.0.source.locate(self.0.offset).column
    }

    fn write_excerpt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, after) = self.0.source.line_around(self.0.offset);
        let (before, after) = (printable(before), printable(after));
        let before = &before[before.len().saturating_sub(EXCERPT)..];
        let text: String = before.iter().chain(after.iter().take(EXCERPT)).collect();
        // Tabs are repeated, so that the caret lines up however wide they are shown.
        let indent: String = before.iter().map(|&c| if c == '\t' { c } else { ' ' }).collect();
        let line = self.line().to_string();
        write!(f, "\n  {line} | {text}\n  {:width$} | {indent}^", "", width = line.len())
    }
}

/// Keeps the control codes in a script, or in what it threw, away from terminals and logs.
fn printable(text: &[u8]) -> Vec<char> {
    let is_hidden = |c: char| c.is_control() && !matches!(c, '\t' | '\n');
    let visible = |c: char| if is_hidden(c) { char::REPLACEMENT_CHARACTER } else { c };
    String::from_utf8_lossy(text).replace("\r\n", "\n").chars().map(visible).collect()
}

impl fmt::Display for StackFrame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file(), self.line(), self.column())
    }
}

impl fmt::Debug for StackFrame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({self})", self.function())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = String::from_iter(printable(self.message().as_bytes()));
        let Some(position) = self.stack().first() else { return f.write_str(&message) };
        write!(f, "{position}: {message}")?;
        position.write_excerpt(f)?;
        let is_compiling = matches!(self.kind(), super::ErrorKind::Compile { .. });
        let calls = &self.stack()[usize::from(is_compiling)..];
        let is_same =
            |a: &StackFrame, b: &StackFrame| a.0.offset == b.0.offset && a.file() == b.file();
        for repeats in calls.chunk_by(is_same) {
            write!(f, "\n  in {:?}", repeats[0])?;
            if repeats.len() > 1 {
                write!(f, ", {} times", repeats.len())?;
            }
        }
        if self.0.omitted > 0 {
            write!(f, "\n  and {} more calls", self.0.omitted)?;
        }
        Ok(())
    }
}

/// As `Display`, with the sources: `unwrap` and a `main` that returns an error print this form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)?;
        std::iter::successors(self.source(), |&error| error.source())
            .try_for_each(|source| write!(f, "\ncaused by: {source}"))
    }
}
