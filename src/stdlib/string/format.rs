//! `format`, with the conversions of C's `printf`.

use crate::heap::{Heap, Raw, Text, Throw};
use crate::vm::{Args, general_float};

/// The language allows two digits each for a width and a precision.
const MAX_DIGITS: usize = 2;
/// The most bytes between a `%` and its conversion.
const MAX_SPEC_LEN: usize = 20;
const DEFAULT_FLOAT_PRECISION: usize = 6;

pub(super) fn format(heap: &mut Heap, args: Args<'_>) -> Result<Raw, Throw> {
    heap.meter.spend(args.all.len() + heap.bytes(args.get(0)).len() / 8)?;
    let mut text = heap.text();
    let mut rest = heap.bytes(args.get(0));
    let mut values = args.all.iter().skip(1);
    while let Some(percent) = rest.iter().position(|&byte| byte == b'%') {
        text.push(&rest[..percent])?;
        rest = &rest[percent + 1..];
        if let [b'%', after @ ..] = rest {
            text.push(b"%")?;
            rest = after;
            continue;
        }
        let value = values
            .next()
            .ok_or_else(|| Throw::message("not enough parameters for the given format string"))?;
        Spec::parse(&mut rest)?.append(heap, &mut text, *value)?;
    }
    text.push(rest)?;
    heap.finish(text)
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
            b'f' | b'e' | b'E' | b'g' | b'G' => {
                self.append_float(text, value.to_float().ok_or_else(|| expected("float"))?)
            }
            _ => Err(Throw::message("invalid format")),
        }
    }

    #[inline]
    fn append_int(&self, text: &mut Text, value: i64) -> Result<(), Throw> {
        let mut decimal = itoa::Buffer::new();
        let other_base: String;
        let (prefix, digits): (&[u8], &str) = match self.conversion {
            b'd' | b'i' => (self.sign(value < 0), decimal.format(value.unsigned_abs())),
            b'u' => (b"", decimal.format(value as u64)),
            conversion => {
                let prefix;
                (prefix, other_base) = match conversion {
                    b'o' => ("", format!("{value:o}")),
                    b'x' => ("0x", format!("{value:x}")),
                    _ => ("0X", format!("{value:X}")),
                };
                (if self.is_alternate && value != 0 { prefix.as_bytes() } else { b"" }, &other_base)
            }
        };
        // Zero has no digits of its own: the precision supplies them.
        let digits = if value == 0 { &[] } else { digits.as_bytes() };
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
        let sign = self.sign(value.is_sign_negative());
        let mut digits = self.float_digits(value.abs());
        if self.conversion.is_ascii_uppercase() {
            digits.make_ascii_uppercase();
        }
        let zeros =
            if value.is_finite() { self.zero_padding(sign.len() + digits.len()) } else { 0 };
        self.pad(text, sign, zeros, digits.as_bytes())
    }

    fn float_digits(&self, magnitude: f64) -> String {
        let precision = self.precision.unwrap_or(DEFAULT_FLOAT_PRECISION);
        let point = |decimals| if self.is_alternate && decimals == 0 { "." } else { "" };
        let fixed = |decimals: usize| format!("{magnitude:.decimals$}{}", point(decimals));
        let scientific = |decimals: usize| {
            let text = format!("{magnitude:.decimals$e}");
            let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
            let exponent: isize = exponent.parse().unwrap_or_default();
            (format!("{mantissa}{}e{exponent:+03}", point(decimals)), exponent)
        };
        match self.conversion.to_ascii_lowercase() {
            b'f' if magnitude.is_finite() => fixed(precision),
            b'e' if magnitude.is_finite() => scientific(precision).0,
            b'g' if magnitude.is_finite() && self.is_alternate => {
                let decimals = precision.saturating_sub(1);
                let (text, exponent) = scientific(decimals);
                decimals.checked_sub_signed(exponent).filter(|_| exponent >= -4).map_or(text, fixed)
            }
            _ => general_float(magnitude, precision),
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
        let spaces = self.width.saturating_sub(prefix.len() + zeros + body.len());
        let (before, after) = if self.aligns_left { (0, spaces) } else { (spaces, 0) };
        text.push_repeated(b' ', before)?;
        text.push(prefix)?;
        text.push_repeated(b'0', zeros)?;
        text.push(body)?;
        text.push_repeated(b' ', after)
    }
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
