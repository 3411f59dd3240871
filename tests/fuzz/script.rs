//! Feeds any bytes to the reader, the evaluator, the report renderer, `--fix` and `--update`.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ops::fuzz::exercise(bytes));
