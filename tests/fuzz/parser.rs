#![no_main]

libfuzzer_sys::fuzz_target!(|line: &str| cardroom::check_parser(line));
