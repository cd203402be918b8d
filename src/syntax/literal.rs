//! The values of number and string literals.
//!
//! Each reader takes the rest of the source and tells how many bytes of it the literal covers.

use super::token::Token;
use super::{Complaint, complaint};

type Read<T> = Result<T, Complaint>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quoting {
    Plain,
    Character,
    Verbatim,
    /// A piece of an interpolated string, which `{` also ends.
    Template,
}

/// Appends the text that starts after an opening quote to `value`.
pub(super) fn quoted(text: &[u8], quoting: Quoting, value: &mut Vec<u8>) -> Read<usize> {
    let is_verbatim = quoting == Quoting::Verbatim;
    let closing = if quoting == Quoting::Character { b'\'' } else { b'"' };
    let mut length = 0;
    loop {
        let Some(&byte) = text.get(length) else { return Err(complaint::open_string) };
        length += 1;
        match byte {
            b'"' if is_verbatim && text.get(length) == Some(&b'"') => {
                value.push(byte);
                length += 1;
            }
            b'\r' if is_verbatim && text.get(length) == Some(&b'\n') => {}
            b'\n' if !is_verbatim => return Err(complaint::broken_string),
            b'\\' if !is_verbatim => length += escape(&text[length..], quoting, value)?,
            b'{' if quoting == Quoting::Template => return Ok(length),
            _ if byte == closing => return Ok(length),
            _ => value.push(byte),
        }
    }
}

fn escape(text: &[u8], quoting: Quoting, value: &mut Vec<u8>) -> Read<usize> {
    let byte = match text.first() {
        Some(b'x') => {
            let (code, digits) = leading_hex(&text[1..], 2)?;
            value.push(code as u8);
            return Ok(1 + digits);
        }
        Some(&letter @ (b'u' | b'U')) => {
            let (code, digits) = leading_hex(&text[1..], if letter == b'u' { 4 } else { 8 })?;
            let Some(character) = char::from_u32(code) else {
                return Err(complaint::bad_code_point);
            };
            value.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
            return Ok(1 + digits);
        }
        Some(b't') => b'\t',
        Some(b'n') => b'\n',
        Some(b'r') => b'\r',
        Some(b'0') => 0,
        Some(b'a') => 0x07,
        Some(b'b') => 0x08,
        Some(b'v') => 0x0b,
        Some(b'f') => 0x0c,
        Some(&byte @ (b'\\' | b'"' | b'\'')) => byte,
        Some(&brace @ (b'{' | b'}')) if quoting == Quoting::Template => brace,
        _ => return Err(complaint::unknown_escape),
    };
    value.push(byte);
    Ok(1)
}

fn leading_hex(text: &[u8], most_digits: usize) -> Read<(u32, usize)> {
    let digits = text.iter().take(most_digits).map_while(|&byte| char::from(byte).to_digit(16));
    match digits.fold((0, 0), |(code, count), digit| (code << 4 | digit, count + 1)) {
        (_, 0) => Err(complaint::escape_without_digits),
        read => Ok(read),
    }
}

/// Reads the number that starts with the digit `text[0]`.
pub(super) fn number(text: &[u8]) -> Read<(Token, usize)> {
    let second = 1 + text[1..].iter().take_while(|&&byte| byte == b'_').count();
    match (text[0], text.get(second)) {
        (b'0', Some(b'0'..=b'9')) => Err(complaint::leading_zero),
        (b'0', Some(b'x' | b'X')) => {
            let (value, length) = hexadecimal(&text[second + 1..])?;
            Ok((Token::Int(value), second + 1 + length))
        }
        _ => decimal(text),
    }
}

fn hexadecimal(text: &[u8]) -> Read<(i64, usize)> {
    let length = text.iter().take_while(|&&byte| byte.is_ascii_hexdigit() || byte == b'_').count();
    let digits = text[..length].iter().filter_map(|&byte| char::from(byte).to_digit(16));
    match digits.fold((0, 0usize), |(value, count), d| (value << 4 | i64::from(d), count + 1)) {
        (_, 0) => Err(complaint::empty_hex),
        (_, 17..) => Err(complaint::long_hex),
        (value, _) => Ok((value, length)),
    }
}

fn decimal(text: &[u8]) -> Read<(Token, usize)> {
    let (mut length, mut has_point, mut has_exponent) = (0, false, false);
    while let Some(&byte) = text.get(length) {
        match byte {
            b'0'..=b'9' | b'_' => {}
            b'.' if !has_point && !has_exponent => has_point = true,
            b'e' | b'E' if !has_exponent => {
                has_exponent = true;
                length += usize::from(matches!(text.get(length + 1), Some(b'+' | b'-')));
                if !text.get(length + 1).is_some_and(u8::is_ascii_digit) {
                    return Err(complaint::empty_exponent);
                }
            }
            b'.' | b'a'..=b'z' | b'A'..=b'Z' => return Err(complaint::malformed_number),
            _ => break,
        }
        length += 1;
    }
    let mut written = text[..length].iter().copied().filter(|&byte| byte != b'_');
    if has_point || has_exponent {
        return Ok((Token::Float(float(&written.map(char::from).collect::<String>())?), length));
    }
    let append = |value: i64, digit: u8| value.checked_mul(10)?.checked_add((digit - b'0').into());
    match written.try_fold(0, append) {
        Some(value) => Ok((Token::Int(value), length)),
        None => Err(complaint::huge_integer),
    }
}

fn float(written: &str) -> Read<f64> {
    let Ok(value) = written.parse::<f64>() else { return Err(complaint::malformed_number) };
    let mut mantissa = written.bytes().take_while(|byte| !byte.is_ascii_alphabetic());
    if value.is_infinite() {
        Err(complaint::huge_float)
    } else if value == 0.0 && mantissa.any(|byte| matches!(byte, b'1'..=b'9')) {
        Err(complaint::tiny_float)
    } else {
        Ok(value)
    }
}
