//! Shows values to the host: whole, and in the short forms that error messages use.

use std::fmt::{self, Write};

use super::ValueRef;
use crate::heap::{Kind, Raw};

/// Bounds on what is printed, since shared containers can make the text exponentially long.
const DEEPEST: usize = 64;
const MOST_BYTES: usize = 16 << 20;
/// The message of an error lies outside the memory limit. `Error::thrown` has the whole string.
const THROWN_BYTES: usize = 64 << 10;
const MESSAGE_BYTES: usize = 400;
const SUMMARY_BYTES: usize = 60;

impl<'vm> ValueRef<'vm> {
    /// A string that could follow a dot.
    pub(crate) fn as_name(self) -> Option<&'vm str> {
        name(self.vm.heap.string(self.raw)?)
    }

    /// A scalar or a string as it is written, and the type of anything else.
    pub(crate) fn summary(self) -> String {
        match self.raw.kind() {
            Kind::Null | Kind::Bool | Kind::Int | Kind::Float => self.to_string(),
            Kind::String => format!("the string {}", self.abridged(SUMMARY_BYTES)),
            Kind::Array | Kind::Instance => format!("an {}", self.type_of()),
            _ => format!("a {}", self.type_of()),
        }
    }

    pub(crate) fn as_key(self) -> String {
        self.vm.heap.string(self.raw).map_or_else(|| self.abridged(SUMMARY_BYTES), key_text)
    }

    pub(crate) fn as_thrown(self) -> String {
        match self.vm.heap.string(self.raw) {
            Some(text) if text.len() > THROWN_BYTES => {
                format!("{}…", String::from_utf8_lossy(&text[..THROWN_BYTES]))
            }
            Some(text) => String::from_utf8_lossy(text).into_owned(),
            None => format!("the script threw {}", self.abridged(MESSAGE_BYTES)),
        }
    }

    pub(crate) fn abridged(self, most_bytes: usize) -> String {
        self.printed(most_bytes, false)
    }

    fn printed(self, most_bytes: usize, is_tall: bool) -> String {
        let mut printer = Printer { text: String::new(), most_bytes, open: Vec::new(), is_tall };
        printer.value(self);
        printer.text
    }
}

pub(super) fn name(bytes: &[u8]) -> Option<&str> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let is_name =
        bytes.len() <= 256 && !bytes.first()?.is_ascii_digit() && bytes.iter().all(is_word);
    is_name.then(|| str::from_utf8(bytes).ok())?
}

pub(super) fn key_text(bytes: &[u8]) -> String {
    name(bytes).map_or_else(|| quoted(bytes, SUMMARY_BYTES), |name| format!("`{name}`"))
}

/// A string literal that reads back as `bytes`, if they are no more than `most_bytes`.
pub(crate) fn quoted(bytes: &[u8], most_bytes: usize) -> String {
    let shown = &bytes[..bytes.len().min(most_bytes)];
    let mut text = String::from('"');
    for chunk in shown.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '"' | '\\' | '\n' | '\r' | '\t' => text.extend(character.escape_default()),
                _ if character.is_control() => _ = write!(text, "\\u{:04x}", u32::from(character)),
                _ => text.push(character),
            }
        }
        chunk.invalid().iter().for_each(|byte| _ = write!(text, "\\x{byte:02x}"));
    }
    text + if shown.len() < bytes.len() { "…\"" } else { "\"" }
}

struct Printer {
    text: String,
    most_bytes: usize,
    /// The containers that are being printed.
    open: Vec<Raw>,
    is_tall: bool,
}

impl Printer {
    fn value(&mut self, value: ValueRef<'_>) {
        let (heap, raw) = (&value.vm.heap, value.raw);
        match raw.kind() {
            Kind::Null => self.text.push_str("null"),
            Kind::Bool => _ = write!(self.text, "{}", raw.is_truthy()),
            Kind::Int => _ = write!(self.text, "{}", raw.bits() as i64),
            Kind::Float => _ = write!(self.text, "{:?}", f64::from_bits(raw.bits())),
            Kind::String => {
                let room = self.most_bytes.saturating_sub(self.text.len());
                self.text.push_str(&quoted(heap.bytes(raw), room));
            }
            _ if self.open.iter().any(|open| open.is_identical(raw)) => {
                self.text.push_str("<cycle>")
            }
            Kind::Array => {
                self.container(value, ["[", "]"], heap.items(raw).iter().map(|it| (None, it)))
            }
            Kind::Table => self.slots(value, heap.pairs(raw)),
            Kind::Instance => {
                self.text.push_str("instance ");
                let member = |key| Some((key, heap.member(raw, key)?));
                let members = heap.member_keys(raw).into_iter().filter_map(member);
                self.slots(value, members.filter(|(_, member)| !member.is_function()));
            }
            _ => {
                let name = heap.host_name(raw).unwrap_or_else(|| value.type_of().to_string());
                _ = write!(self.text, "<{name} #{}>", raw.id());
            }
        }
    }

    fn slots(&mut self, table: ValueRef<'_>, pairs: impl Iterator<Item = (Raw, Raw)>) {
        let mut pairs: Vec<_> = pairs.collect();
        let heap = &table.vm.heap;
        let order = |&(left, _): &(Raw, Raw), &(right, _): &(Raw, Raw)| {
            let rank = |key: Raw| (key.kind(), heap.bytes(key), key.bits() as i64);
            let floats = left.as_float().zip(right.as_float());
            floats.map_or_else(|| rank(left).cmp(&rank(right)), |(a, b)| a.total_cmp(&b))
        };
        // An error message shows only the first few of what may be millions.
        if pairs.len() > self.most_bytes {
            pairs.select_nth_unstable_by(self.most_bytes, order);
            pairs.truncate(self.most_bytes + 1);
        }
        pairs.sort_unstable_by(order);
        self.container(table, ["{", "}"], pairs.into_iter().map(|(key, value)| (Some(key), value)));
    }

    fn container(
        &mut self,
        container: ValueRef<'_>,
        [opening, closing]: [&str; 2],
        entries: impl ExactSizeIterator<Item = (Option<Raw>, Raw)>,
    ) {
        let is_padded = opening == "{";
        let is_empty = entries.len() == 0;
        self.text.push_str(opening);
        self.open.push(container.raw);
        for (index, (key, value)) in entries.enumerate() {
            self.text.push_str(if index > 0 { "," } else { "" });
            self.space(is_padded || index > 0);
            if self.text.len() >= self.most_bytes || self.open.len() > DEEPEST {
                self.text.push('…');
                break;
            }
            if let Some(key) = key {
                self.key(container.sibling(key));
            }
            self.value(container.sibling(value));
        }
        self.open.pop();
        if !is_empty {
            self.space(is_padded);
        }
        self.text.push_str(closing);
    }

    fn key(&mut self, key: ValueRef<'_>) {
        match key.as_name().filter(|name| !crate::syntax::is_keyword(name)) {
            Some(name) => self.text.push_str(name),
            None => {
                self.text.push('[');
                self.value(key);
                self.text.push(']');
            }
        }
        self.text.push_str(" = ");
    }

    fn space(&mut self, is_wanted: bool) {
        if self.is_tall {
            _ = write!(self.text, "\n{:1$}", "", self.open.len() * 2);
        } else if is_wanted {
            self.text.push(' ');
        }
    }
}

impl fmt::Display for ValueRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.printed(MOST_BYTES, f.alternate()))
    }
}

impl fmt::Debug for ValueRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
