//! The errors of the VM in the words that scripts catch, which are part of the language, and in
//! plainer ones for the host.

use super::general_float;
use crate::bytecode::Proto;
use crate::heap::{Fault, Heap, Kind, Raw, Throw};
use crate::syntax::{BinaryOp, TypeMask, UnaryOp};

/// The fuel for wording an error, apart from its length.
const WORDING_FUEL: usize = 8;

/// What scripts catch when Rust code may nest no deeper.
pub(crate) const NATIVE_OVERFLOW: &str = "Native stack overflow";

pub(super) fn caught_value(heap: &mut Heap, fault: &Fault) -> Raw {
    if let Fault::Value(value) | Fault::Suspend(value) = fault.as_caught() {
        return *value;
    }
    let text = worded(heap, fault);
    heap.meter.owe(WORDING_FUEL + heap.bytes(text).len() / 16);
    text
}

fn worded(heap: &mut Heap, fault: &Fault) -> Raw {
    let text = match fault {
        Fault::Value(value) | Fault::Suspend(value) => return *value,
        Fault::Metamethod { is_named: false, cause, .. } => return worded(heap, cause),
        Fault::Metamethod { name, cause, .. } => {
            let cause = caught_value(heap, cause);
            let cause = heap.string(cause).map_or_else(|| quoted(heap, cause), <[u8]>::to_vec);
            [format!("Error in '{name}' metamethod: ").into_bytes(), cause].concat()
        }
        Fault::Message(text) | Fault::WrongType(text) | Fault::Panic(text) => {
            return heap.intern(text);
        }
        Fault::Reworded { text, .. } => return heap.intern(text.as_bytes()),
        Fault::TooDeep(text) => return heap.intern(text),
        Fault::Compile(diagnostic, _) => format!("ERROR: {}", diagnostic.message).into(),
        Fault::MissingKey { key, .. } | Fault::OutOfRange { index: key, .. } => {
            [b"the index ", &*quoted(heap, *key), b" does not exist"].concat()
        }
        Fault::EmptyArray => "empty array".into(),
        Fault::Frozen { kind, .. } => {
            format!("trying to modify immutable '{}'", kind.name()).into()
        }
        Fault::DelegateCycle => "delegate cycle".into(),
        Fault::Output(error) => error.to_string().into(),
        Fault::Limit(limit) => format!("{limit:?}").into(),
    };
    heap.intern(text)
}

/// A value as error messages show it.
fn quoted(heap: &Heap, value: Raw) -> Vec<u8> {
    const LONGEST: usize = 58;
    let shown = match (heap.string(value), value.as_int(), value.as_float()) {
        (Some(bytes), ..) if bytes.len() > LONGEST => [&bytes[..LONGEST], b"..."].concat(),
        (Some(bytes), ..) => bytes.to_vec(),
        (_, Some(int), _) => int.to_string().into(),
        (.., Some(float)) => general_float(float, 14).into(),
        _ => return value.type_name().into(),
    };
    [b"'", &*shown, b"' (type='", value.type_name().as_bytes(), b"')"].concat()
}

#[cold]
pub(super) fn incomparable(heap: &Heap, left: Raw, right: Raw) -> Throw {
    let plain = format!("cannot order {} and {}", named(left), named(right));
    let [left, right] =
        [left, right].map(|value| String::from_utf8_lossy(&quoted(heap, value)).into_owned());
    Throw::wrong_type(plain).reworded(format!("comparison between {left} and {right}"))
}

/// The value's type, as a sentence names it.
pub(super) fn named(value: Raw) -> String {
    match value.type_name() {
        "null" => "null".into(),
        name if name.starts_with(['a', 'i']) => format!("an {name}"),
        name => format!("a {name}"),
    }
}

/// For an operator that neither the operands' types nor a metamethod can serve.
#[cold]
pub(super) fn bad_operands(op: BinaryOp, left: Raw, right: Raw) -> Throw {
    let (a, b, left_type, right_type) =
        (named(left), named(right), left.type_name(), right.type_name());
    let arithmetic = |sign| {
        (
            format!("cannot apply `{sign}` to {a} and {b}"),
            format!("arith op {sign} between '{left_type}' and '{right_type}'"),
        )
    };
    let (plain, caught) = match op {
        BinaryOp::Add => arithmetic('+'),
        BinaryOp::Sub => arithmetic('-'),
        BinaryOp::Mul => arithmetic('*'),
        BinaryOp::Div => arithmetic('/'),
        BinaryOp::Mod => arithmetic('%'),
        BinaryOp::InstanceOf => (
            format!("`instanceof` needs a class on its right, not {b}"),
            format!("cannot apply instanceof between a {right_type} and a {left_type}"),
        ),
        _ => (
            format!("a bitwise operator needs integers, not {a} and {b}"),
            format!("bitwise op between '{left_type}' and '{right_type}'"),
        ),
    };
    Throw::wrong_type(plain).reworded(caught)
}

#[cold]
pub(super) fn bad_operand(op: UnaryOp, value: Raw) -> Throw {
    let (sign, verb) =
        if op == UnaryOp::Negate { ('-', "negate") } else { ('~', "perform a bitwise op on") };
    Throw::wrong_type(format!("cannot apply `{sign}` to {}", named(value)))
        .reworded(format!("attempt to {verb} a {}", value.type_name()))
}

/// `plain` is for the host, and `caught` for scripts.
#[cold]
pub(crate) fn too_deep(plain: &'static str, caught: &'static str) -> Throw {
    Throw::from(Fault::TooDeep(plain)).reworded(caught)
}

#[cold]
pub(super) fn not_callable(value: Raw) -> Throw {
    Throw::wrong_type(format!("expected a function to call, found {}", named(value)))
        .reworded(format!("attempt to call '{}'", value.type_name()))
}

#[cold]
pub(super) fn arity_error(proto: &Proto, passed: usize) -> Throw {
    let Proto { signature, source, offset, .. } = proto;
    let required = signature.parameters.len() - usize::from(signature.default_count);
    miscount(&signature.name, passed, required).reworded(format!(
        "wrong number of parameters passed to '{}' {}:{} {}",
        signature.name,
        source.name(),
        source.line(*offset),
        counts(passed, signature.parameters.len(), signature.variadic.is_some()),
    ))
}

#[cold]
pub(super) fn native_arity_error(
    name: &str,
    passed: usize,
    required: usize,
    takes_more: bool,
) -> Throw {
    let counts = counts(passed, required, takes_more);
    miscount(name, passed, required)
        .reworded(format!("wrong number of parameters passed to native closure '{name}' {counts}"))
}

fn miscount(name: &str, passed: usize, required: usize) -> Throw {
    let fault = if passed < required { format!("needs {required}") } else { "takes fewer".into() };
    Throw::message(format!("wrong number of parameters: `{name}` {fault}, but was given {passed}"))
}

/// Quirrel counts `this` too.
fn counts(passed: usize, required: usize, takes_more: bool) -> String {
    let bound = if takes_more { "at least " } else { "" };
    format!("({} passed, {bound}{} required)", passed + 1, required + 1)
}

/// `position` is 0 for `this`.
#[cold]
pub(crate) fn parameter_type_error(
    function: &str,
    position: usize,
    mask: TypeMask,
    found: Raw,
) -> Throw {
    use Kind::*;
    let order = [
        Null, Int, Float, Bool, String, Table, Array, UserData, Closure, Native, Generator, Thread,
        Class, Instance,
    ];
    let admitted = order.into_iter().filter(|kind| mask.intersects(kind.mask()));
    let (this, named) = (if position == 0 { " (`this`)" } else { "" }, named(found));
    let plain =
        format!("parameter {position}{this} of `{function}`: expected `{mask}`, found {named}");
    Throw::wrong_type(plain).reworded(format!(
        "parameter {position} of '{function}' has an invalid type '{}' ; expected: '{}'",
        found.type_name(),
        admitted.map(Kind::name).collect::<Vec<_>>().join("|"),
    ))
}

/// `what` is empty, or names the thing whose type is wrong.
#[cold]
pub(super) fn declared_type_error(what: &str, mask: TypeMask, found: Raw) -> Throw {
    let plain = format!("expected a value of type `{mask}`, found {}", named(found));
    let found = found.type_name();
    Throw::wrong_type(plain)
        .reworded(format!("{what}type '{found}' differs from the declared type '{mask}'"))
}
