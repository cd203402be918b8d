//! Reads the number at the start of a string, with C's tolerance for what surrounds it.

use super::trim::leading_spaces;
use crate::heap::Raw;

/// Reads as C's `strtoll` does: it skips spaces, stops at the first byte that is no digit, and
/// saturates. Base 0 lets a prefix decide. Text that looks like a float is read as one.
pub(super) fn parse_integer(text: &[u8], base: i64) -> Option<i64> {
    if text.iter().any(|&byte| byte == b'.' || (base <= 13 && matches!(byte, b'e' | b'E'))) {
        return Raw::float(parse_float(text)?).to_int();
    }
    let (is_negative, digits) = split_sign(&text[leading_spaces(text)..]);
    let (radix, digits) = match (base, digits) {
        (0 | 16, [b'0', b'x' | b'X', first, ..]) if first.is_ascii_hexdigit() => (16, &digits[2..]),
        (0, [b'0', ..]) => (8, digits),
        (0, _) => (10, digits),
        (2..=36, _) => (base as u32, digits),
        _ => return None,
    };
    let magnitude = (digits.iter())
        .map_while(|&byte| char::from(byte).to_digit(radix).map(u64::from))
        .reduce(|sum, digit| sum.saturating_mul(radix.into()).saturating_add(digit))?;
    Some(if is_negative {
        0i64.saturating_sub_unsigned(magnitude)
    } else {
        0i64.saturating_add_unsigned(magnitude)
    })
}

/// Reads as C's `strtod` does: it skips spaces, and takes as much as makes a number.
pub(super) fn parse_float(text: &[u8]) -> Option<f64> {
    let (is_negative, text) = split_sign(&text[leading_spaces(text)..]);
    let magnitude = match text {
        [b'0', b'x' | b'X', digits @ ..] => hexadecimal(digits).unwrap_or(0.0),
        [b'0'..=b'9' | b'.', ..] => {
            let len = mantissa_len(text, u8::is_ascii_digit);
            parse(&text[..len + exponent_len(&text[len..], b'e')])?
        }
        // `inf` or `nan`
        [first, _, _, ..] if first.is_ascii_alphabetic() => parse(&text[..3])?,
        _ => return None,
    };
    Some(if is_negative { -magnitude } else { magnitude })
}

/// Hexadecimal digits with an optional point, and then an optional power of two.
fn hexadecimal(text: &[u8]) -> Option<f64> {
    let (mantissa, rest) = text.split_at(mantissa_len(text, u8::is_ascii_hexdigit));
    let digits = mantissa.iter().filter_map(|&byte| char::from(byte).to_digit(16));
    let whole = digits.map(f64::from).reduce(|sum, digit| sum * 16.0 + digit)?;
    let places = mantissa.iter().rev().position(|&byte| byte == b'.').unwrap_or(0);
    let exponent = rest.get(1..exponent_len(rest, b'p')).and_then(parse).unwrap_or(0.0);
    Some(if whole == 0.0 { whole } else { whole * (exponent - 4.0 * places as f64).exp2() })
}

fn parse(text: &[u8]) -> Option<f64> {
    str::from_utf8(text).ok()?.parse().ok()
}

#[inline]
fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] | rest => (false, rest),
    }
}

fn run_len(text: &[u8], is_digit: fn(&u8) -> bool) -> usize {
    text.iter().take_while(|byte| is_digit(byte)).count()
}

fn mantissa_len(text: &[u8], is_digit: fn(&u8) -> bool) -> usize {
    let whole = run_len(text, is_digit);
    text[whole..].strip_prefix(b".").map_or(whole, |rest| whole + 1 + run_len(rest, is_digit))
}

/// The length of the exponent that starts `text`, or 0 if there is none or it has no digits.
fn exponent_len(text: &[u8], marker: u8) -> usize {
    let Some((first, signed)) = text.split_first() else { return 0 };
    let (_, digits) = split_sign(signed);
    match run_len(digits, u8::is_ascii_digit) {
        len @ 1.. if first.eq_ignore_ascii_case(&marker) => text.len() - digits.len() + len,
        _ => 0,
    }
}
