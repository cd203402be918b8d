//! Prints [`Data`] as Quirrel source.

use std::fmt::{self, Debug, Display, Formatter, Write};

use super::Data;

impl Display for Data {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => write!(f, "{value}"),
            // Its digits alone overflow.
            Self::Integer(i64::MIN) => write!(f, "({} - 1)", -i64::MAX),
            Self::Integer(value) => write!(f, "{value}"),
            Self::Float(value) => write_float(*value, f),
            Self::String(bytes) => write_string(bytes, f),
            Self::Array(items) => write!(f, "[{}]", list(items)),
            Self::Table(slots) if slots.is_empty() => f.write_str("{}"),
            Self::Table(slots) => {
                let slots = slots.iter().map(|(key, value)| format!("[{key}] = {value}"));
                write!(f, "{{ {} }}", list(slots))
            }
            Self::Frozen(inner) => match inner.thawed() {
                Self::Array(_) | Self::Table(_) | Self::Expression(_) => {
                    write!(f, "freeze({inner})")
                }
                scalar => write!(f, "{scalar}"),
            },
            Self::Expression(source) => f.write_str(source),
        }
    }
}

/// As `Display`, since this is the form in which proptest reports an input.
impl Debug for Data {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

pub(super) fn list(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The language has no literal for a float that is not finite.
fn write_float(value: f64, f: &mut Formatter<'_>) -> fmt::Result {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if value.is_nan() {
        write!(f, "{sign}\"nan\".tofloat()")
    } else if value.is_infinite() {
        write!(f, "({sign}1e308 * 10)")
    } else {
        write!(f, "{value:?}")
    }
}

/// Escapes all but visible ASCII and letters, so that the text survives a terminal and an editor.
fn write_string(bytes: &[u8], f: &mut Formatter<'_>) -> fmt::Result {
    f.write_char('"')?;
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '"' | '\\' | '\n' | '\r' | '\t' => write!(f, "{}", character.escape_default()),
                ' '..='~' => f.write_char(character),
                _ if character.is_alphanumeric() => f.write_char(character),
                ..='\u{ffff}' => write!(f, "\\u{:04x}", u32::from(character)),
                _ => write!(f, "\\U{:08x}", u32::from(character)),
            }?;
        }
        chunk.invalid().iter().try_for_each(|byte| write!(f, "\\x{byte:02x}"))?;
    }
    f.write_char('"')
}
