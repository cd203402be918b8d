//! The input is source text. It compiles, or gives an error that can be shown.
#![no_main]

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    if let Err(error) = quirrel_fuzz::limited_vm().compile("input", source) {
        quirrel_fuzz::render(&error);
    }
});
