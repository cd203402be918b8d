//! The `math` module.

mod hash;
mod random;

pub(super) use hash::hash_of_text;

use super::{BuiltinModule, exports};
use crate::heap::{Heap, Raw, Throw};
use crate::vm::{Args, Builtin, Group, order_plainly};

/// The row of a function from one float to another.
macro_rules! on_float {
    ($name:literal, $function:expr) => {
        Builtin::leaf(concat!("pure ", $name, "(x: number): number"), |_, args| {
            Ok(Raw::float($function(args.float(0))))
        })
    };
}

static FUNCTIONS: Group = Group::functions(&[
    on_float!("sqrt", f64::sqrt).documented("The square root of x"),
    on_float!("sin", f64::sin).documented("The sine of an angle in radians"),
    on_float!("cos", f64::cos).documented("The cosine of an angle in radians"),
    on_float!("tan", f64::tan).documented("The tangent of an angle in radians"),
    on_float!("asin", |x: f64| x.clamp(-1.0, 1.0).asin())
        .documented("The angle whose sine is x, with x clamped to -1..1"),
    on_float!("acos", |x: f64| x.clamp(-1.0, 1.0).acos())
        .documented("The angle whose cosine is x, with x clamped to -1..1"),
    on_float!("atan", f64::atan).documented("The angle whose tangent is x"),
    on_float!("exp", f64::exp).documented("e to the power of x"),
    on_float!("log", f64::ln).documented("The logarithm of x to base e"),
    on_float!("log10", f64::log10).documented("The logarithm of x to base 10"),
    on_float!("floor", f64::floor).documented("The greatest whole float that is not above x"),
    on_float!("ceil", f64::ceil).documented("The least whole float that is not below x"),
    on_float!("round", f64::round)
        .documented("The whole float nearest to x, with halves going away from zero"),
    Builtin::leaf("pure atan2(y: number, x: number): number", |_, args| {
        Ok(Raw::float(args.float(0).atan2(args.float(1))))
    })
    .documented("The angle of the point (x, y)"),
    Builtin::leaf("pure pow(x: number, y: number): number", |_, args| {
        Ok(Raw::float(args.float(0).powf(args.float(1))))
    })
    .documented("x to the power of y"),
    Builtin::leaf("pure fabs(x: number): float", |_, args| Ok(Raw::float(args.float(0).abs())))
        .documented("The magnitude of x, as a float"),
    Builtin::leaf("pure abs(x: number): number", abs)
        .documented("The magnitude of x, in the type of x"),
    Builtin::leaf("pure min(x: number, y: number, ...: number): number", extreme::<-1>)
        .documented("The least of the arguments"),
    Builtin::leaf("pure max(x: number, y: number, ...: number): number", extreme::<1>)
        .documented("The greatest of the arguments"),
    Builtin::leaf("pure clamp(x: number, min: number, max: number): number", clamp)
        .documented("The number nearest to x between min and max"),
    Builtin::full("srand(seed: int)", random::reseed)
        .documented("Restarts the sequence that rand() gives"),
    Builtin::full("rand(): int", random::next)
        .documented("A pseudo-random integer from 0 to RAND_MAX"),
    Builtin::leaf("pure hash(obj): int", hash::shallow)
        .documented("A hash that does not look inside containers"),
    Builtin::full("pure deep_hash(obj, [depth: int]): int", hash::deep)
        .documented("A hash of the contents, down to a depth of 1 to 200"),
]);

pub(super) const GROUPS: &[&Group] = &[&FUNCTIONS];

pub(super) const MODULE: BuiltinModule =
    BuiltinModule { name: "math", needs: &[], build: |vm| exports(vm, &[&FUNCTIONS], &CONSTANTS) };

/// The limits are those of a 32-bit float, whatever the width of the VM's own.
const CONSTANTS: [(&str, Raw); 4] = [
    ("PI", Raw::float(std::f64::consts::PI)),
    ("FLT_MAX", Raw::float(f32::MAX as f64)),
    ("FLT_MIN", Raw::float(f32::MIN_POSITIVE as f64)),
    ("RAND_MAX", Raw::int(random::LARGEST as i64)),
];

fn abs(_: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    Ok(match args.get(0).as_int() {
        Some(int) => Raw::int(int.wrapping_abs()),
        None => Raw::float(args.float(0).abs()),
    })
}

/// The first argument that no later one beats, where beating means that `<=>` gives `SIDE`.
fn extreme<const SIDE: i64>(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    args.as_method().all.iter().try_fold(args.get(0), |best, &next| {
        Ok(if order_plainly(heap, next, best)? == Some(SIDE) { next } else { best })
    })
}

fn clamp(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let (value, low, high) = (args.get(0), args.get(1), args.get(2));
    if order_plainly(heap, low, high)? > Some(0) {
        Err(Throw::message("Invalid clamp range: min>max"))
    } else if order_plainly(heap, value, low)? < Some(0) {
        Ok(low)
    } else if order_plainly(heap, value, high)? > Some(0) {
        Ok(high)
    } else {
        Ok(value)
    }
}
