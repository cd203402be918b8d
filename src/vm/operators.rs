//! Arithmetic, comparison and the other operators.
//!
//! The functions on plain numbers give `None` for whatever else they meet, errors included,
//! so that the fast loop can share them.

use super::Vm;
use super::message::{bad_operand, bad_operands, incomparable};
use crate::heap::{Heap, Kind, Metamethod, Raw, Throw};
use crate::syntax::{BinaryOp, TypeMask, UnaryOp};

#[inline(always)]
fn on_numbers<T>(
    left: Raw,
    right: Raw,
    on_ints: impl FnOnce(i64, i64) -> Option<T>,
    on_floats: impl FnOnce(f64, f64) -> Option<T>,
) -> Option<T> {
    match (left.as_int(), right.as_int()) {
        (Some(left), Some(right)) => on_ints(left, right),
        _ => on_floats(left.to_float()?, right.to_float()?),
    }
}

/// A negative count shifts the other way. One of 64 or more shifts everything out, and `>>` then
/// leaves the sign whichever way it went.
#[inline(always)]
fn shift(value: i64, count: i64, leftwards: bool, is_signed: bool) -> i64 {
    let distance = u32::try_from(count.unsigned_abs()).unwrap_or(u32::MAX);
    match (leftwards == (count >= 0), is_signed) {
        (true, true) if !leftwards && distance >= i64::BITS => value.unbounded_shr(distance),
        (true, _) => value.unbounded_shl(distance),
        (false, true) => value.unbounded_shr(distance),
        (false, false) => (value as u64).unbounded_shr(distance) as i64,
    }
}

/// `<=>` on numbers. A NaN equals itself bit for bit, and is otherwise the greater side's.
#[inline(always)]
pub(super) fn order_numbers(left: Raw, right: Raw) -> Option<i64> {
    on_numbers(
        left,
        right,
        |left, right| Some(left.cmp(&right) as i64),
        |a, b| Some(if a < b { -1 } else { i64::from(a != b && a.to_bits() != b.to_bits()) }),
    )
}

/// Applies an ordering operator to the result of `<=>`, or `None` for any other operator.
#[inline(always)]
pub(super) fn judge(op: BinaryOp, order: i64) -> Option<Raw> {
    Some(match op {
        BinaryOp::Less => Raw::bool(order < 0),
        BinaryOp::LessEqual => Raw::bool(order <= 0),
        BinaryOp::Greater => Raw::bool(order > 0),
        BinaryOp::GreaterEqual => Raw::bool(order >= 0),
        BinaryOp::Compare => Raw::int(order),
        _ => return None,
    })
}

/// The operators that need nothing but their operands' bits.
#[inline(always)]
pub(super) fn simple_binary(op: BinaryOp, left: Raw, right: Raw) -> Option<Raw> {
    let (int, float) = (|int| Some(Raw::int(int)), |float| Some(Raw::float(float)));
    let bitwise = |apply: fn(i64, i64) -> i64| int(apply(left.as_int()?, right.as_int()?));
    match op {
        BinaryOp::Add => {
            on_numbers(left, right, |a, b| int(a.wrapping_add(b)), |a, b| float(a + b))
        }
        BinaryOp::Sub => {
            on_numbers(left, right, |a, b| int(a.wrapping_sub(b)), |a, b| float(a - b))
        }
        BinaryOp::Mul => {
            on_numbers(left, right, |a, b| int(a.wrapping_mul(b)), |a, b| float(a * b))
        }
        BinaryOp::Div => on_numbers(
            left,
            right,
            |a, b| int(a.checked_div(b)?),
            |a, b| float((b != 0.0).then(|| a / b)?),
        ),
        BinaryOp::Mod => on_numbers(
            left,
            right,
            |a, b| int((b != 0).then(|| a.wrapping_rem(b))?),
            |a, b| float((b != 0.0).then(|| a % b)?),
        ),
        BinaryOp::BitAnd => bitwise(|a, b| a & b),
        BinaryOp::BitOr => bitwise(|a, b| a | b),
        BinaryOp::BitXor => bitwise(|a, b| a ^ b),
        BinaryOp::ShiftLeft => bitwise(|a, b| shift(a, b, true, true)),
        BinaryOp::ShiftRight => bitwise(|a, b| shift(a, b, false, true)),
        BinaryOp::ShiftRightUnsigned => bitwise(|a, b| shift(a, b, false, false)),
        BinaryOp::Equal => Some(Raw::bool(left.equals(right))),
        BinaryOp::NotEqual => Some(Raw::bool(!left.equals(right))),
        BinaryOp::In | BinaryOp::InstanceOf => None,
        _ => judge(op, order_numbers(left, right)?),
    }
}

#[inline(always)]
pub(super) fn simple_unary(op: UnaryOp, value: Raw) -> Option<Raw> {
    match op {
        UnaryOp::Not => Some(Raw::bool(!value.is_truthy())),
        UnaryOp::BitNot => Some(Raw::int(!value.as_int()?)),
        UnaryOp::Negate => match value.as_int() {
            Some(int) => Some(Raw::int(int.wrapping_neg())),
            None => Some(Raw::float(-value.as_float()?)),
        },
        UnaryOp::TypeOf | UnaryOp::Clone => None,
    }
}

/// The difference of the first bytes that differ, and the length that was read to find them.
#[inline]
fn order_strings(left: &[u8], right: &[u8]) -> (i64, usize) {
    fn equal_chunks<const LEN: usize>(left: &[u8], right: &[u8]) -> usize {
        let chunks = left.as_chunks::<LEN>().0.iter().zip(right.as_chunks::<LEN>().0);
        chunks.take_while(|(left, right)| left == right).count() * LEN
    }
    let mut at = 0;
    if left.len() >= 32 {
        // Chunks this long are compared by `memcmp`.
        at = equal_chunks::<512>(left, right);
        at += equal_chunks::<32>(&left[at..], &right[at..]);
    }
    at += left[at..].iter().zip(&right[at..]).take_while(|(left, right)| left == right).count();
    let difference = match (left.get(at), right.get(at)) {
        (Some(&left), Some(&right)) => i64::from(left) - i64::from(right),
        (Some(&left), None) => left.max(1).into(),
        (None, Some(&right)) => -i64::from(right.max(1)),
        (None, None) => 0,
    };
    (difference, at)
}

/// `<=>`, or `None` if only a `_cmp` could say.
#[inline]
pub(crate) fn order_plainly(heap: &mut Heap, left: Raw, right: Raw) -> Result<Option<i64>, Throw> {
    if let Some(order) = order_numbers(left, right) {
        return Ok(Some(order));
    }
    Ok(Some(match (left.kind(), right.kind()) {
        _ if left.is_identical(right) => 0,
        (Kind::String, Kind::String) => {
            let (order, read) = order_strings(heap.bytes(left), heap.bytes(right));
            heap.meter.spend_on_bytes(read)?;
            order
        }
        (Kind::Bool, Kind::Bool) => left.bits() as i64 - right.bits() as i64,
        (Kind::Null, _) => -1,
        (_, Kind::Null) => 1,
        _ => return Ok(None),
    }))
}

impl Vm {
    /// `left <=> right`
    #[inline]
    pub(crate) fn order(&mut self, left: Raw, right: Raw) -> Result<i64, Throw> {
        if let Some(order) = order_plainly(&mut self.heap, left, right)? {
            return Ok(order);
        }
        let verdict = (left.kind() == right.kind())
            .then(|| self.call_metamethod(left, Metamethod::Compare, &[right]));
        let verdict =
            verdict.flatten().unwrap_or_else(|| Err(incomparable(&self.heap, left, right)))?;
        verdict.as_int().ok_or_else(|| Throw::wrong_type("_cmp must return an integer"))
    }

    pub(crate) fn binary(&mut self, op: BinaryOp, left: Raw, right: Raw) -> Result<Raw, Throw> {
        let refusal = move || bad_operands(op, left, right);
        let (left, right) = null_as_zero(op, left, right);
        if let Some(result) = simple_binary(op, left, right) {
            return Ok(result);
        }
        let which = match op {
            BinaryOp::Add if left.is(Kind::String) || right.is(Kind::String) => {
                return self.join_values(&[left, right]);
            }
            BinaryOp::Add => Metamethod::Add,
            BinaryOp::Sub => Metamethod::Sub,
            BinaryOp::Mul => Metamethod::Mul,
            BinaryOp::Div => Metamethod::Div,
            BinaryOp::Mod => Metamethod::Modulo,
            BinaryOp::In => return Ok(Raw::bool(self.find(right, left)?.is_some())),
            BinaryOp::InstanceOf if right.is(Kind::Class) => {
                return Ok(Raw::bool(self.heap.test_instance_of(left, right)));
            }

            _ if judge(op, 0).is_some() => {
                return Ok(judge(op, self.order(left, right)?).unwrap_or(Raw::NULL));
            }
            _ => return Err(refusal()),
        };
        if let Some(failure) = division_failure(op, left, right) {
            return Err(Throw::message(failure));
        }
        self.call_metamethod(left, which, &[right]).unwrap_or_else(|| Err(refusal()))
    }

    /// `left - 1`. With a literal the language also accepts an object that can only add.
    pub(super) fn subtract_literal(&mut self, left: Raw, amount: i64) -> Result<Raw, Throw> {
        if left.is(Kind::String) || self.heap.metamethod(left, Metamethod::Sub).is_some() {
            self.binary(BinaryOp::Sub, left, Raw::int(amount))
        } else if !left.matches(TypeMask::NUMBER | TypeMask::NULL)
            && self.heap.metamethod(left, Metamethod::Add).is_none()
        {
            let caught = format!("arith op + between '{}' and 'integer'", left.type_name());
            Err(bad_operands(BinaryOp::Sub, left, Raw::int(amount)).reworded(caught))
        } else {
            self.binary(BinaryOp::Add, left, Raw::int(-amount))
        }
    }

    pub(crate) fn unary(&mut self, op: UnaryOp, value: Raw) -> Result<Raw, Throw> {
        if let Some(result) = simple_unary(op, value) {
            return Ok(result);
        }

        match op {
            UnaryOp::Clone => self.shallow_clone(value),
            UnaryOp::TypeOf => (self.call_metamethod(value, Metamethod::TypeOf, &[]))
                .unwrap_or_else(|| Ok(self.heap.type_name(value.kind()))),
            UnaryOp::Negate => self
                .call_metamethod(value, Metamethod::Negate, &[])
                .unwrap_or_else(|| Err(bad_operand(op, value))),
            UnaryOp::Not | UnaryOp::BitNot => Err(bad_operand(op, value)),
        }
    }
}

/// Beside a number, null counts as zero in arithmetic and in bitwise operations.
fn null_as_zero(op: BinaryOp, left: Raw, right: Raw) -> (Raw, Raw) {
    use BinaryOp::{Equal, In, InstanceOf, NotEqual};
    let calculates = || judge(op, 0).is_none() && !matches!(op, Equal | NotEqual | In | InstanceOf);
    match (left.kind(), right.kind()) {
        (Kind::Null, Kind::Int | Kind::Float) if calculates() => (Raw::int(0), right),
        (Kind::Int | Kind::Float, Kind::Null) if calculates() => (left, Raw::int(0)),
        _ => (left, right),
    }
}

/// Why `/` or `%` failed, if both operands are numbers.
fn division_failure(op: BinaryOp, left: Raw, right: Raw) -> Option<&'static str> {
    let is_modulo = op == BinaryOp::Mod;
    on_numbers(
        left,
        right,
        |_, divisor| match (divisor, is_modulo) {
            (0, true) => Some("integer modulo by zero"),
            (0, false) => Some("integer division by zero"),
            _ => Some("integer overflow"),
        },
        |_, _| Some(if is_modulo { "float modulo by zero" } else { "float division by zero" }),
    )
}
