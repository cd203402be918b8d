//! Times the host operations.
fn main() {}
