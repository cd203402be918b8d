//! Floats as C's `%f` and `%g` show them.
//!
//! Most are rounded with one multiplication. The exact and much slower formatting of the
//! standard library serves whenever that could give another digit.

use crate::heap::{Text, Throw};

/// All of them are exact.
const POWERS_OF_TEN: [f64; 16] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
/// A product below this is off by far less than [`DOUBT`].
const LARGEST_SCALED: f64 = 1e12;
const DOUBT: f64 = 1e-3;
/// The most zeros after the point before `%g` turns to an exponent.
const LEADING_ZEROS: usize = 3;

/// `magnitude` in units of its last decimal place, unless the rounding is in doubt.
#[inline]
fn rounded(magnitude: f64, decimals: usize) -> Option<u64> {
    let scaled = magnitude * POWERS_OF_TEN.get(decimals)?;
    let whole = scaled as i64;
    let fraction = scaled - whole as f64;
    let is_certain = scaled < LARGEST_SCALED && (fraction - 0.5).abs() > DOUBT;
    is_certain.then(|| whole as u64 + u64::from(fraction > 0.5))
}

/// As [`rounded`], to `precision` significant digits, with the decimal places that are left
/// after dropping trailing zeros. `None` also for a number that needs an exponent.
#[inline]
fn significant(magnitude: f64, precision: usize) -> Option<(u64, usize)> {
    if magnitude == 0.0 {
        return Some((0, 0));
    }
    let &[.., least, bound] = POWERS_OF_TEN.get(..=precision)? else { return None };
    let mut scales = POWERS_OF_TEN.iter().take(precision + LEADING_ZEROS + 1);
    let mut decimals = scales.position(|scale| magnitude * scale >= least)?;
    let mut units = rounded(magnitude, decimals).filter(|&units| units < bound as u64)?;
    while decimals > 0 && units.is_multiple_of(10) {
        (units, decimals) = (units / 10, decimals - 1);
    }
    Some((units, decimals))
}

impl Text {
    /// Appends a finite number that is not negative, as `%f` does.
    pub(crate) fn push_fixed(&mut self, magnitude: f64, decimals: usize) -> Result<(), Throw> {
        match rounded(magnitude, decimals) {
            Some(units) => self.push_decimal(false, units, decimals),
            None => self.push(format!("{magnitude:.decimals$}").as_bytes()),
        }
    }

    /// Appends what [`general_float`] gives.
    pub(crate) fn push_general(&mut self, value: f64, precision: usize) -> Result<(), Throw> {
        match significant(value.abs(), precision) {
            Some((units, decimals)) => self.push_decimal(value.is_sign_negative(), units, decimals),
            None => self.push(general_float(value, precision).as_bytes()),
        }
    }

    fn push_decimal(&mut self, has_minus: bool, units: u64, decimals: usize) -> Result<(), Throw> {
        let mut bytes = [b'-'; POWERS_OF_TEN.len() + 3];
        let (mut start, mut rest, mut place) = (bytes.len(), units, 0);
        while rest > 0 || place <= decimals {
            if place == decimals && place > 0 {
                start -= 1;
                bytes[start] = b'.';
            }
            start -= 1;
            bytes[start] = b'0' + (rest % 10) as u8;
            (rest, place) = (rest / 10, place + 1);
        }
        self.push(&bytes[start - usize::from(has_minus)..])
    }
}

/// Formats as C's `%g` does, with `precision` significant digits.
pub(crate) fn general_float(value: f64, precision: usize) -> String {
    if !value.is_finite() {
        let sign = if value.is_sign_negative() { "-" } else { "" };
        return format!("{sign}{}", if value.is_nan() { "nan" } else { "inf" });
    }
    let precision = precision.max(1);
    let scientific = format!("{:.*e}", precision - 1, value.abs());
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
    let exponent: i32 = exponent.parse().unwrap_or_default();
    let mut text = String::with_capacity(precision + 8);
    text.extend(value.is_sign_negative().then_some('-'));
    let is_plain = (-4..precision as i32).contains(&exponent);
    let mut digits = mantissa.chars().filter(char::is_ascii_digit);
    if is_plain && exponent < 0 {
        text.push_str(&"0.000"[..(1 - exponent) as usize]);
    } else {
        text.extend(digits.by_ref().take(if is_plain { exponent as usize + 1 } else { 1 }));
        text.push('.');
    }
    text.extend(digits);
    text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    if !is_plain {
        text += &format!("e{exponent:+03}");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::general_float;
    use crate::heap::Heap;

    #[test]
    fn the_short_way_gives_the_exact_digits() {
        let (mut random, mut heap) = (fastrand::Rng::with_seed(1), Heap::new());
        for _ in 0..30_000 {
            let whole = 10_u64.pow(random.u32(..14));
            let near = [whole, whole - 1, whole * 5, random.u64(..whole)][random.usize(..4)];
            let scale = [10.0, 2.0_f64][random.usize(..2)].powi(random.i32(0..18));
            let bits = (near as f64 / scale).to_bits().saturating_add_signed(random.i64(-1..=1));
            let (value, precision) = (f64::from_bits(bits), random.usize(..18));
            let mut text = heap.text();
            text.push_fixed(value, precision).unwrap();
            text.push_general(-value, precision).unwrap();
            let exact = format!("{value:.precision$}{}", general_float(-value, precision));
            assert_eq!(str::from_utf8(&text), Ok(&*exact), "{value:e} to {precision}");
        }
    }
}
