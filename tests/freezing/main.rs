//! No script changes frozen data, or what the host's names and the built-ins mean.

mod names;
mod routes;

use quirrel::{Error, ErrorKind};

/// Whether a write to frozen data was refused, inside a metamethod or not.
fn is_refusal(error: &Error) -> bool {
    let mut kind = error.kind();
    while let ErrorKind::Metamethod { cause, .. } = kind {
        kind = cause;
    }
    matches!(kind, ErrorKind::Frozen { .. })
}
