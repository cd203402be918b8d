//! The Quirrel scripting language, version 4.38, embedded in safe Rust.
//!
//! A host gives scripts its configuration as frozen tables and its functions as plain closures, and
//! holds script values through typed handles. There is no `unsafe`, no C and no stack to balance.
//!
//! ```
//! # #[cfg(feature = "serde")] {
//! use quirrel::{ErrorKind, Function, Vm};
//!
//! #[derive(serde::Serialize)]
//! struct Config {
//!     unit_price: i64,
//!     most: i64,
//! }
//!
//! let mut vm = Vm::new();
//! vm.expose("config", &Config { unit_price: 40, most: 100 })?;
//! vm.register("clamp", |v: i64, lo: i64, hi: i64| v.max(lo).min(hi))?;
//!
//! let price: Function = vm.eval("return @(n) clamp(n * config.unit_price, 0, config.most)")?;
//! assert_eq!(price.call::<i64>(&mut vm, (3,))?, 100);
//!
//! let refused = vm.eval::<()>("config.most = 0").unwrap_err();
//! assert!(matches!(refused.kind(), ErrorKind::Frozen { .. }));
//! # }
//! # Ok::<(), quirrel::Error>(())
//! ```
//!
//! # Running scripts
//!
//! [`Vm::eval`] runs source text and converts its result to the type that you ask for.
//! [`Vm::compile`] makes a [`Function`] to call many times. Unknown names are compile errors, so
//! expose and register first. [`IntoValue`] and [`FromValue`] list the conversions, none of which
//! loses anything silently.
//!
//! # Handles
//!
//! [`Table`], [`Array`], [`Str`], [`Function`], [`Class`], [`Instance`], [`UserData`],
//! [`Generator`], [`Thread`] and [`WeakRef`] are handles, and a [`Value`] is any of them or a
//! scalar. A handle keeps its object alive, is `Send`, and is used together with its VM. A method
//! that takes `&Vm` runs no script and changes nothing; one that may takes `&mut Vm`.
//!
//! ```
//! let mut vm = quirrel::Vm::new();
//! let scores = vm.create_table()?;
//! scores.new_slot(&mut vm, "ada", 3)?; // `<-` creates a slot,
//! scores.set(&mut vm, "ada", 4)?; // and `=` needs one.
//! assert!(scores.set(&mut vm, "bob", 1).is_err());
//! assert_eq!(scores.raw_get::<i64>(&vm, "ada")?, 4); // Raw access runs no metamethod.
//!
//! let view = scores.freeze();
//! assert!(view.raw_set(&mut vm, "ada", 0).is_err());
//! # Ok::<(), quirrel::Error>(())
//! ```
//!
//! [`Table::freeze`] makes one reference immutable, along with all that is read through it.
//! [`Table::freeze_in_place`] and [`Table::deep_freeze`] do so for the objects themselves.
//! [`ValueRef`] reads nested data without making handles, and a [`Cursor`] steps through a
//! container that may change meanwhile. The order of a table differs from one VM to the next;
//! [`Vm::with_seed`] repeats it.
//!
//! If you know the C API, search these pages for a name such as `sq_newslot`.
//!
//! # Host functions and types
//!
//! [`Vm::register`] takes a closure with typed arguments; [`HostFn`](bounds::HostFn) lists what it
//! can take and return. A [`HostType`] gives a Rust type a constructor, methods and fields. State
//! that scripts must not reach lives in the [`Registry`].
//!
//! ```
//! use quirrel::{HostType, TypeBuilder, Vm};
//!
//! struct Basket {
//!     cents: i64,
//! }
//!
//! impl HostType for Basket {
//!     const NAME: &str = "Basket";
//!
//!     fn declare(t: &mut TypeBuilder<Self>) {
//!         t.constructor(|| Basket { cents: 0 })
//!             .getter("cents", |basket| basket.cents)
//!             .method("add", |basket: &mut Self, cents: i64| basket.cents += cents);
//!     }
//! }
//!
//! let mut vm = Vm::new();
//! vm.register_type::<Basket>()?;
//! vm.register("parse", |text: &str| text.parse::<i64>())?;
//! assert_eq!(vm.eval::<i64>(r#"let b = Basket(); b.add(parse("250")); b.cents"#)?, 250);
//! # Ok::<(), quirrel::Error>(())
//! ```
//!
//! # Errors
//!
//! An [`Error`] has an [`ErrorKind`] to match on, the script's call stack, the value that was thrown
//! and the host's own error, if there was one. It prints the position and the source line, and
//! works with `?` into `anyhow`. A panic in a host function becomes an error that no script can
//! catch, and the VM stays usable.
//!
//! ```
//! let mut vm = quirrel::Vm::new();
//! let error = vm.eval_named::<i64>("rules.nut", "let limits = { burst = 5 }\nlimits.brust").unwrap_err();
//! assert_eq!(error.message(), "the table has no key `brust`; did you mean `burst`?");
//! assert_eq!(error.stack()[0].line(), 2);
//! ```
//!
//! # Scripts that you do not trust
//!
//! A new VM reaches no files, processes, environment or clock until the host [grants](Vm::grant) a
//! [`Capability`]. It has a [memory limit](Vm::set_memory_limit) of 1 GiB and bounds on
//! [nesting](Depths), but no limit on time: set [fuel](Vm::set_fuel) or a
//! [deadline](Vm::set_deadline), or keep an [`InterruptHandle`]. A [`Friend`] gives each request
//! globals of its own.
//!
//! ```
//! let mut vm = quirrel::Vm::new();
//! vm.set_fuel(10_000);
//! let error = vm.eval::<()>("while (true) try { while (true) {} } catch (_) {}").unwrap_err();
//! assert!(error.kind().is_limit());
//! ```
//!
//! # Modules and async functions
//!
//! Scripts import native modules from [`Vm::register_module`], and script modules from a [`Loader`]
//! such as a map or a [`FolderLoader`]. [`Vm::reload_modules`] runs them afresh. An `async`
//! function gives a [`Future`], and runs in [`Vm::run_tasks`].
//!
//! ```
//! use std::collections::HashMap;
//!
//! use quirrel::{Function, Future, Vm};
//!
//! let mut vm = Vm::new();
//! vm.set_loader(HashMap::from([("greet.nut", r#"return async @(name) $"hello, {await name}""#)]));
//! let greet: Function = vm.require("greet.nut")?;
//!
//! let name = vm.create_future()?;
//! let greeting: Future = greet.call(&mut vm, (&name,))?;
//! name.resolve(&mut vm, "Ada")?;
//! vm.run_tasks()?;
//! assert_eq!(greeting.result(&mut vm)?, Some("hello, Ada"));
//! # Ok::<(), quirrel::Error>(())
//! ```
//!
//! # Cargo features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `serde` | Yes | `Vm::expose`, `ValueRef::deserialize`, and `Serde<T>` for arguments and results |
//! | `proptest` | No | The `testing` module: strategies and ready checks for property-testing bindings |
//! | `cli` | No | The `quirrel` command, which runs and checks scripts |
//!
//! Everything else on this page needs no feature. [`Vm::expose_value`] exposes a handle or a plain
//! Rust value without serde.
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod api;
mod bytecode;
mod compile;
mod heap;
#[cfg(all(doctest, feature = "serde"))]
mod manual;
mod stdlib;
mod syntax;
#[cfg(feature = "proptest")]
pub mod testing;
mod vm;

#[cfg(feature = "serde")]
pub use api::Serde;
pub use api::{
    Array, Class, Cursor, Error, ErrorKind, Friend, FromValue, Function, Generator, HostType,
    Instance, InterruptHandle, IntoArgs, IntoValue, Registry, Rest, Result, StackFrame, State, Str,
    Table, This, Thread, Trace, Tracer, Type, TypeBuilder, UserData, Value, ValueRef, WeakRef,
};
pub use stdlib::{Capability, FolderLoader, Future, Loader};
pub use vm::{Depths, Vm};

/// The traits that say what a method accepts. The crate implements them, and only generic code
/// needs to name them.
pub mod bounds {
    pub use crate::api::{AsKey, FromValueRef, HostError, HostFn, HostFnMut, HostMethod};
}
