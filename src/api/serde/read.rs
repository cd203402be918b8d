//! The deserializer: which script values each form of serde's data model accepts.

use serde::de::value::MapDeserializer;
use serde::de::{DeserializeSeed, Deserializer, Visitor};

use super::error::with_nearest_key;
use super::{TOML_DATETIME, contents};
use crate::api::convert::wrong_length;
use crate::api::{Error, Result, ValueRef};
use crate::heap::Kind;

/// The options and newtypes that may wrap one value. A type that wraps itself never stops asking.
const MOST_WRAPPERS: u8 = 32;
/// The Rust stack set aside for each level of serde's own copy of a value. A debug build takes
/// over half of it for an enum of twenty fields.
const BUFFERED_LEVEL_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Value,
    MapKey,
    FieldName,
}

/// Reads one value.
#[derive(Clone, Copy)]
pub(super) struct Reader<'vm> {
    value: ValueRef<'vm>,
    role: Role,
    wrappers: u8,
}

impl<'vm> Reader<'vm> {
    #[inline]
    pub fn new(value: ValueRef<'vm>) -> Self {
        Self::in_role(value, Role::Value)
    }

    #[inline]
    pub fn in_role(value: ValueRef<'vm>, role: Role) -> Self {
        Self { value, role, wrappers: 0 }
    }

    /// An internally tagged enum misses a field only after its visitor is done, so look here too.
    #[inline]
    pub fn read<S: DeserializeSeed<'vm>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self).map_err(|error| with_nearest_key(error, self.value, &[]))
    }

    #[inline]
    fn unwrapped(self) -> Result<Self> {
        let wrappers = self.wrappers + 1;
        if wrappers > MOST_WRAPPERS {
            Err(Error::data_too_deep())
        } else {
            Ok(Self { wrappers, ..self })
        }
    }

    /// Counts a string as copied, since the visitor may copy it.
    #[inline]
    fn charged<T: AsRef<[u8]>>(self, string: T) -> Result<T> {
        self.value.vm.descent.charge(string.as_ref().len()).map(|()| string)
    }

    /// For `tag`, `untagged` and `flatten`, serde reads a value into its private `Content` and
    /// then converts that. No guard sees the second recursion, so the first must leave it room.
    #[inline]
    fn check_buffered_depth<T>(self) -> Result<()> {
        let vm = self.value.vm;
        let is_buffer = |name: &str| name.starts_with("serde") && name.contains("::Content");
        if vm.descent.open.borrow().len() > vm.depths.stack_bytes / BUFFERED_LEVEL_BYTES
            && is_buffer(std::any::type_name::<T>())
        {
            return Err(Error::data_too_deep());
        }
        Ok(())
    }

    /// A key must be this very float, or `1` and `1.0` would land on one entry of the map.
    #[inline]
    fn check_float_key(self, read: f64) -> Result<()> {
        let is_exact = || self.value.raw.as_float().is_some_and(|key| key.total_cmp(&read).is_eq());
        if self.role == Role::MapKey && !is_exact() {
            return Err(Error::expected("a float that the key type holds exactly", self.value));
        }
        Ok(())
    }
}

macro_rules! scalars {
    ($($method:ident $visit:ident)+) => {$(
        #[inline]
        fn $method<V: Visitor<'vm>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(self.value.to()?)
        }
    )+};
}

impl<'vm> Deserializer<'vm> for Reader<'vm> {
    type Error = Error;

    scalars! {
        deserialize_bool visit_bool  deserialize_char visit_char
        deserialize_i8 visit_i8      deserialize_u8 visit_u8
        deserialize_i16 visit_i16    deserialize_u16 visit_u16
        deserialize_i32 visit_i32    deserialize_u32 visit_u32
        deserialize_i64 visit_i64    deserialize_u64 visit_u64
        deserialize_i128 visit_i128  deserialize_u128 visit_u128
    }

    fn deserialize_any<V: Visitor<'vm>>(self, visitor: V) -> Result<V::Value> {
        self.check_buffered_depth::<V::Value>()?;
        let value = self.value;
        match value.raw.kind() {
            Kind::Null => visitor.visit_unit(),
            Kind::Bool => self.deserialize_bool(visitor),
            // Never `visit_u64`, which serde takes for the position of a field or a variant.
            Kind::Int => self.deserialize_i64(visitor),
            Kind::Float => self.deserialize_f64(visitor),
            Kind::String => visit_string(self.charged(value.to()?)?, visitor),
            Kind::Array => self.deserialize_seq(visitor),
            Kind::Table | Kind::Instance => self.deserialize_map(visitor),
            _ => Err(Error::expected("plain data", value)),
        }
    }

    #[inline]
    fn deserialize_f32<V: Visitor<'vm>>(self, visitor: V) -> Result<V::Value> {
        let float: f32 = self.value.to()?;
        self.check_float_key(float.into())?;
        visitor.visit_f32(float)
    }

    #[inline]
    fn deserialize_f64<V: Visitor<'vm>>(self, visitor: V) -> Result<V::Value> {
        let float = self.value.to()?;
        self.check_float_key(float)?;
        visitor.visit_f64(float)
    }

    #[inline]
    fn deserialize_str<V: Visitor<'vm>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_borrowed_str(self.charged(self.value.to()?)?)
    }

    #[inline]
    fn deserialize_string<V: Visitor<'vm>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_bytes<V: Visitor<'vm>>(self, visitor: V) -> Result<V::Value> {
        if self.value.raw.is(Kind::Array) {
            return self.deserialize_seq(visitor);
        }
        visitor.visit_borrowed_bytes(self.charged(self.value.to()?)?)
    }

    fn deserialize_byte_buf<V: Visitor<'vm>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_bytes(visitor)
    }

    #[inline]
    fn deserialize_option<V: Visitor<'vm>>(self, visitor: V) -> Result<V::Value> {
        if self.value.is_null() {
            return visitor.visit_none();
        }
        visitor.visit_some(self.unwrapped()?)
    }

    fn deserialize_unit<V: Visitor<'vm>>(self, visitor: V) -> Result<V::Value> {
        if !self.value.is_null() {
            return Err(Error::expected("null", self.value));
        }
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'vm>>(self, _: &str, visitor: V) -> Result<V::Value> {
        self.deserialize_unit(visitor)
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'vm>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self.unwrapped()?)
    }

    #[inline]
    fn deserialize_seq<V: Visitor<'vm>>(self, visitor: V) -> Result<V::Value> {
        contents::visit_items(self.value, visitor)
    }

    #[inline]
    fn deserialize_tuple<V: Visitor<'vm>>(self, len: usize, visitor: V) -> Result<V::Value> {
        match self.value.items()?.len() {
            found if found == len => self.deserialize_seq(visitor),
            found => Err(wrong_length(len, found)),
        }
    }

    #[inline]
    fn deserialize_tuple_struct<V: Visitor<'vm>>(
        self,
        _: &str,
        len: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_tuple(len, visitor)
    }

    #[inline]
    fn deserialize_map<V: Visitor<'vm>>(self, visitor: V) -> Result<V::Value> {
        contents::visit_entries(self.value, visitor)
    }

    #[inline]
    fn deserialize_struct<V: Visitor<'vm>>(
        self,
        name: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        if let (TOML_DATETIME, &[field]) = (name, fields) {
            let entry = (field, self.value.to::<&str>()?);
            return visitor.visit_map(MapDeserializer::new(std::iter::once(entry)));
        }
        contents::visit_fields(self.value, fields, visitor)
    }

    #[inline]
    fn deserialize_enum<V: Visitor<'vm>>(
        self,
        _: &str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        contents::visit_variant(self.value, visitor)
    }

    #[inline]
    fn deserialize_identifier<V: Visitor<'vm>>(self, visitor: V) -> Result<V::Value> {
        match (self.value.vm.heap.string(self.value.raw), self.role) {
            (Some(name), _) => visit_string(self.charged(name)?, visitor),
            // No field has such a name, so a struct ignores it or reports it as it does others.
            (None, Role::FieldName) => visitor.visit_str(&format!("[{}]", self.value.key_text())),
            (None, Role::MapKey) => self.deserialize_any(visitor),
            (None, Role::Value) => Err(Error::expected("a name", self.value)),
        }
    }

    #[inline]
    fn deserialize_ignored_any<V: Visitor<'vm>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }
}

#[inline]
fn visit_string<'vm, V: Visitor<'vm>>(bytes: &'vm [u8], visitor: V) -> Result<V::Value> {
    match str::from_utf8(bytes) {
        Ok(text) => visitor.visit_borrowed_str(text),
        Err(_) => visitor.visit_borrowed_bytes(bytes),
    }
}
