//! `format`, with the conversions of C's `printf`.

use crate::heap::{Heap, Raw, Text, Throw};
use crate::vm::Args;

/// The language allows two digits each for a width and a precision.
const MAX_DIGITS: usize = 2;
/// The most bytes between a `%` and its conversion.
const MAX_SPEC_LEN: usize = 20;
const DEFAULT_FLOAT_PRECISION: usize = 6;
const MAX_OCTAL_DIGITS: usize = 22;

pub(super) fn format(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    let (template, mut values) = (args.get(0), args.all.iter().skip(1));
    let (mut text, mut passed) = (heap.text(), 0);
    loop {
        let whole = heap.bytes(template);
        let rest = &whole[passed..];
        let Some(percent) = memchr::memchr(b'%', rest) else {
            text.push(rest)?;
            return heap.finish(text);
        };
        text.push(&rest[..percent])?;
        let mut rest = &rest[percent + 1..];
        let fuel = if let [b'%', after @ ..] = rest {
            rest = after;
            text.push(b"%").map(|()| 1)?
        } else {
            let value = values.next().ok_or_else(|| {
                Throw::message("not enough parameters for the given format string")
            })?;
            let (spec, start) = (Spec::parse(&mut rest)?, text.len());
            spec.append(heap, &mut text, *value)?;
            // Each digit of a float can take as long as an instruction.
            if spec.is_for_float() { 8 + text.len() - start } else { 2 }
        };
        passed = whole.len() - rest.len();
        heap.meter.spend(fuel)?;
    }
}

/// All that follows one `%`.
#[derive(Default)]
struct Spec {
    aligns_left: bool,
    pads_with_zeros: bool,
    is_alternate: bool,
    /// What stands where a negative number has its minus.
    positive_sign: &'static [u8],
    width: usize,
    precision: Option<usize>,
    conversion: u8,
}

impl Spec {
    #[inline]
    fn parse(rest: &mut &[u8]) -> Result<Self, Throw> {
        let (mut spec, len) = (Self::default(), rest.len());
        while let [flag @ (b'-' | b'0' | b'#' | b'+' | b' '), after @ ..] = rest {
            match flag {
                b'-' => spec.aligns_left = true,
                b'0' => spec.pads_with_zeros = true,
                b'#' => spec.is_alternate = true,
                b'+' => spec.positive_sign = b"+",
                _ if spec.positive_sign.is_empty() => spec.positive_sign = b" ",
                _ => {}
            }
            *rest = after;
        }
        spec.width = parse_count(rest, "width format too long")?;
        if let [b'.', after @ ..] = rest {
            *rest = after;
            spec.precision = Some(parse_count(rest, "precision format too long")?);
        }
        if len - rest.len() > MAX_SPEC_LEN {
            return Err(Throw::message("format too long"));
        }
        spec.conversion = rest.split_off_first().copied().unwrap_or_default();
        Ok(spec)
    }

    #[inline]
    fn append(&self, heap: &Heap, text: &mut Text, value: Raw) -> Result<(), Throw> {
        let expected =
            |what| Throw::wrong_type(format!("{what} expected for the specified format"));
        let int =
            || value.to_int().or(value.as_bool().map(i64::from)).ok_or_else(|| expected("integer"));
        match self.conversion {
            b's' => {
                let bytes = heap.string(value).ok_or_else(|| expected("string"))?;
                let shown = self.precision.and_then(|len| bytes.get(..len)).unwrap_or(bytes);
                self.pad(text, b"", 0, shown)
            }
            b'c' => self.pad(text, b"", 0, &[int()? as u8]),
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' => self.append_int(text, int()?),
            _ if self.is_for_float() => {
                self.append_float(text, value.to_float().ok_or_else(|| expected("float"))?)
            }
            _ => Err(Throw::message("invalid format")),
        }
    }

    fn is_for_float(&self) -> bool {
        matches!(self.conversion, b'f' | b'e' | b'E' | b'g' | b'G')
    }

    #[inline]
    fn append_int(&self, text: &mut Text, value: i64) -> Result<(), Throw> {
        let mut decimal = itoa::Buffer::new();
        let mut room = [0; MAX_OCTAL_DIGITS];
        let marked = |prefix| if self.is_alternate && value != 0 { prefix } else { &[][..] };
        let (prefix, digits): (&[u8], _) = match self.conversion {
            b'd' | b'i' => (self.sign(value < 0), decimal.format(value.unsigned_abs()).as_bytes()),
            b'u' => (b"", decimal.format(value as u64).as_bytes()),
            b'o' => (b"", binary_digits(value as u64, b"01234567", &mut room)),
            b'x' => (marked(b"0x"), binary_digits(value as u64, b"0123456789abcdef", &mut room)),
            _ => (marked(b"0X"), binary_digits(value as u64, b"0123456789ABCDEF", &mut room)),
        };
        // Zero has no digits of its own: the precision supplies them.
        let digits = if value == 0 { &[] } else { digits };
        let mut zeros = self.precision.unwrap_or(1).saturating_sub(digits.len());
        if self.is_alternate && self.conversion == b'o' {
            zeros = zeros.max(1);
        }
        if self.precision.is_none() {
            zeros = zeros.max(self.zero_padding(prefix.len() + digits.len()));
        }
        self.pad(text, prefix, zeros, digits)
    }

    fn append_float(&self, text: &mut Text, value: f64) -> Result<(), Throw> {
        let (sign, start) = (self.sign(value.is_sign_negative()), text.len());
        self.append_magnitude(text, value.abs())?;
        let len = text.len() - start;
        if self.conversion.is_ascii_uppercase() {
            text[start..].make_ascii_uppercase();
        }
        // What belongs before the digits depends on their count, so it is moved there afterwards.
        let zeros = if value.is_finite() { self.zero_padding(sign.len() + len) } else { 0 };
        let after = self.begin_field(text, sign, zeros, len)?;
        text[start..].rotate_left(len);
        push_spaces(text, after)
    }

    fn append_magnitude(&self, text: &mut Text, magnitude: f64) -> Result<(), Throw> {
        let precision = self.precision.unwrap_or(DEFAULT_FLOAT_PRECISION);
        let point = |decimals| if self.is_alternate && decimals == 0 { "." } else { "" };
        let fixed = |text: &mut Text, decimals| {
            text.push_fixed(magnitude, decimals)?;
            text.push(point(decimals).as_bytes())
        };
        let scientific = |decimals: usize| {
            let digits = format!("{magnitude:.decimals$e}");
            let (mantissa, exponent) = digits.split_once('e').unwrap_or_default();
            let exponent: isize = exponent.parse().unwrap_or_default();
            (format!("{mantissa}{}e{exponent:+03}", point(decimals)), exponent)
        };
        match self.conversion.to_ascii_lowercase() {
            b'f' if magnitude.is_finite() => fixed(text, precision),
            b'e' if magnitude.is_finite() => text.push(scientific(precision).0.as_bytes()),
            b'g' if magnitude.is_finite() && self.is_alternate => {
                let decimals = precision.saturating_sub(1);
                let (digits, exponent) = scientific(decimals);
                match decimals.checked_sub_signed(exponent).filter(|_| exponent >= -4) {
                    Some(decimals) => fixed(text, decimals),
                    None => text.push(digits.as_bytes()),
                }
            }
            _ => text.push_general(magnitude, precision),
        }
    }

    fn sign(&self, is_negative: bool) -> &'static [u8] {
        if is_negative { b"-" } else { self.positive_sign }
    }

    /// The zeros that the `0` flag adds to a number of `len` bytes.
    fn zero_padding(&self, len: usize) -> usize {
        if self.pads_with_zeros && !self.aligns_left { self.width.saturating_sub(len) } else { 0 }
    }

    #[inline]
    fn pad(&self, text: &mut Text, prefix: &[u8], zeros: usize, body: &[u8]) -> Result<(), Throw> {
        let after = self.begin_field(text, prefix, zeros, body.len())?;
        text.push(body)?;
        push_spaces(text, after)
    }

    /// Appends all that precedes a body of `len` bytes, and gives the spaces that follow it.
    #[inline]
    fn begin_field(
        &self,
        text: &mut Text,
        prefix: &[u8],
        zeros: usize,
        len: usize,
    ) -> Result<usize, Throw> {
        let spaces = self.width.saturating_sub(prefix.len() + zeros + len);
        let (before, after) = if self.aligns_left { (0, spaces) } else { (spaces, 0) };
        if before + prefix.len() + zeros > 0 {
            push_spaces(text, before)?;
            text.push(prefix)?;
            text.push_repeated(b'0', zeros)?;
        }
        Ok(after)
    }
}

#[inline]
fn push_spaces(text: &mut Text, count: usize) -> Result<(), Throw> {
    if count == 0 { Ok(()) } else { text.push_repeated(b' ', count) }
}

/// The digits of `value` in a base that is a power of two.
#[inline]
fn binary_digits<'a, const BASE: usize>(
    mut value: u64,
    alphabet: &[u8; BASE],
    room: &'a mut [u8; MAX_OCTAL_DIGITS],
) -> &'a [u8] {
    let mut start = room.len();
    while value > 0 {
        start -= 1;
        room[start] = alphabet[value as usize % BASE];
        value /= BASE as u64;
    }
    &room[start..]
}

#[inline]
fn parse_count(rest: &mut &[u8], too_long: &str) -> Result<usize, Throw> {
    let len = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if len > MAX_DIGITS {
        return Err(Throw::message(too_long));
    }
    let digits;
    (digits, *rest) = rest.split_at(len);
    Ok(digits.iter().fold(0, |count, digit| count * 10 + usize::from(digit - b'0')))
}
