//! Where a script's outer names live: the host's names, the root table and the constant table.

use indexmap::IndexSet;

use super::Vm;
use crate::heap::{Raw, Throw};
use crate::syntax::LanguageFlags;

/// What a friend VM may have of its own. Each table is null until it is needed.
#[derive(Clone, Copy)]
pub(crate) struct Realm {
    pub root: Raw,
    pub constants: Raw,
    /// The constant table that shows through where `constants` has no entry.
    pub inherited_constants: Raw,
    pub flags: LanguageFlags,
    /// The userdata that keeps this while another realm runs. Null if no friend leads here.
    pub home: Raw,
}

impl Default for Realm {
    fn default() -> Self {
        let (none, flags) = (Raw::NULL, LanguageFlags::default());
        Self { root: none, constants: none, inherited_constants: none, flags, home: none }
    }
}

impl Realm {
    pub fn values(&self) -> [Raw; 4] {
        [self.root, self.constants, self.inherited_constants, self.home]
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
