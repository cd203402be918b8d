//! Numbers, strings and bytes lose nothing silently.

use std::ffi::CString;
use std::net::Ipv4Addr;
use std::num::NonZeroU8;

use quirrel::{ValueRef, Vm};

use crate::{assert_crosses, read, read_error, write_error};

#[test]
fn integers_of_every_width_cross_if_they_fit() {
    assert_crosses((i8::MIN, u8::MAX, u32::MAX), "[-128, 255, 4294967295]");
    assert_crosses(i64::MAX as u64, "9223372036854775807");
    assert_crosses((i128::from(i64::MIN), 7u128), "[-9223372036854775808, 7]");
}

#[test]
fn an_integer_beyond_64_signed_bits_is_refused() {
    let too_wide = "does not fit a script's 64-bit signed integer";
    assert_eq!(write_error([0, 1 << 63, u64::MAX]), format!("[1]: 9223372036854775808 {too_wide}"));
    assert_eq!(write_error(i128::from(i64::MIN) - 1), format!("-9223372036854775809 {too_wide}"));
    assert!(write_error(u128::MAX).ends_with(too_wide));
}

#[test]
fn nothing_is_coerced() {
    assert_eq!(read_error::<u8>("300"), "expected an integer in 0..=255, found 300");
    assert_eq!(read_error::<u64>("-1"), "expected an integer that is not negative, found -1");
    assert_eq!(read_error::<i64>("2.0"), "expected an integer, found 2.0");
    assert_eq!(read_error::<bool>("0"), "expected a bool, found the integer 0");
    assert_eq!(read_error::<String>("5"), "expected a string, found 5");
    assert_eq!(read_error::<()>("5"), "expected null, found 5");
    assert_eq!(read_error::<NonZeroU8>("0"), "expected a nonzero u8, found 0");
}

#[test]
fn a_float_takes_the_integers_that_it_holds() {
    assert_eq!(read::<f64>("3").unwrap(), 3.0);
    assert!(read_error::<f64>("9007199254740993").contains("holds exactly"));
    assert_eq!(read::<f32>("0.1").unwrap(), 0.1);
    assert!(read_error::<f32>("1e300").contains("range of `f32`"));
}

#[test]
fn special_floats_keep_their_bits() {
    let floats = [f64::NAN, -0.0, f64::INFINITY, f64::MIN_POSITIVE];
    let mut vm = Vm::new();
    vm.expose("floats", &floats).unwrap();
    let back: [f64; 4] = vm.exposed("floats").unwrap().deserialize().unwrap();
    assert_eq!(back.map(f64::to_bits), floats.map(f64::to_bits));
}

#[test]
fn text_crosses_as_strings() {
    assert_crosses(('é', "a\0b".to_owned()), r#"["é", "a\u0000b"]"#);
    assert_crosses(Ipv4Addr::LOCALHOST, r#""127.0.0.1""#);
    assert!(read_error::<char>(r#""ab""#).starts_with("expected a string of one character"));
}

#[test]
fn bytes_are_a_string_and_a_vector_of_them_is_an_array() {
    assert_crosses(CString::new(*b"a\xff").unwrap(), r#""a\xff""#);
    assert_crosses(vec![97u8, 255], "[97, 255]");
    assert_eq!(read::<CString>("[97, 98]").unwrap(), c"ab".to_owned());
    assert!(read_error::<String>(r#""\xff""#).starts_with("expected a UTF-8 string"));
}

#[test]
fn strings_and_bytes_can_be_borrowed() {
    let mut vm = Vm::new();
    let pair: ValueRef = vm.eval(r#"["text", "\xff"]"#).unwrap();
    let (text, bytes): (&str, &[u8]) = pair.deserialize().unwrap();
    assert_eq!((text, bytes), ("text", &b"\xff"[..]));
    assert!(std::ptr::eq(text, pair.get(0).unwrap().to::<&str>().unwrap()));
}

#[test]
fn nulls_keep_their_place_in_an_array() {
    assert_crosses(vec![Some(1), None, Some(2), None], "[1, null, 2, null]");
    assert_eq!(read_error::<Vec<String>>(r#"["x", null]"#), "[1]: expected a string, found null");
}

#[test]
fn a_tuple_needs_its_exact_length() {
    let expected = "expected an array of length 2, found one of length";
    assert_eq!(read_error::<(u8, u8)>("[1, 2, 3]"), format!("{expected} 3"));
    assert_eq!(read_error::<[u8; 2]>("[1]"), format!("{expected} 1"));
}
