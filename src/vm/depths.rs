//! The limits on nesting.

/// How deep things may nest. Going deeper is an error that scripts can catch.
///
/// # Examples
///
/// ```
/// let mut vm = quirrel::Vm::new();
/// let mut depths = vm.depths();
/// depths.calls = 100;
/// vm.set_depths(depths);
/// let error = vm.eval::<()>("function dive() { dive() } dive()").unwrap_err();
/// assert!(matches!(error.kind(), quirrel::ErrorKind::TooDeep { .. }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Depths {
    /// The script calls in progress in one thread. They take no Rust stack. 200,000 by default.
    pub calls: usize,
    /// The calls from Rust into scripts in progress at once: callbacks, metamethods, threads and
    /// imports. 200 by default.
    pub callbacks: usize,
    /// The nesting of statements and expressions in source text. 512 by default.
    pub source: usize,
    /// The nesting of data that is converted or serialized. 256 by default.
    pub data: usize,
    /// The bytes of Rust stack that all of these may take together, counted from the host's
    /// outermost call. 1 MiB by default, which suits a thread of 2 MiB.
    pub stack_bytes: usize,
}

impl Default for Depths {
    fn default() -> Self {
        Self { calls: 200_000, callbacks: 200, source: 512, data: 256, stack_bytes: 1 << 20 }
    }
}
