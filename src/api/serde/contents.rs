//! Hands a visitor the contents of an array, a table or a variant, and notes where it fails.

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Visitor};

use super::error::with_nearest_key;
use super::read::{Reader, Role};
use crate::api::convert::wrong_length;
use crate::api::{Error, Result, ValueRef};
use crate::heap::Kind;

/// A key and its value.
type Slot<'vm> = (ValueRef<'vm>, ValueRef<'vm>);

#[inline]
pub(super) fn visit_items<'vm, V: Visitor<'vm>>(
    array: ValueRef<'vm>,
    visitor: V,
) -> Result<V::Value> {
    let mut items = Items { rest: array.items()?, read: 0 };
    let value = array.descend(|| visitor.visit_seq(&mut items))?;
    match items.rest.len() {
        0 => Ok(value),
        unread => Err(wrong_length(items.read, items.read + unread)),
    }
}

struct Items<I> {
    rest: I,
    read: usize,
}

impl<'vm, I: ExactSizeIterator<Item = ValueRef<'vm>>> de::SeqAccess<'vm> for Items<I> {
    type Error = Error;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'vm>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(item) = self.rest.next() else { return Ok(None) };
        self.read += 1;
        let value = Reader::new(item).read(seed);
        value.map(Some).map_err(|error| error.under_index(self.read - 1))
    }

    #[inline]
    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}

#[inline]
fn check_has_slots(value: ValueRef<'_>) -> Result<()> {
    match value.raw.kind() {
        Kind::Table | Kind::Instance => Ok(()),
        _ => Err(Error::expected("a table", value)),
    }
}

#[inline]
pub(super) fn visit_entries<'vm, V: Visitor<'vm>>(
    table: ValueRef<'vm>,
    visitor: V,
) -> Result<V::Value> {
    check_has_slots(table)?;
    let len = table.vm.heap.table_len(table.raw);
    table.descend(|| {
        visitor.visit_map(Entries { rest: table.data_slots(), slot: (table, table), len })
    })
}

struct Entries<'vm, I> {
    rest: I,
    /// The key that was read last, and its value.
    slot: Slot<'vm>,
    len: usize,
}

impl<'vm, I: Iterator<Item = Slot<'vm>>> de::MapAccess<'vm> for Entries<'vm, I> {
    type Error = Error;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'vm>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(slot) = self.rest.next() else { return Ok(None) };
        self.slot = slot;
        seed.deserialize(Reader::in_role(slot.0, Role::MapKey)).map(Some).map_err(Error::in_key)
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'vm>>(&mut self, seed: S) -> Result<S::Value> {
        read_value(self.slot, seed)
    }

    #[inline]
    fn size_hint(&self) -> Option<usize> {
        Some(self.len)
    }
}

#[inline]
fn read_value<'vm, S: DeserializeSeed<'vm>>((key, value): Slot<'vm>, seed: S) -> Result<S::Value> {
    Reader::new(value).read(seed).map_err(|error| error.under(key))
}

#[inline]
pub(super) fn visit_fields<'vm, V: Visitor<'vm>>(
    table: ValueRef<'vm>,
    names: &'static [&'static str],
    visitor: V,
) -> Result<V::Value> {
    check_has_slots(table)?;
    let unread = table.vm.heap.table_len(table.raw);
    let fields = Fields { table, names, next: 0, unread, others: None, slot: (table, table) };
    table
        .descend(|| visitor.visit_map(fields))
        .map_err(|error| with_nearest_key(error, table, names))
}

/// Looks up a struct's fields in the order of their declaration, so that the error for a table
/// does not depend on the seed. Then come the slots that are left, which is seldom any.
struct Fields<'vm> {
    table: ValueRef<'vm>,
    names: &'static [&'static str],
    /// The position in `names` to look up next.
    next: usize,
    unread: usize,
    others: Option<Vec<Slot<'vm>>>,
    slot: Slot<'vm>,
}

impl<'vm> Fields<'vm> {
    #[inline]
    fn next_declared(&mut self) -> Option<&'static str> {
        let (table, heap) = (self.table, &self.table.vm.heap);
        while self.unread > 0 {
            let name = *self.names.get(self.next)?;
            self.next += 1;
            if let Some(key) = heap.find_string(name.as_bytes())
                && let Some(value) = heap.table_get(table.raw, key)
            {
                self.unread -= 1;
                self.slot = (table.sibling(key), table.sibling(value));
                return Some(name);
            }
        }
        None
    }

    fn next_other(&mut self) -> Option<ValueRef<'vm>> {
        let is_table = self.table.raw.is(Kind::Table);
        if is_table && self.unread == 0 {
            return None;
        }
        let was_read = |key: ValueRef<'_>| {
            let key = key.vm.heap.string(key.raw);
            is_table && self.names.iter().any(|name| key == Some(name.as_bytes()))
        };
        let list = || self.table.data_slots().filter(|&(key, _)| !was_read(key)).collect();
        self.slot = self.others.get_or_insert_with(list).pop()?;
        Some(self.slot.0)
    }
}

impl<'vm> de::MapAccess<'vm> for Fields<'vm> {
    type Error = Error;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'vm>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if let Some(name) = self.next_declared() {
            return seed.deserialize(BorrowedStrDeserializer::new(name)).map(Some);
        }
        let other = self.next_other().map(|key| Reader::in_role(key, Role::FieldName));
        other.map(|key| seed.deserialize(key)).transpose()
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'vm>>(&mut self, seed: S) -> Result<S::Value> {
        read_value(self.slot, seed)
    }
}

pub(super) fn visit_variant<'vm, V: Visitor<'vm>>(
    value: ValueRef<'vm>,
    visitor: V,
) -> Result<V::Value> {
    if value.raw.is(Kind::String) {
        return visitor.visit_enum(Variant { name: value, contents: None });
    }
    match value.pairs().ok().and_then(|mut pairs| pairs.next()) {
        Some((name, contents)) if value.len()? == 1 => {
            value.descend(|| visitor.visit_enum(Variant { name, contents: Some(contents) }))
        }
        _ => Err(Error::expected("the name of a variant, alone or as a table's only key", value)),
    }
}

struct Variant<'vm> {
    name: ValueRef<'vm>,
    contents: Option<ValueRef<'vm>>,
}

impl<'vm> Variant<'vm> {
    fn read<T>(self, read: impl FnOnce(Reader<'vm>) -> Result<T>) -> Result<T> {
        let contents = self.contents.ok_or_else(|| self.lacks_contents())?;
        read(Reader::new(contents)).map_err(|error| error.under(self.name))
    }

    #[cold]
    fn lacks_contents(&self) -> Error {
        let name = self.name.key_text();
        Error::expected(format_args!("a table with the variant's contents under {name}"), self.name)
    }
}

impl<'vm> de::EnumAccess<'vm> for Variant<'vm> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'vm>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(Reader::new(self.name))?, self))
    }
}

impl<'vm> de::VariantAccess<'vm> for Variant<'vm> {
    type Error = Error;

    #[inline]
    fn unit_variant(self) -> Result<()> {
        if self.contents.is_none() { Ok(()) } else { self.read(<()>::deserialize) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'vm>>(self, seed: S) -> Result<S::Value> {
        self.read(|contents| contents.read(seed))
    }

    fn tuple_variant<V: Visitor<'vm>>(self, len: usize, visitor: V) -> Result<V::Value> {
        self.read(|contents| contents.deserialize_tuple(len, visitor))
    }

    fn struct_variant<V: Visitor<'vm>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.read(|contents| contents.deserialize_struct("", fields, visitor))
    }
}
