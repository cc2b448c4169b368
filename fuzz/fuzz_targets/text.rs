//! Every parser: puzzle files, positions, goals, batches, moves, partitions and course files.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| slidebase::fuzzing::read_as_everything(bytes));
