//! A named source text, and the way from a byte offset to a line and a column.

use std::sync::OnceLock;

/// A byte offset into a [`Source`].
pub(crate) type Offset = u32;

/// A line and a column in characters, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub line: u32,
    pub column: u32,
}

#[derive(Debug)]
pub(crate) struct Source {
    name: Box<str>,
    text: Box<[u8]>,
    line_starts: OnceLock<Vec<Offset>>,
    /// What `#pos:` directives claim about the text after them, by rising offset.
    relabelled: OnceLock<Vec<(Offset, Location)>>,
}

impl Source {
    /// Drops a byte-order mark, so that it shifts no column.
    pub fn new(name: &str, text: &[u8]) -> Self {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).into();
        Self { name: name.into(), text, line_starts: OnceLock::new(), relabelled: OnceLock::new() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Records the `#pos:` directives. The parser calls this once, whether or not it succeeds.
    pub fn relabel(&self, labels: Vec<(Offset, Location)>) {
        self.relabelled.get_or_init(|| labels);
    }

    /// The line that `at` is on. Unlike [`Self::locate`], it does not read the line.
    pub fn line(&self, at: Offset) -> u32 {
        let physical = self.line_index(at) as u32;
        match self.label_before(at) {
            Some((from, label)) => {
                label.line.saturating_add(physical - self.line_index(from) as u32)
            }
            None => physical + 1,
        }
    }

    pub fn locate(&self, at: Offset) -> Location {
        let line_start = self.line_starts()[self.line_index(at)];
        let (from, first_column) = match self.label_before(at) {
            Some((from, label)) if from >= line_start => (from, label.column),
            _ => (line_start, 1),
        };
        let before = self.text.get(from as usize..at as usize).unwrap_or_default();
        let width = String::from_utf8_lossy(before).chars().count() as u32;
        Location { line: self.line(at), column: first_column.saturating_add(width) }
    }

    /// The line that `at` is on, without its ending, split at `at`.
    pub fn line_around(&self, at: Offset) -> (&[u8], &[u8]) {
        let start = self.line_starts()[self.line_index(at)] as usize;
        let rest = &self.text[start..];
        let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        line.split_at((at as usize - start).min(line.len()))
    }

    fn label_before(&self, at: Offset) -> Option<(Offset, Location)> {
        let labels = self.relabelled.get()?;
        labels[..labels.partition_point(|&(from, _)| from <= at)].last().copied()
    }

    fn line_index(&self, at: Offset) -> usize {
        self.line_starts().partition_point(|&start| start <= at) - 1
    }

    fn line_starts(&self) -> &[Offset] {
        self.line_starts.get_or_init(|| {
            let after_breaks = memchr::memchr_iter(b'\n', &self.text).map(|at| at as Offset + 1);
            std::iter::once(0).chain(after_breaks).collect()
        })
    }
}
