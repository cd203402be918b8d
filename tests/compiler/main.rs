//! What a host can rely on when it compiles: clear errors, room for large scripts, limits, and
//! the same meaning however a file was saved.

mod limits;
mod messages;
mod sizes;
mod source_files;

/// The texts of `0..count`, joined.
fn repeat(count: usize, separator: &str, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect::<Vec<_>>().join(separator)
}
