//! What a host can rely on when it compiles: clear errors, room for large scripts, and limits.

mod limits;
mod messages;
mod sizes;

/// The texts of `0..count`, joined.
fn repeat(count: usize, separator: &str, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect::<Vec<_>>().join(separator)
}
