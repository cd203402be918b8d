//! The globals, type methods and modules: a named function and one table row each.
//!
//! Each part lists its groups of rows in its own `GROUPS`.

mod capability;
mod datetime;
mod debug;
mod globals;
mod introspection;
mod io;
mod iostream;
mod math;
mod methods;
mod modules;
mod native_class;
mod os;
mod output;
mod string;
mod system;
mod tasks;
mod types;

pub use capability::Capability;
pub use modules::{FolderLoader, Loader};
pub use tasks::Future;

use crate::heap::{Raw, Throw};
use crate::vm::{Group, Library, Vm};

const PARTS: &[&[&Group]] = &[
    globals::GROUPS,
    methods::GROUPS,
    introspection::GROUPS,
    modules::GROUPS,
    types::GROUPS,
    math::GROUPS,
    string::GROUPS,
    iostream::GROUPS,
    io::GROUPS,
    system::GROUPS,
    datetime::GROUPS,
    tasks::GROUPS,
    debug::GROUPS,
];

static MODULES: &[BuiltinModule] = &[
    modules::MODULE,
    types::MODULE,
    math::MODULE,
    string::MODULE,
    iostream::MODULE,
    io::MODULE,
    system::MODULE,
    datetime::MODULE,
    tasks::MODULE,
    debug::MODULE,
];

static LIBRARY: Library = Library {
    groups: &all_groups::<{ group_count(PARTS) }>(),
    globals: &globals::FUNCTIONS,
    import: modules::import,
    start_task: tasks::start_task,
};

const fn group_count(parts: &[&[&Group]]) -> usize {
    match parts {
        [first, rest @ ..] => first.len() + group_count(rest),
        [] => 0,
    }
}

const fn all_groups<const N: usize>() -> [&'static Group; N] {
    let mut groups = [&globals::FUNCTIONS; N];
    let (mut parts, mut free) = (PARTS, groups.as_mut_slice());
    while let [part, rest @ ..] = parts {
        let (room, beyond) = free.split_at_mut(part.len());
        room.copy_from_slice(part);
        (parts, free) = (rest, beyond);
    }
    groups
}

/// A module that is built when a script first asks for it, and then frozen.
struct BuiltinModule {
    name: &'static str,
    /// The module is refused unless the host has granted one of these. Empty if it needs none.
    needs: &'static [Capability],
    /// Gives the table of exports. No collection may run while it holds an unpushed value.
    build: fn(&mut Vm) -> Result<Raw, Throw>,
}

impl BuiltinModule {
    fn is_granted(&self, vm: &Vm) -> bool {
        Capability::is_any_granted(self.needs, vm)
    }
}

/// The table of a module that exports more than one group of functions. It does not collect.
fn exports(vm: &mut Vm, groups: &[&'static Group], others: &[(&str, Raw)]) -> Result<Raw, Throw> {
    let rows = groups.iter().flat_map(|group| vm.library.rows_of(group));
    let functions = rows.map(|(id, row)| (row.name, id.value()));
    vm.heap.table_of(&functions.chain(others.iter().copied()).collect::<Vec<_>>())
}

impl Vm {
    /// Creates a VM whose scripts can reach no files, processes or environment.
    ///
    /// It has a memory limit of 1 GiB, no limit on time, and a random seed for table order.
    #[doc(alias = "sq_open")]
    pub fn new() -> Self {
        Self::with_library(&LIBRARY)
    }

    /// As [`new`](Self::new), with the [`seed`](Self::seed) of an earlier VM. The same steps then
    /// give the same order of tables, so a failure can be replayed.
    pub fn with_seed(seed: u64) -> Self {
        let mut vm = Self::new();
        vm.heap.seed = seed;
        vm
    }
}

impl Default for Vm {
    fn default() -> Self {
        Self::new()
    }
}
