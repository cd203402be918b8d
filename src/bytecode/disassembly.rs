//! A listing of instructions, one to a line, for the tests that pin generated code.

use std::fmt::Write;

use super::Op;

/// Lists the instructions of a function, linked or not. Linking changes what a field's key means,
/// so `key_at` spells the key of the instruction at a position.
pub(crate) fn listing(ops: &[Op], key_at: impl Fn(usize) -> String) -> String {
    let mut text = String::new();
    for (position, op) in ops.iter().enumerate() {
        let described = format!("{op:?}");
        let line = match (op.clone().field_mut(), described.split_once('(')) {
            (Some(field), Some((name, _))) => {
                let (value, object, key) = (field.value, field.object, key_at(position));
                format!("{name} value={value} object={object} key={key}")
            }
            _ => described.replace(" {", "").replace(" }", "").replace(',', "").replace(": ", "="),
        };
        _ = writeln!(text, "{position} {line}");
    }
    text
}
