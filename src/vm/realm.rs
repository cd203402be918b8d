//! Where a script's outer names live: the host's names, the root table and the constant table.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use indexmap::IndexSet;

use super::Vm;
use crate::heap::{Payload, Raw, Throw, Tracer};
use crate::syntax::LanguageFlags;

/// What a friend VM may have of its own. Each table is null until it is needed.
#[derive(Clone, Copy)]
pub(crate) struct Realm {
    pub root: Raw,
    pub constants: Raw,
    /// The constant table that shows through where `constants` has no entry.
    pub inherited_constants: Raw,
    pub flags: LanguageFlags,
    /// What this realm's scripts asked the module system to keep.
    pub keepsakes: Raw,
    /// The userdata that keeps this while another realm runs. Null if no friend leads here.
    pub home: Raw,
    /// The home of the realm that the VM started with, or null in that realm.
    main: Raw,
}

impl Default for Realm {
    fn default() -> Self {
        let (none, flags) = (Raw::NULL, LanguageFlags::default());
        Self {
            root: none,
            constants: none,
            inherited_constants: none,
            flags,
            keepsakes: none,
            home: none,
            main: none,
        }
    }
}

impl Realm {
    pub fn values(&self) -> [Raw; 6] {
        [self.root, self.constants, self.inherited_constants, self.keepsakes, self.home, self.main]
    }
}

impl Payload for Realm {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.values(self.values());
    }
}

/// The names that the host exposed or registered. They are in no table, so no script can
/// replace one.
#[derive(Default)]
pub(super) struct Globals {
    pub names: IndexSet<Box<str>, ahash::RandomState>,
    pub values: Vec<Raw>,
}

impl Vm {
    pub(crate) fn set_global(&mut self, name: &str, value: Raw) {
        if let Some(slot) = self.globals.names.get_index_of(name) {
            self.globals.values[slot] = value;
            self.program.reset_memos();
        } else {
            self.globals.names.insert(name.into());
            self.globals.values.push(value);
        }
    }

    pub(crate) fn global_value(&self, name: &str) -> Option<Raw> {
        Some(self.globals.values[self.globals.names.get_index_of(name)?])
    }

    /// The home of a new realm around `root`. It does not collect.
    pub(crate) fn new_realm(&mut self, root: Raw) -> Result<Raw, Throw> {
        let Realm { inherited_constants, flags, main, .. } = self.realm;
        let mut realm = Realm { root, inherited_constants, flags, main, ..Realm::default() };
        if realm.main.is_null() {
            (realm.inherited_constants, realm.main) = (self.constant_table()?, self.realm_home());
        }
        Ok(self.heap.new_userdata(Box::new(realm), Raw::NULL))
    }

    /// The userdata that stands for the running realm. It does not collect.
    pub(crate) fn realm_home(&mut self) -> Raw {
        if self.realm.home.is_null() {
            self.realm.home = self.heap.new_userdata(Box::new(self.realm), Raw::NULL);
        }
        self.realm.home
    }

    /// Runs `work` in the realm of `home`, and goes back even after a panic.
    pub(crate) fn in_realm<T>(&mut self, home: Raw, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.realm_home();
        let result = self.scoped(|vm| {
            vm.push(outer);
            vm.switch_realm(home);
            catch_unwind(AssertUnwindSafe(|| work(vm)))
        });
        self.switch_realm(outer);
        result.unwrap_or_else(|panic| resume_unwind(panic))
    }

    /// As [`Self::in_realm`], for the realm that the VM started with.
    pub(crate) fn in_main_realm<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        if self.realm.main.is_null() { work(self) } else { self.in_realm(self.realm.main, work) }
    }

    /// Puts the running realm away in its home first, so that one that is entered again from
    /// inside another is found as it was left.
    fn switch_realm(&mut self, home: Raw) {
        if let Some(stored) = self.heap.payload_internal(self.realm.home) {
            *stored = self.realm;
        }
        if let Some(&stored) = self.heap.payload::<Realm>(home) {
            self.realm = Realm { home, ..stored };
        }
    }

    /// It does not collect.
    pub(crate) fn root_table(&mut self) -> Result<Raw, Throw> {
        if self.realm.root.is_null() {
            self.realm.root = self.table_of_group(self.library.globals)?;
        }
        Ok(self.realm.root)
    }

    /// It does not collect.
    pub(crate) fn constant_table(&mut self) -> Result<Raw, Throw> {
        if self.realm.constants.is_null() {
            self.realm.constants = self.heap.table_of(&[("SQOBJ_FLAG_IMMUTABLE", Raw::int(1))])?;
        }
        Ok(self.realm.constants)
    }
}
