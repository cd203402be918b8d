//! The one primitive under `foreach`, the host's cursors and the built-ins that visit elements.
//!
//! A cursor is a value, so that it fits a register. Whoever holds one must keep it reachable.

use super::{Call, Callback, Vm};
use crate::heap::{Heap, Kind, Metamethod, Raw, Throw};

/// Steps through an array, a table, a string or a few members. The outer `None` is for the rest.
#[inline(always)]
pub(super) fn next_plainly(
    heap: &mut Heap,
    container: Raw,
    cursor: &mut Raw,
) -> Option<Option<(Raw, Raw)>> {
    let index = cursor.bits() as usize;
    let item = if container.is(Kind::Array) {
        heap.items(container).get(index)
    } else if container.is(Kind::Table) {
        return Some(heap.boxed_table_next(container, cursor));
    } else if let Some(bytes) = heap.string(container) {
        bytes.get(index).map(|&byte| Raw::int((byte as i8).into()))
    } else {
        return heap.member_next(container, cursor);
    };
    *cursor = Raw::index(index + usize::from(item.is_some()));
    Some(item.map(|item| (Raw::index(index), item)))
}

/// A container and its cursor, kept on the stack by a native.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    slot: usize,
}

/// A walk over an array or a table, and a script's function to call on the way.
#[derive(Clone, Copy)]
pub(crate) struct Visitor {
    pub container: Raw,
    pub callback: Callback,
    walk: Walk,
}

impl Visitor {
    #[inline(always)]
    pub fn next(self, vm: &mut Vm) -> Result<Option<(Raw, Raw)>, Throw> {
        vm.next(self.walk)
    }

    #[inline(always)]
    pub fn visit(self, vm: &mut Vm, key: Raw, value: Raw) -> Result<Raw, Throw> {
        self.callback.call(vm, [value, key, self.container])
    }

    /// The next key and value that the function accepts.
    #[inline]
    pub fn next_accepted(self, vm: &mut Vm) -> Result<Option<(Raw, Raw)>, Throw> {
        while let Some((key, value)) = self.next(vm)? {
            if self.visit(vm, key, value)?.is_truthy() {
                return Ok(Some((key, value)));
            }
        }
        Ok(None)
    }
}

impl Vm {
    /// Walks the `this` of a native, whose first argument is the function.
    pub(crate) fn visitor(&mut self, call: Call) -> Result<Visitor, Throw> {
        let (container, callback) = (call.this(self), Callback::new(self, call.get(self, 0)));
        Ok(Visitor { container, callback, walk: self.walk(container)? })
    }

    /// The cursor that comes before the first element.
    pub(crate) fn start_iteration(&mut self, container: Raw) -> Result<Raw, Throw> {
        let delegate = self.heap.delegate(container);
        match container.kind() {
            Kind::Array | Kind::String | Kind::Generator => Ok(Raw::int(0)),
            Kind::Table => Ok(self.heap.boxed_table_cursor(container)),
            _ if let Some(cursor) = self.heap.member_cursor(container) => Ok(cursor),
            _ if self.has_next_index(container) => Ok(Raw::NULL),
            Kind::UserData if !delegate.is_null() => Ok(self.heap.boxed_table_cursor(delegate)),
            Kind::Class | Kind::Instance => {
                let keys = self.heap.member_keys(container);
                self.heap.meter.spend(keys.len() / 2)?;
                Ok(self.heap.adopt_array(keys))
            }
            _ => Err(not_iterable(container)),
        }
    }

    fn has_next_index(&self, container: Raw) -> bool {
        !container.is(Kind::Class)
            && self.heap.metamethod(container, Metamethod::NextIndex).is_some()
    }

    /// The next key and value of anything but a generator. The container must be reachable.
    pub(crate) fn iterate(
        &mut self,
        container: Raw,
        cursor: &mut Raw,
    ) -> Result<Option<(Raw, Raw)>, Throw> {
        if let Some(pair) = next_plainly(&mut self.heap, container, cursor) {
            return Ok(pair);
        }
        // A `_nexti` that appears in mid-loop must not be handed the cursor of a table.
        if self.has_next_index(container) && !cursor.is(Kind::Cursor) {
            return self.iterate_by_metamethod(self.heap.reference(container), cursor);
        }
        match container.kind() {
            Kind::UserData => Ok(self.heap.boxed_table_next(self.heap.delegate(container), cursor)),
            Kind::Class | Kind::Instance => {
                let key = self.heap.items_mut(*cursor)?.pop();
                Ok(key.map(|key| (key, self.heap.member(container, key).unwrap_or(Raw::NULL))))
            }
            _ => Err(not_iterable(container)),
        }
    }

    fn iterate_by_metamethod(
        &mut self,
        container: Raw,
        cursor: &mut Raw,
    ) -> Result<Option<(Raw, Raw)>, Throw> {
        let key = self.intercept(container, Metamethod::NextIndex, &[*cursor]).transpose()?;
        let Some(key) = key.filter(|key| !key.is_null()) else { return Ok(None) };
        *cursor = key;
        let value = self
            .get(container, key)
            .map_err(|throw| throw.reworded("_nexti returned an invalid idx"))?;
        Ok(Some((key.seen_through(container), value)))
    }

    /// Starts a walk that lasts as long as what the running native pushes.
    pub(crate) fn walk(&mut self, container: Raw) -> Result<Walk, Throw> {
        let cursor = self.start_iteration(container)?;
        let slot = self.push(container);
        [cursor, Raw::NULL, Raw::NULL].into_iter().for_each(|value| _ = self.push(value));
        Ok(Walk { slot })
    }

    /// The next key and value, which stay reachable until the step after. It spends fuel.
    #[inline(always)]
    pub(crate) fn next(&mut self, Walk { slot }: Walk) -> Result<Option<(Raw, Raw)>, Throw> {
        self.heap.meter.spend(1)?;
        let (container, mut cursor) = (self.fiber.stack[slot], self.fiber.stack[slot + 1]);
        let pair = match next_plainly(&mut self.heap, container, &mut cursor) {
            Some(pair) => pair,
            None => self.iterate(container, &mut cursor)?,
        };
        if let (Some((key, value)), Some(held)) =
            (pair, self.fiber.stack[slot + 1..].first_chunk_mut())
        {
            *held = [cursor, key, value];
        }
        Ok(pair)
    }
}

fn not_iterable(value: Raw) -> Throw {
    Throw::wrong_type(format!("cannot iterate {}", value.type_name()))
}
