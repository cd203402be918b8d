//! The input is a pattern, a line feed and a text. The three ways to match agree.
#![no_main]

use std::cell::RefCell;

use quirrel_fuzz::{Driver, split_line};

const SCRIPT: &str = r#"
from "string" import regexp
let [source, text] = vargv
local pattern
try { pattern = regexp(source) } catch (_) { return }
foreach (start in [0, text.len() / 2]) {
  let found = pattern.search(text, start), groups = (clone pattern).capture(text, start)
  assert((found == null) == (groups == null))
  if (found == null) continue
  assert(groups.len() == pattern.subexpcount())
  assert(start <= found.begin && groups[0].begin == found.begin && groups[0].end == found.end)
  foreach (group in groups) assert(0 <= group.begin && group.begin <= group.end && group.end <= text.len())
}
assert(!pattern.match(text) || pattern.search(text).begin == 0)
"#;

thread_local!(static DRIVER: RefCell<Driver> = RefCell::new(Driver::new(SCRIPT)));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (pattern, text) = split_line(input);
    DRIVER.with_borrow_mut(|driver| driver.run((pattern, text)));
});
