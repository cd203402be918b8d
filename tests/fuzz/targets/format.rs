//! The input is a format, a line feed, and bytes that serve as an integer, a float and a string.
#![no_main]

use std::cell::RefCell;

use quirrel_fuzz::{Driver, split_line};

const SCRIPT: &str = r#"
from "string" import format
let [template, int, float, text] = vargv
foreach (values in [[int, int, int], [float, float, float], [text, text, text], [int, float, text], [true, null, []], []]) {
  local result
  try { result = format.acall([null, template].extend(values)) } catch (_) { continue }
  assert(template.contains("%") || result == template)
}
template.subst(int, float, { [text] = text })
"#;

thread_local!(static DRIVER: RefCell<Driver> = RefCell::new(Driver::new(SCRIPT)));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (template, text) = split_line(input);
    let bits = text.iter().take(8).fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    let arguments = (template, bits as i64, f64::from_bits(bits), text);
    DRIVER.with_borrow_mut(|driver| driver.run(arguments));
});
