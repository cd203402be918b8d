//! Property tests for bindings and scripts, on proptest.
//!
//! A [`Checker`] runs the ready checks, each on generated inputs in fresh VMs, and reports the
//! smallest input that fails. [`Data`] and the `any_…` strategies serve properties of your own.
//!
//! *Needs the `proptest` feature.*
//!
//! | Check | Promise |
//! |---|---|
//! | [`Checker::round_trips`] | A Rust type comes back from a script as it went in. |
//! | [`Checker::ignores_table_order`] | A script gives one result under every order of tables. |
//! | [`Binding::agrees_with`] | A function gives what a Rust model gives. |
//! | [`Binding::never_panics`] | It answers any arguments with a value or an error. |
//! | [`Binding::keeps_arguments`] | It leaves its arguments unchanged. |
//! | [`Binding::leaks_nothing`] | Calling it over and over leaves no objects behind. |
//! | [`Binding::ignores_table_order`] | It gives one result under every order of tables. |
//!
//! # Examples
//!
//! ```
//! use quirrel::testing::Checker;
//!
//! let check = Checker::new(|vm| vm.register("share", |total: i64, ways: i64| total / ways));
//! let failure = check.binding("share").never_panics().unwrap_err();
//! assert_eq!(failure.input(), "share(0, 0)");
//! ```

mod answer;
mod binding;
mod checker;
mod data;
mod failure;
mod generate;
mod shrink;
mod signature;
mod source;
mod strategies;
mod subject;

pub use binding::{Binding, Prediction};
pub use checker::Checker;
pub use data::Data;
pub use failure::Failure;
pub use strategies::{
    any_array, any_data, any_float, any_frozen, any_integer, any_key, any_scalar, any_table,
    any_text,
};
