//! Runs the Rust snippets of the README and of `docs/` as tests.

#[doc = include_str!("../README.md")]
mod readme {}

#[doc = include_str!("../docs/architecture.md")]
mod architecture {}

#[doc = include_str!("../docs/async.md")]
mod futures {}

#[doc = include_str!("../docs/command.md")]
mod command {}

#[doc = include_str!("../docs/differences.md")]
mod differences {}

#[doc = include_str!("../docs/freezing.md")]
mod freezing {}

#[doc = include_str!("../docs/guide.md")]
mod guide {}

#[doc = include_str!("../docs/handles.md")]
mod handles {}

#[doc = include_str!("../docs/language.md")]
mod language {}

#[doc = include_str!("../docs/library.md")]
mod library {}

#[doc = include_str!("../docs/limits.md")]
mod limits {}

#[doc = include_str!("../docs/modules.md")]
mod modules {}

#[doc = include_str!("../docs/performance.md")]
mod performance {}

#[cfg(feature = "proptest")]
#[doc = include_str!("../docs/property-testing.md")]
mod property_testing {}
