#![no_main]

#[path = "../common/inputs.rs"]
#[expect(dead_code, reason = "each target calls one of them")]
mod inputs;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(inputs::read_as_text(bytes)));
