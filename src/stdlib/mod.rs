//! The globals, type methods and modules: a named function and one table row each.
//!
//! A group of rows must be listed in [`LIBRARY`], and a module in [`MODULES`].

mod capability;
mod globals;
mod output;
mod tasks;

pub use capability::Capability;

use crate::heap::{Raw, Throw};
use crate::vm::{Library, Vm};

#[rustfmt::skip]
static LIBRARY: Library = Library {
    groups: &[
        // The globals and the type methods.
        &globals::FUNCTIONS,

        // Loading modules.

        // Text, streams and the outside world.

        // Tasks and debugging.
    ],
    globals: &globals::FUNCTIONS,
    import: |_, _, _| Err(Throw::message("no modules")),
    start_task: tasks::start_task,
};

/// A module that is built when a script first asks for it, and then frozen.
struct BuiltinModule {
    name: &'static str,
    /// The module is refused unless the host has granted one of these. Empty if it needs none.
    needs: &'static [Capability],
    /// Gives the table of exports. No collection may run while it holds an unpushed value.
    build: fn(&mut Vm) -> Result<Raw, Throw>,
}

#[rustfmt::skip]
static MODULES: &[BuiltinModule] = &[
    // Types and numbers.

    // Loading modules.

    // Text, streams and the outside world.

    // Tasks and debugging.
];

impl Vm {
    /// Creates a VM whose scripts can reach no files, processes or environment.
    ///
    /// It has a memory limit of 1 GiB, no limit on time, and a random seed for table order.
    pub fn new() -> Self {
        Self::with_library(&LIBRARY)
    }
}

impl Default for Vm {
    fn default() -> Self {
        Self::new()
    }
}
