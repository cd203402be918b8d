//! Serde's complaints, in the words of the other conversions.

use std::fmt::Display;

use serde::de::{self, Expected, Unexpected};

use crate::api::display::{key_text, quoted};
use crate::api::{Error, ErrorKind, Type, ValueRef};
use crate::syntax::nearest_name;

/// The bytes of a string that a message shows.
const SHOWN_BYTES: usize = 60;
const MISSING_FIELD: &str = "missing field ";

impl serde::ser::Error for Error {
    #[cold]
    fn custom<T: Display>(message: T) -> Self {
        Self::wrong_type(message.to_string())
    }
}

impl de::Error for Error {
    #[cold]
    fn custom<T: Display>(message: T) -> Self {
        Self::wrong_type(message.to_string())
    }

    #[cold]
    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Unit => "null".into(),
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Signed(value) => value.to_string(),
            Unexpected::Unsigned(value) => value.to_string(),
            Unexpected::Float(value) => format!("{value:?}"),
            Unexpected::Str(text) => format!("the string {}", quoted(text.as_bytes(), SHOWN_BYTES)),
            Unexpected::Bytes(bytes) => format!("the string {}", quoted(bytes, SHOWN_BYTES)),
            Unexpected::Seq => "an array".into(),
            Unexpected::Map => "a table".into(),
            other => other.to_string(),
        };
        Self::wrong_type(format!("expected {expected}, found {found}"))
    }

    #[cold]
    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    #[cold]
    fn invalid_length(len: usize, expected: &dyn Expected) -> Self {
        Self::wrong_type(format!("expected {expected}, found one of length {len}"))
    }

    #[cold]
    fn unknown_variant(variant: &str, known: &'static [&'static str]) -> Self {
        unknown("variant", variant, known)
    }

    #[cold]
    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        unknown("field", field, known)
    }

    #[cold]
    fn missing_field(field: &'static str) -> Self {
        Self::wrong_type(format!("{MISSING_FIELD}{}", key_text(field.as_bytes())))
    }
}

fn unknown(what: &str, name: &str, known: &[&str]) -> Error {
    let advice = match nearest_name(name, known) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.is_empty() => "there are none".into(),
        None => format!("expected `{}`", known.join("`, `")),
    };
    Error::wrong_type(format!("unknown {what} {}; {advice}", key_text(name.as_bytes())))
}

/// Turns a missing field into a key that `table` lacks, along with the key that looks like a
/// mistyping of it. Keys that are `fields` themselves are not mistyped.
#[cold]
pub(super) fn with_nearest_key(error: Error, table: ValueRef<'_>, fields: &[&str]) -> Error {
    let missing = match (error.kind(), error.path(), table.type_of()) {
        (ErrorKind::WrongType { message }, None, Type::Table | Type::Instance) => {
            message.strip_prefix(MISSING_FIELD)
        }
        _ => None,
    };
    let Some(key) = missing else { return error };
    let names = table.data_slots().filter_map(|(key, _)| key.as_name());
    let nearest = nearest_name(key.trim_matches('`'), names.filter(|name| !fields.contains(name)));
    ErrorKind::MissingKey { container: table.type_of(), key: key.into(), nearest }.into()
}
