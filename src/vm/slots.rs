//! Reading, writing, creating and deleting slots, by the language's rules or raw.
//!
//! Opcodes, handles and type methods all come here; `docs/handles.md` gives the order of lookup.

use super::Vm;
use super::message::named;
use crate::heap::{Fault, Heap, Kind, Metamethod, Raw, Throw};

/// An own slot, element, member or byte.
#[inline(always)]
pub(crate) fn raw_find(heap: &Heap, object: Raw, key: Raw) -> Option<Raw> {
    if object.is(Kind::Array) {
        heap.items(object).get(key.to_int()? as usize)
    } else if object.is(Kind::Table) {
        heap.table_get(object, key)
    } else if let Some(bytes) = heap.string(object) {
        let index = key.to_int()?;
        let index = if index < 0 { index + bytes.len() as i64 } else { index };
        Some(Raw::int((*bytes.get(index as usize)? as i8).into()))
    } else {
        heap.member(object, key)
    }
}

/// The error for a key that `object` does not have.
#[cold]
pub(crate) fn missing(heap: &Heap, object: Raw, key: Raw) -> Throw {
    let len = if object.is(Kind::Array) {
        Some(heap.items(object).len())
    } else {
        heap.string(object).map(<[u8]>::len)
    };
    match len.filter(|_| key.to_int().is_some()) {
        Some(len) => Fault::OutOfRange { index: key, len },
        None => Fault::MissingKey { key, container: object },
    }
    .into()
}

/// Overwrites or creates an own slot, or overwrites an element or a field.
pub(crate) fn raw_set(heap: &mut Heap, object: Raw, key: Raw, value: Raw) -> Result<(), Throw> {
    let was_there = match object.kind() {
        Kind::Table => return heap.table_insert(object, key, value),
        Kind::Class => return heap.add_member(object, key, value, false),
        Kind::Instance => heap.replace_member(object, key, value)?,
        Kind::Array => {
            heap.check_writable(object, Some(key))?;
            key.to_int()
                .and_then(|index| heap.replace_item(object, index as usize, value))
                .is_some()
        }
        _ => return Err(Throw::wrong_type("rawset works only on array/table/class and instance")),
    };
    if was_there { Ok(()) } else { Err(missing(heap, object, key)) }
}

fn bad_index(object: Raw, key: Raw) -> Throw {
    Throw::wrong_type(format!("cannot store in {} under {}", named(object), named(key)))
        .reworded(format!("indexing {} with {}", object.type_name(), key.type_name()))
}

impl Vm {
    /// `object?[key]`, with `None` for a miss.
    #[inline]
    pub(crate) fn find(&mut self, object: Raw, key: Raw) -> Result<Option<Raw>, Throw> {
        match raw_find(&self.heap, object, key) {
            None if object.kind().is_freezable() => self.find_inherited(object, key),
            found => Ok(found),
        }
    }

    /// `object[key]`
    #[inline]
    pub(crate) fn get(&mut self, object: Raw, key: Raw) -> Result<Raw, Throw> {
        self.find(object, key)?.ok_or_else(|| missing(&self.heap, object, key))
    }

    /// `object?.key`, which sees type methods last.
    pub(crate) fn find_member(&mut self, object: Raw, key: Raw) -> Result<Option<Raw>, Throw> {
        Ok(self.find(object, key)?.or_else(|| self.type_method(object, key)))
    }

    fn find_inherited(&mut self, object: Raw, key: Raw) -> Result<Option<Raw>, Throw> {
        self.scoped(|vm| {
            vm.push(key);
            let first = vm.push(vm.heap.reference(object));
            let mut link = vm.heap.delegate(object);
            while !link.is_null() {
                if let Some(found) = vm.heap.table_get(link, key) {
                    return Ok(Some(found));
                }
                link = vm.pass_link(link, first)?;
            }
            vm.ask_chain(first, Metamethod::Get, &[key])
        })
    }

    /// Gives the next link of a delegate chain that starts at the slot `first`. It pushes `link`
    /// unless that is the last, which has no metamethods.
    #[inline(always)]
    fn pass_link(&mut self, link: Raw, first: usize) -> Result<Raw, Throw> {
        const FREE_LINKS: usize = 8;
        let next = self.heap.delegate(link);
        if !next.is_null() && self.push(link) - first > FREE_LINKS {
            self.heap.meter.spend(1)?;
        }
        Ok(next)
    }

    /// Tries `_get` or `_set` on the objects pushed from `first` on, from the far end inwards.
    #[inline(always)]
    fn ask_chain(
        &mut self,
        first: usize,
        which: Metamethod,
        arguments: &[Raw],
    ) -> Result<Option<Raw>, Throw> {
        for slot in (first..self.fiber.top).rev() {
            let this = self.fiber.stack[slot];
            match self.call_metamethod(this, which, arguments) {
                Some(Ok(value)) => return Ok(Some(value.seen_through(this))),
                Some(Err(throw)) if !throw.is_null() => {
                    return Err(metamethod_failed(throw, which, self.metamethod_nesting == 0));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// `object[key] = value`
    pub(crate) fn set(&mut self, object: Raw, key: Raw, value: Raw) -> Result<(), Throw> {
        let was_there = match object.kind() {
            Kind::Table => self.heap.table_replace(object, key, value)?,
            Kind::Instance => self.heap.replace_member(object, key, value)?,
            Kind::Array if key.to_int().is_some() => {
                return raw_set(&mut self.heap, object, key, value);
            }
            kind => {
                self.heap.check_writable(object, Some(key))?;
                match kind {
                    Kind::UserData => false,
                    Kind::Array => return Err(bad_index(object, key)),
                    _ => {
                        return Err(Throw::wrong_type(format!(
                            "cannot write to {}",
                            named(object)
                        ))
                        .reworded(format!("trying to set '{}'", kind.name())));
                    }
                }
            }
        };
        if was_there { Ok(()) } else { self.scoped(|vm| vm.set_inherited(object, key, value)) }
    }

    fn set_inherited(&mut self, object: Raw, key: Raw, value: Raw) -> Result<(), Throw> {
        self.push(key);
        self.push(value);
        let first = self.push(object);
        let mut link = if object.is(Kind::Table) { self.heap.delegate(object) } else { Raw::NULL };
        while !link.is_null() {
            if self.heap.table_get(link, key).is_some() {
                return self.heap.table_replace(link, key, value).map(drop);
            }
            link = self.pass_link(link, first)?;
        }
        let handled = self.ask_chain(first, Metamethod::Set, &[key, value])?;
        handled.map(drop).ok_or_else(|| missing(&self.heap, object, key))
    }

    /// `object[key] <- value`
    pub(crate) fn new_slot(&mut self, object: Raw, key: Raw, value: Raw) -> Result<(), Throw> {
        self.heap.check_writable(object, Some(key))?;
        let is_table = object.is(Kind::Table);
        let may_intercept = object.is(Kind::Instance)
            || (is_table
                && !self.heap.is_plain_table(object)
                && self.heap.table_get(object, key).is_none());
        if let Some(Some(result)) =
            may_intercept.then(|| self.intercept(object, Metamethod::NewSlot, &[key, value]))
        {
            return result.map(drop);
        }
        match object.kind() {
            Kind::Table | Kind::Class => self
                .with_room(&[object, key, value], |vm| raw_set(&mut vm.heap, object, key, value)),
            Kind::Instance => Err(Throw::wrong_type(
                "an instance cannot gain a slot: declare the field in its class",
            )
            .reworded("class instances do not support the new slot operator")),
            _ => Err(bad_index(object, key)),
        }
    }

    /// `delete object[key]`
    pub(crate) fn delete_slot(&mut self, object: Raw, key: Raw) -> Result<Raw, Throw> {
        self.heap.check_writable(object, Some(key))?;
        self.intercept(object, Metamethod::DeleteSlot, &[key]).unwrap_or_else(|| {
            match object.kind() {
                Kind::Table => self
                    .heap
                    .table_remove(object, key)?
                    .ok_or_else(|| missing(&self.heap, object, key)),
                kind @ (Kind::Instance | Kind::UserData) => {
                    Err(Throw::wrong_type(format!("cannot delete a slot from {}", kind.name())))
                }
                kind => {
                    Err(Throw::wrong_type(format!("cannot delete a slot from {}", named(object)))
                        .reworded(format!("attempt to delete a slot from a {}", kind.name())))
                }
            }
        })
    }

    /// `clone value`
    pub(crate) fn shallow_clone(&mut self, value: Raw) -> Result<Raw, Throw> {
        let copy = self.with_room(&[value], |vm| match value.kind() {
            Kind::Array => vm.heap.array_clone(value),
            Kind::Instance => vm.heap.instance_clone(value),
            Kind::Table => {
                vm.heap.meter.spend(vm.heap.table_len(value) / 2)?;
                vm.heap.table_clone(value)
            }
            kind @ (Kind::Class | Kind::UserData) => {
                Err(Throw::wrong_type(format!("cannot clone {}", named(value)))
                    .reworded(format!("cloning a {}", kind.name())))
            }
            _ => Ok(value),
        })?;
        self.scoped(|vm| {
            vm.push(copy);
            vm.intercept(copy, Metamethod::Cloned, &[value]).transpose().map(|_| copy)
        })
    }

    /// Calls a metamethod that has no way to decline.
    pub(super) fn intercept(
        &mut self,
        object: Raw,
        which: Metamethod,
        arguments: &[Raw],
    ) -> Option<Result<Raw, Throw>> {
        let result = self.call_metamethod(object, which, arguments)?;
        Some(result.map_err(|throw| metamethod_failed(throw, which, false)))
    }
}

#[cold]
fn metamethod_failed(throw: Throw, which: Metamethod, is_named: bool) -> Throw {
    throw.wrapped(|mut cause| {
        if let Fault::Metamethod { is_named: false, cause: inner, .. } = *cause {
            cause = inner;
        }
        Fault::Metamethod { name: which.name(), is_named, cause }
    })
}
