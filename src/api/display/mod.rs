//! The short forms in which error messages show a value. `printer.rs` shows one whole.

mod printer;

use std::fmt::Write;

use super::ValueRef;
use crate::heap::Kind;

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

    pub(crate) fn key_text(self) -> String {
        self.vm.heap.string(self.raw).map_or_else(|| self.abridged(SUMMARY_BYTES), key_text)
    }

    pub(crate) fn thrown_text(self) -> String {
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
