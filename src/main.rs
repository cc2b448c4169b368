//! The `slidebase` command.
fn main() {}
