//! The standard library as a host meets it. What scripts see is tested in `scripts/library`.

mod capabilities;
mod costs;
mod files;
mod serialization;
