//! Sequences, maps and structs, as they are serialized part by part.

use serde::ser::{self, Serialize};

use super::TOML_DATETIME;
use super::write::Writer;
use crate::api::{Error, Result, ValueRef};
use crate::heap::Raw;

/// The name under which `serde_json` passes a number as a struct of one string, once any crate in
/// the build turns on its `arbitrary_precision` feature.
const JSON_NUMBER: &str = "$serde_json::private::Number";

pub(super) struct Items<'b, 'vm> {
    writer: Writer<'b, 'vm>,
    array: Raw,
    variant: Option<&'static str>,
}

impl<'b, 'vm> Items<'b, 'vm> {
    #[inline]
    pub fn new(writer: Writer<'b, 'vm>, len: usize, variant: Option<&'static str>) -> Result<Self> {
        Ok(Self { array: writer.builder.array(len)?, writer, variant })
    }

    #[cold]
    fn blame(&mut self, error: Error) -> Error {
        let index = self.writer.builder.vm.heap.items(self.array).len();
        self.writer.builder.blame(error.under_index(index), self.variant)
    }
}

macro_rules! items {
    ($($form:ident::$method:ident),+) => {$(
        impl ser::$form for Items<'_, '_> {
            type Ok = Raw;
            type Error = Error;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
                let item = self.writer.write(item).map_err(|error| self.blame(error))?;
                self.writer.builder.push(self.array, item)
            }

            #[inline]
            fn end(self) -> Result<Raw> {
                let array = self.writer.builder.finish(self.array);
                self.writer.builder.tagged(self.variant, array)
            }
        }
    )+};
}
items!(
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
);

pub(super) struct Entries<'b, 'vm> {
    writer: Writer<'b, 'vm>,
    table: Raw,
    key: Raw,
}

impl<'b, 'vm> Entries<'b, 'vm> {
    #[inline]
    pub fn new(writer: Writer<'b, 'vm>, len: usize) -> Result<Self> {
        Ok(Self { table: writer.builder.table(len)?, writer, key: Raw::NULL })
    }
}

impl ser::SerializeMap for Entries<'_, '_> {
    type Ok = Raw;
    type Error = Error;

    #[inline]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.key = self.writer.write(key).map_err(Error::in_key)?;
        Ok(())
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        match self.writer.write(value) {
            Ok(value) => self.writer.builder.insert(self.table, self.key, value),
            Err(error) => Err(error.under(ValueRef::new(self.writer.builder.vm, self.key))),
        }
    }

    #[inline]
    fn end(self) -> Result<Raw> {
        Ok(self.writer.builder.finish(self.table))
    }
}

pub(super) struct Fields<'b, 'vm> {
    writer: Writer<'b, 'vm>,
    /// Where this struct's fields begin in the builder's list.
    start: usize,
    name: &'static str,
    variant: Option<&'static str>,
}

impl<'b, 'vm> Fields<'b, 'vm> {
    #[inline]
    pub fn new(writer: Writer<'b, 'vm>, name: &'static str, variant: Option<&'static str>) -> Self {
        Self { start: writer.builder.fields.len(), writer, name, variant }
    }

    #[inline]
    fn add<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<()> {
        let open = self.writer.builder.fields.len();
        let value = self.writer.write(value).map_err(|error| self.blame(error, name, open))?;
        self.writer.builder.add_field(name, value);
        Ok(())
    }

    /// Also forgets the fields after `open`, in case the caller goes on without this one.
    #[cold]
    fn blame(&mut self, error: Error, name: &'static str, open: usize) -> Error {
        let builder = &mut *self.writer.builder;
        builder.fields.truncate(open);
        let error = builder.blame(error, Some(name));
        builder.blame(error, self.variant)
    }

    #[inline]
    fn finish(self) -> Result<Raw> {
        let builder = self.writer.builder;
        if matches!(self.name, TOML_DATETIME | JSON_NUMBER)
            && let [(_, text)] = builder.fields[self.start..]
        {
            builder.fields.pop();
            let is_number = self.name == JSON_NUMBER;
            return if is_number { number(ValueRef::new(builder.vm, text)) } else { Ok(text) };
        }
        let table = builder.record(self.start)?;
        builder.tagged(self.variant, table)
    }
}

#[cold]
fn number(written: ValueRef<'_>) -> Result<Raw> {
    let text: &str = written.to()?;
    let number = if text.contains(['.', 'e', 'E']) {
        text.parse().ok().filter(|float: &f64| float.is_finite()).map(Raw::float)
    } else {
        text.parse().ok().map(Raw::int)
    };
    number.ok_or_else(|| Error::expected("a number that fits 64 bits", written))
}

macro_rules! fields {
    ($($form:ident),+) => {$(
        impl ser::$form for Fields<'_, '_> {
            type Ok = Raw;
            type Error = Error;

            #[inline]
            fn serialize_field<T: Serialize + ?Sized>(
                &mut self,
                name: &'static str,
                value: &T,
            ) -> Result<()> {
                self.add(name, value)
            }

            #[inline]
            fn end(self) -> Result<Raw> {
                self.finish()
            }
        }
    )+};
}
fields!(SerializeStruct, SerializeStructVariant);
