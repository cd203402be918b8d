//! Calls to built-ins, and the lookup of type methods.

use super::builtin::Body;
use super::message::{native_arity_error, parameter_type_error};
use super::{Args, Builtin, Group, Library, Vm};
use crate::heap::{BuiltinId, Heap, Hint, Kind, NativeBody, Raw, Throw};

/// The fuel for searching the library for a type method.
const SEARCH_FUEL: usize = 6;

/// Where the callee, `this` and the arguments of a native lie on the stack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Call {
    pub base: usize,
    pub count: usize,
}

impl Call {
    #[inline(always)]
    pub fn this(self, vm: &Vm) -> Raw {
        vm.fiber.stack[self.base + 1]
    }

    /// The argument at `index`, or null if there is none.
    #[inline(always)]
    pub fn get(self, vm: &Vm, index: usize) -> Raw {
        self.optional(vm, index).unwrap_or(Raw::NULL)
    }

    #[inline(always)]
    pub fn optional(self, vm: &Vm, index: usize) -> Option<Raw> {
        (index < self.count).then(|| vm.fiber.stack[self.base + 2 + index])
    }

    /// The stack slots of the arguments.
    #[inline(always)]
    pub fn slots(self) -> std::ops::Range<usize> {
        self.base + 2..self.base + 2 + self.count
    }
}

/// A type method that a script has used. Instructions remember its position as their hint.
#[derive(Clone, Copy)]
pub(super) struct TypeMethod {
    pub name: Raw,
    receiver: Kind,
    function: Raw,
}

impl TypeMethod {
    #[inline(always)]
    fn serves(&self, object: Raw, name: u32) -> bool {
        self.name.id() == name && object.is(self.receiver)
    }
}

/// A type method that is still where `hint` says.
#[inline(always)]
pub(super) fn hinted_type_method(
    known: &[TypeMethod],
    object: Raw,
    name: u32,
    hint: &Hint,
) -> Option<Raw> {
    known
        .get(usize::from(hint.get()))
        .filter(|method| method.serves(object, name))
        .map(|method| method.function)
}

/// Finds a type method that has been used before, by its name.
#[inline]
pub(super) fn known_type_method(
    known: &[TypeMethod],
    object: Raw,
    name: u32,
    hint: &Hint,
) -> Option<Raw> {
    hinted_type_method(known, object, name, hint).or_else(|| {
        let position = known.iter().position(|method| method.serves(object, name))?;
        hint.set(position as u8);
        Some(known[position].function)
    })
}

/// Calls a leaf whose arguments are right. `None` leaves everything to [`Vm::call_builtin`].
#[inline(always)]
pub(super) fn try_leaf(
    library: &Library,
    heap: &mut Heap,
    id: BuiltinId,
    args: Args<'_>,
) -> Option<Raw> {
    let (group, row) = library.row(id);
    let fits = row.takes(args.all.len())
        && args.this.is_among(group.receiver_kinds)
        && row.misfit(args.all).is_none();
    if fits { row.try_on_heap(heap, args) } else { None }
}

impl Vm {
    /// The row of a built-in, bound or not.
    pub(crate) fn builtin_row(&self, function: Raw) -> Option<(&'static Group, &'static Builtin)> {
        match self.heap.native(function).map(|native| &native.body) {
            Some(&NativeBody::Builtin(id)) => Some(id),
            _ => BuiltinId::of(function),
        }
        .map(|id| self.library.row(id))
    }

    /// Calls `callee` without laying out a call, if it is a leaf that succeeds.
    #[inline]
    pub(super) fn try_builtin(&mut self, callee: Raw, this: Raw, all: &[Raw]) -> Option<Raw> {
        let id = BuiltinId::of(callee).filter(|_| !self.heap.meter.wants_collection())?;
        try_leaf(self.library, &mut self.heap, id, Args { this, all })
    }

    /// Calls the built-in in the slot `call.base`. `None` means that it has put another call,
    /// of one argument fewer, in its place.
    #[inline]
    pub(super) fn call_builtin(&mut self, call: Call) -> Result<Option<Raw>, Throw> {
        let callee = self.fiber.stack[call.base];
        if let Some(this) = self.heap.native(callee).and_then(|native| native.this) {
            self.fiber.stack[call.base + 1] = this;
        }
        let (group, row) =
            self.builtin_row(callee).ok_or_else(|| super::message::not_callable(callee))?;
        self.check_arguments(group, row, call)?;
        match row.body {
            Body::Full(body) => body(self, call).map(Some),
            Body::Leaf(body) => self.with_room(&[], |vm| {
                let args = Args { this: call.this(vm), all: &vm.fiber.stack[call.slots()] };
                body(&mut vm.heap, args).map(Some)
            }),
            Body::Forward if call.count == 0 => {
                Err(Throw::message("wrong number of parameters: 'this' is missing"))
            }
            Body::Forward => {
                self.heap.meter.spend(1 + call.count / 8)?;
                self.fiber.stack.copy_within(call.base + 1..call.slots().end, call.base);
                Ok(None)
            }
        }
    }

    #[inline]
    fn check_arguments(&self, group: &Group, row: &Builtin, call: Call) -> Result<(), Throw> {
        if !row.takes(call.count) {
            return Err(native_arity_error(row.name, call.count, row.required, row.takes_more));
        }
        let this = call.this(self);
        if !this.is_among(group.receiver_kinds) {
            return Err(parameter_type_error(row.name, 0, group.receiver, this));
        }
        let arguments = &self.fiber.stack[call.slots()];
        row.misfit(arguments).map_or(Ok(()), |at| {
            let mask = row.parameters().get(at).map(|&(_, mask)| mask).or(row.variadic);
            Err(parameter_type_error(
                row.name,
                at + 1,
                mask.unwrap_or(group.receiver),
                arguments[at],
            ))
        })
    }

    /// `object.$key`
    pub(crate) fn type_method(&mut self, object: Raw, key: Raw) -> Option<Raw> {
        self.heap.string(key)?;
        known_type_method(&self.type_methods, object, key.id(), &Hint::new(0)).or_else(|| {
            let receiver = object.kind();
            self.heap.meter.owe(SEARCH_FUEL);
            let name = self.heap.bytes(key);
            let (id, _) =
                self.library.type_methods(receiver).find(|(_, row)| row.name.as_bytes() == name)?;
            self.type_methods.push(TypeMethod { name: key, receiver, function: id.value() });
            Some(id.value())
        })
    }

    /// A table of the functions of `group`. It does not collect.
    pub(crate) fn table_of_group(&mut self, group: &'static Group) -> Result<Raw, Throw> {
        let rows = self.library.rows_of(group).map(|(id, row)| (row.name, id.value()));
        self.heap.table_of(&rows.collect::<Vec<_>>())
    }

    /// A locked class with the given methods. It does not collect.
    pub(crate) fn class_of_rows(
        &mut self,
        base: Option<Raw>,
        rows: impl Iterator<Item = (BuiltinId, &'static Builtin)>,
    ) -> Result<Raw, Throw> {
        let class = self.heap.new_class(base)?;
        for (id, row) in rows {
            let name = self.heap.intern(row.name);
            self.heap.add_member(class, name, id.value(), true)?;
        }
        self.heap.lock_class(class);
        Ok(class)
    }
}
