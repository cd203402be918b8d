//! `writeobject` and `readobject` keep to the bytes that other Quirrel hosts use.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quirrel::{ErrorKind, Function, Vm};

/// Values in source form, and what Quirrel 4.38 writes for each.
const KNOWN: &[(&str, &str)] = &[
    ("null", "ea 01 fa"),
    ("[false, true]", "ea 51 02 10 11 fa"),
    ("[-1, 0, 1, 2]", "ea 51 04 20 21 22 23 fa"),
    ("[3, -128, 128]", "ea 51 03 24 03 24 80 25 80 00 fa"),
    ("[-32769, 2147483648]", "ea 51 02 26 ff 7f ff ff 27 00 00 00 80 00 00 00 00 fa"),
    ("[-1.0, -0.5, 0.0, 0.5, 1.0, 2.0]", "ea 51 06 30 31 32 33 34 35 fa"),
    ("0.1", "ea 37 9a 99 99 99 99 99 b9 3f fa"),
    (r#"["", "ab", "é", "ab"]"#, "ea 51 04 40 41 02 61 62 41 02 c3 a9 44 00 fa"),
    ("[[], {}]", "ea 51 02 50 60 fa"),
    ("{ a = { [1] = null } }", "ea 61 01 41 01 61 61 01 22 01 fa"),
    ("[Point(), Point()]", "ea 51 02 7f 05 50 6f 69 6e 74 24 03 70 00 24 03 fa"),
];

const HELPERS: &str = r#"
    let { blob } = require("iostream")
    ::Point <- class {
        x = 3
        function __getstate() { return this.x }
        function __setstate(x) { this.x = x }
    }
    ::encode <- function(value) {
        let output = blob(), bytes = []
        output.writeobject(value, { Point = ::Point })
        foreach (byte in output)
            bytes.append(byte)
        return bytes
    }
    ::decode <- function(bytes) {
        let input = blob()
        bytes.each(@(byte) input.writen(byte, 'b'))
        input.seek(0)
        return input.readobject({ Point = ::Point })
    }
"#;

struct Codec(Vm);

impl Codec {
    fn new(seed: u64) -> Self {
        let mut vm = Vm::with_seed(seed);
        vm.eval::<()>(HELPERS).unwrap();
        Self(vm)
    }

    fn encode(&mut self, source: &str) -> Vec<u8> {
        self.0.eval(format!("let Point = ::Point; return ::encode({source})")).unwrap()
    }

    /// Reads a value, and writes it again.
    fn recode(&mut self, bytes: &[u8]) -> quirrel::Result<Vec<u8>> {
        let recode: Function = self.0.eval("return @(bytes) ::encode(::decode(bytes))")?;
        recode.call(&mut self.0, (bytes.to_vec(),))
    }
}

fn from_hex(text: &str) -> Vec<u8> {
    text.split(' ').map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect()
}

#[test]
fn values_are_written_as_the_known_bytes() {
    let mut codec = Codec::new(1);
    for (source, bytes) in KNOWN {
        assert_eq!(codec.encode(source), from_hex(bytes), "{source}");
    }
}

#[test]
fn the_known_bytes_are_read_as_their_values() {
    let mut codec = Codec::new(1);
    for (source, bytes) in KNOWN {
        assert_eq!(codec.recode(&from_hex(bytes)).unwrap(), from_hex(bytes), "{source}");
    }
}

#[test]
fn a_float_from_a_host_with_32_bit_floats_is_read() {
    let mut codec = Codec::new(1);
    assert_eq!(codec.recode(&from_hex("ea 36 00 00 20 40 fa")).unwrap(), codec.encode("2.5"));
}

#[test]
fn lengths_and_indices_take_the_fewest_bytes() {
    let mut codec = Codec::new(1);
    let repeated = |len| format!(r#""".join(array({len}, "x"))"#);
    for (source, start) in [
        (repeated(255), "ea 41 ff"),
        (repeated(256), "ea 42 00 01"),
        (repeated(65536), "ea 43 00 00 01 00"),
        ("array(255)".to_owned(), "ea 51 ff"),
        ("array(256)".to_owned(), "ea 52 00 01 00 00"),
    ] {
        assert!(codec.encode(&source).starts_with(&from_hex(start)), "{source}");
    }
    let bytes = codec.encode(r#"array(257).map(@(_, at) $"{at}").append("255", "256")"#);
    assert!(bytes.ends_with(&from_hex("44 ff 45 00 01 fa")));
    assert_eq!(codec.recode(&bytes).unwrap(), bytes);
}

#[test]
fn the_bytes_do_not_depend_on_the_seed() {
    let source = r#"array(40).map(@(_, at) [$"a long key {at}", at]).totable()
        .__update({ [-1] = 0, [1] = 0, [0.5] = 0, [true] = 0, [[2]] = 0, [[1]] = 0, [{}] = 0 })"#;
    let first = Codec::new(0).encode(source);
    for seed in 1..8 {
        let mut codec = Codec::new(seed);
        codec.0.set_collect_always(seed == 1);
        assert_eq!(codec.encode(source), first, "seed {seed}");
    }
}

#[test]
fn data_that_is_cut_anywhere_is_an_error() {
    let mut codec = Codec::new(1);
    for (source, bytes) in KNOWN {
        let bytes = from_hex(bytes);
        for len in 0..bytes.len() {
            let message = codec.recode(&bytes[..len]).unwrap_err().to_string();
            assert!(message.contains("Unexpected end of data"), "{source} at {len}: {message}");
        }
    }
}

#[test]
fn each_kind_of_damage_is_named() {
    let mut codec = Codec::new(1);
    for (bytes, problem) in [
        ("eb 01 fa", "Invalid start marker"),
        ("ea 01 01", "Invalid end marker"),
        ("ea 80 fa", "Unsupported object type"),
        ("ea 12 fa", "Unsupported object type"),
        ("ea 28 fa", "Invalid integer type"),
        ("ea 38 fa", "Invalid float type"),
        ("ea 47 fa", "Invalid string type"),
        ("ea 53 fa", "Invalid array type"),
        ("ea 63 fa", "Invalid table type"),
        ("ea 44 00 fa", "String index out of bounds"),
        ("ea 70 00 01 fa", "Class index out of bounds"),
        ("ea 7f 01 51 01 fa", "Class not found"),
        ("ea 43 ff ff ff ff", "String too large"),
        ("ea 52 ff ff ff ff", "Array too large"),
    ] {
        let message = codec.recode(&from_hex(bytes)).unwrap_err().to_string();
        assert!(message.contains(problem), "{bytes}: {message}");
    }
}

#[test]
fn a_length_that_the_data_does_not_back_takes_no_memory() {
    let mut codec = Codec::new(1);
    codec.0.set_memory_limit(1 << 20);
    for bytes in ["ea 43 00 00 00 04", "ea 52 00 00 00 04", "ea 62 00 00 00 04"] {
        let message = codec.recode(&from_hex(bytes)).unwrap_err().to_string();
        assert!(message.contains("Unexpected end of data"), "{bytes}: {message}");
    }
}

#[test]
fn endless_nesting_is_an_error() {
    let bytes = [vec![0xEA], [0x51, 1].repeat(5000)].concat();
    let error = Codec::new(1).recode(&bytes).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::TooDeep { .. }), "{error}");
}

#[test]
fn a_write_that_fails_leaves_the_stream_as_it_was() {
    let source = r#"
        let output = require("iostream").blob()
        try { output.writeobject([array(9000, 7), print]) } catch (_) { return output.len() }"#;
    assert_eq!(Vm::new().eval::<i64>(source).unwrap(), 0);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn changed_data_is_an_error_or_a_value_that_can_be_saved(
        (_, bytes) in proptest::sample::select(KNOWN),
        place: proptest::sample::Index,
        byte: u8,
    ) {
        let (mut codec, mut bytes) = (Codec::new(1), from_hex(bytes));
        *place.get_mut(&mut bytes) = byte;
        match codec.recode(&bytes) {
            Ok(saved) => prop_assert_eq!(codec.recode(&saved)?, saved),
            Err(error) => prop_assert!(error.to_string().contains("deserialization"), "{error}"),
        }
    }
}
