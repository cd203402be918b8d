//! Marks the calls of `len` and `append`, the most frequent built-ins, for the VM's shortcuts.

use super::{Op, Reg};

/// `name` gives the bytes of a string constant.
pub(crate) fn mark_array_calls<'a>(ops: &mut [Op], name: impl Fn(u32) -> &'a [u8]) {
    // The bases of the `append` calls whose argument is being computed, innermost last.
    let mut appends: Vec<Reg> = Vec::new();
    for at in 0..ops.len() {
        match ops[at..] {
            [
                Op::GetMethod(ref method),
                Op::Call { base, count: 0 } | Op::TailCall { base, count: 0 },
                ..,
            ] if method.value == base && name(method.key()) == b"len" => {
                ops[at] = Op::GetLength(method.clone());
            }
            [Op::GetMethod(ref method), ..] if name(method.key()) == b"append" => {
                appends.push(method.value)
            }
            [Op::Call { base, .. } | Op::TailCall { base, .. }, ..] => {
                let is_append = appends.pop_if(|open| *open == base).is_some();
                if is_append && matches!(ops[at], Op::Call { count: 1, .. }) {
                    ops[at] = Op::Append { base };
                }
            }
            _ => {}
        }
    }
}
