//! Hands a visitor the contents of an array, a table or a variant, and notes where it fails.

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Visitor};

use super::error::with_nearest_key;
use super::read::{Reader, Role};
use crate::api::convert::wrong_length;
use crate::api::{Error, Result, ValueRef};
use crate::heap::Kind;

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

/// The slots of a table, or the members of an instance that are not its methods.
#[inline]
pub(super) fn slots(object: ValueRef<'_>) -> impl Iterator<Item = (ValueRef<'_>, ValueRef<'_>)> {
    let (heap, raw) = (&object.vm.heap, object.raw);
    let mut pairs = heap.pairs(raw);
    let mut members = if raw.is(Kind::Instance) { heap.member_keys(raw) } else { Vec::new() };
    let mut next_member = move || loop {
        let key = members.pop()?;
        if let Some(value) = heap.member(raw, key).filter(|value| !value.is_function()) {
            return Some((key, value));
        }
    };
    std::iter::from_fn(move || {
        let (key, value) = pairs.next().or_else(&mut next_member)?;
        Some((object.sibling(key), object.sibling(value)))
    })
}

/// `fields` are those of a struct, and `None` for a map.
#[inline]
pub(super) fn visit_slots<'vm, V: Visitor<'vm>>(
    table: ValueRef<'vm>,
    fields: Option<&[&str]>,
    visitor: V,
) -> Result<V::Value> {
    if !matches!(table.raw.kind(), Kind::Table | Kind::Instance) {
        return Err(Error::expected("a table", table));
    }
    let role = if fields.is_some() { Role::FieldName } else { Role::MapKey };
    let access = Slots { table, rest: slots(table), slot: (table, table), role };
    let value = table.descend(|| visitor.visit_map(access));
    value.map_err(|error| with_nearest_key(error, table, fields.unwrap_or_default()))
}

struct Slots<'vm, I> {
    table: ValueRef<'vm>,
    rest: I,
    /// The key that was read last, and its value.
    slot: (ValueRef<'vm>, ValueRef<'vm>),
    role: Role,
}

impl<'vm, I: Iterator<Item = (ValueRef<'vm>, ValueRef<'vm>)>> de::MapAccess<'vm> for Slots<'vm, I> {
    type Error = Error;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'vm>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(slot) = self.rest.next() else { return Ok(None) };
        self.slot = slot;
        let key = seed.deserialize(Reader::in_role(slot.0, self.role));
        key.map(Some)
            .map_err(|error| if self.role == Role::MapKey { error.in_key() } else { error })
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'vm>>(&mut self, seed: S) -> Result<S::Value> {
        Reader::new(self.slot.1).read(seed).map_err(|error| error.under(self.slot.0))
    }

    #[inline]
    fn size_hint(&self) -> Option<usize> {
        Some(self.table.vm.heap.table_len(self.table.raw))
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
        Some((name, contents)) if value.size()? == 1 => {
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
        let name = self.name.as_key();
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
