//! The rows of the standard library in groups, and the search for one of them.

use super::Builtin;
use crate::heap::{BuiltinId, Kind, Raw, Throw};
use crate::syntax::TypeMask;
use crate::vm::Vm;

/// The functions of one module, or methods that some types or one native class share.
pub(crate) struct Group {
    pub rows: &'static [Builtin],
    /// The types of `this` that the rows accept.
    pub receiver: TypeMask,
    pub(in crate::vm) receiver_kinds: u32,
    /// Whether the rows are type methods of every type in `receiver`.
    pub are_type_methods: bool,
}

impl Group {
    pub const fn functions(rows: &'static [Builtin]) -> Self {
        Self::methods(TypeMask::ANY, rows)
    }

    pub const fn methods(receiver: TypeMask, rows: &'static [Builtin]) -> Self {
        Self { rows, receiver, receiver_kinds: Kind::set_of(receiver), are_type_methods: false }
    }

    pub const fn type_methods(receiver: TypeMask, rows: &'static [Builtin]) -> Self {
        Self { are_type_methods: true, ..Self::methods(receiver, rows) }
    }

    /// Lets the rows be called on a value of any type, as the constructor of a type is.
    pub const fn for_any_this(self) -> Self {
        Self { receiver_kinds: Kind::set_of(TypeMask::ANY), ..self }
    }
}

/// All that the VM knows of the standard library.
pub(crate) struct Library {
    pub groups: &'static [&'static Group],
    /// The functions that every script can name.
    pub globals: &'static Group,
    /// Gives the exports of the module `name`, for the script named `importer`.
    pub import: fn(vm: &mut Vm, importer: &str, name: &[u8]) -> Result<Raw, Throw>,
    /// Queues the body of an async function, and gives its future.
    pub start_task: fn(vm: &mut Vm, body: Raw) -> Result<Raw, Throw>,
}

impl Library {
    #[inline(always)]
    pub fn row(&self, id: BuiltinId) -> (&'static Group, &'static Builtin) {
        let group = self.groups[usize::from(id.group)];
        (group, &group.rows[usize::from(id.row)])
    }

    /// The rows of the groups that `wanted` accepts.
    pub fn rows(
        &self,
        wanted: impl Fn(&Group) -> bool,
    ) -> impl Iterator<Item = (BuiltinId, &'static Builtin)> {
        let groups = self.groups.iter().zip(0..).filter(move |(group, _)| wanted(group));
        groups.flat_map(|(rows, group)| {
            rows.rows.iter().zip(0..).map(move |(builtin, row)| (BuiltinId { group, row }, builtin))
        })
    }

    /// The rows of `group`, which must be one of the library's.
    pub fn rows_of(
        &self,
        group: &'static Group,
    ) -> impl Iterator<Item = (BuiltinId, &'static Builtin)> {
        self.rows(move |candidate| std::ptr::eq(candidate, group))
    }

    pub fn find(&self, group: &'static Group, name: &[u8]) -> Option<BuiltinId> {
        self.rows_of(group).find(|(_, row)| row.name.as_bytes() == name).map(|(id, _)| id)
    }

    pub fn type_methods(&self, kind: Kind) -> impl Iterator<Item = (BuiltinId, &'static Builtin)> {
        self.rows(move |group| group.are_type_methods && group.receiver.intersects(kind.mask()))
    }
}
