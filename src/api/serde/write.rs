//! The serializer: what each form of serde's data model becomes in a script.

use serde::{Serialize, Serializer};

use super::build::Builder;
use super::compound::{Entries, Fields, Items};
use crate::api::{Error, IntoValue, Result};
use crate::heap::Raw;

/// Makes one value.
pub(super) struct Writer<'b, 'vm> {
    pub builder: &'b mut Builder<'vm>,
    /// The containers around the value.
    depth: usize,
}

impl<'b, 'vm> Writer<'b, 'vm> {
    #[inline]
    pub fn new(builder: &'b mut Builder<'vm>) -> Self {
        Self { builder, depth: 0 }
    }

    /// Makes one of several values at this depth.
    #[inline]
    pub fn write<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<Raw> {
        value.serialize(Writer { builder: self.builder, depth: self.depth })
    }

    /// The writer for what lies `levels` containers further in. With none, as in a chain of
    /// newtypes, only the Rust stack grows, and that is checked too.
    #[inline]
    fn deeper(self, levels: usize) -> Result<Self> {
        let depth = self.depth + levels;
        self.builder.check_depth(depth).map(|()| Self { depth, ..self })
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty))+) => {$(
        #[inline]
        fn $method(self, value: $type) -> Result<Raw> {
            value.into_raw(self.builder.vm).map(|scalar| scalar.0)
        }
    )+};
}

impl<'b, 'vm> Serializer for Writer<'b, 'vm> {
    type Ok = Raw;
    type Error = Error;
    type SerializeSeq = Items<'b, 'vm>;
    type SerializeTuple = Items<'b, 'vm>;
    type SerializeTupleStruct = Items<'b, 'vm>;
    type SerializeTupleVariant = Items<'b, 'vm>;
    type SerializeMap = Entries<'b, 'vm>;
    type SerializeStruct = Fields<'b, 'vm>;
    type SerializeStructVariant = Fields<'b, 'vm>;

    scalars! {
        serialize_bool(bool) serialize_f32(f32) serialize_f64(f64)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_i128(i128) serialize_u128(u128)
    }

    fn serialize_char(self, value: char) -> Result<Raw> {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    #[inline]
    fn serialize_str(self, value: &str) -> Result<Raw> {
        self.builder.string(value.as_bytes())
    }

    #[inline]
    fn serialize_bytes(self, value: &[u8]) -> Result<Raw> {
        self.builder.string(value)
    }

    #[inline]
    fn serialize_none(self) -> Result<Raw> {
        Ok(Raw::NULL)
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Raw> {
        value.serialize(self.deeper(0)?)
    }

    #[inline]
    fn serialize_unit(self) -> Result<Raw> {
        Ok(Raw::NULL)
    }

    #[inline]
    fn serialize_unit_struct(self, _: &'static str) -> Result<Raw> {
        Ok(Raw::NULL)
    }

    #[inline]
    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result<Raw> {
        Ok(self.builder.name(variant))
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Result<Raw> {
        self.serialize_some(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<Raw> {
        let mut inner = self.deeper(1)?;
        match inner.write(value) {
            Ok(contents) => inner.builder.tagged(Some(variant), contents),
            Err(error) => Err(inner.builder.blame(error, Some(variant))),
        }
    }

    #[inline]
    fn serialize_seq(self, len: Option<usize>) -> Result<Items<'b, 'vm>> {
        Items::new(self.deeper(1)?, len.unwrap_or(0), None)
    }

    #[inline]
    fn serialize_tuple(self, len: usize) -> Result<Items<'b, 'vm>> {
        self.serialize_seq(Some(len))
    }

    #[inline]
    fn serialize_tuple_struct(self, _: &'static str, len: usize) -> Result<Items<'b, 'vm>> {
        self.serialize_seq(Some(len))
    }

    #[inline]
    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        len: usize,
    ) -> Result<Items<'b, 'vm>> {
        Items::new(self.deeper(2)?, len, Some(variant))
    }

    #[inline]
    fn serialize_map(self, len: Option<usize>) -> Result<Entries<'b, 'vm>> {
        Entries::new(self.deeper(1)?, len.unwrap_or(0))
    }

    #[inline]
    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Fields<'b, 'vm>> {
        Ok(Fields::new(self.deeper(1)?, name, None))
    }

    #[inline]
    fn serialize_struct_variant(
        self,
        name: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Fields<'b, 'vm>> {
        Ok(Fields::new(self.deeper(2)?, name, Some(variant)))
    }
}
