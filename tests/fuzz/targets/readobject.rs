//! The input is serialized data. Whatever can be read from it can be written and read again.
#![no_main]

use std::cell::RefCell;

use quirrel_fuzz::Driver;

const SCRIPT: &str = r#"
from "iostream" import blob
class Box {
  state = null
  function __getstate() { return this.state }
  function __setstate(state) { this.state = state }
}
let classes = { Box }
function read(stream) {
  stream.seek(0)
  return stream.readobject(classes)
}
function written(value) {
  let stream = blob()
  stream.writeobject(value, classes)
  return stream
}
let input = blob()
input.writestring(vargv[0])
local value
try { value = read(input) } catch (_) { return }
let first = written(value)
assert(written(read(first)).len() <= first.len())
"#;

thread_local!(static DRIVER: RefCell<Driver> = RefCell::new(Driver::new(SCRIPT)));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    DRIVER.with_borrow_mut(|driver| driver.run((input,)));
});
