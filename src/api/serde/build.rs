//! Makes the objects for one serialized value.
//!
//! Nothing collects until the value is whole, so its parts need no roots. An attempt that runs
//! out of memory leaves only garbage, and is made again after a collection.

use std::ops::Range;

use serde::Serialize;

use super::write::Writer;
use crate::api::{Error, ErrorKind, Result, ValueRef};
use crate::heap::{Hint, Limit, Raw, Throw};
use crate::syntax::StackGuard;
use crate::vm::Vm;

/// How many shapes are remembered. Looking for one takes a step for each.
const MOST_SHAPES: usize = 32;
/// What a script pays when a host function serializes for it.
const BYTES_PER_FUEL: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Writable,
    Frozen,
}

/// A struct that was built before. Another with the same fields is a copy of its table with new
/// values, which hashes nothing.
struct Shape {
    /// Its part of [`Builder::shape_keys`].
    keys: Range<usize>,
    table: Raw,
}

pub(super) struct Builder<'vm> {
    pub vm: &'vm mut Vm,
    /// The fields of all the structs that are open, innermost last.
    pub fields: Vec<(&'static str, Raw)>,
    shapes: Vec<Shape>,
    shape_keys: Vec<(&'static str, Raw)>,
    stack: StackGuard,
    access: Access,
}

impl Vm {
    pub(super) fn serialize<T: Serialize + ?Sized>(
        &mut self,
        value: &T,
        access: Access,
    ) -> Result<Raw> {
        self.build_whole(access, &|writer| value.serialize(writer))
    }

    fn build_whole(
        &mut self,
        access: Access,
        write: &dyn Fn(Writer<'_, '_>) -> Result<Raw>,
    ) -> Result<Raw> {
        let attempt = |vm: &mut Self| {
            let before = vm.heap.meter.bytes();
            let outcome = write(Writer::new(&mut Builder::new(vm, access)));
            vm.heap.meter.owe((vm.heap.meter.bytes() - before) / BYTES_PER_FUEL);
            match outcome.as_ref().map_err(Error::kind) {
                Err(ErrorKind::OutOfMemory) => Err(Limit::Memory.into()),
                _ => Ok(outcome),
            }
        };
        self.enter(|vm| {
            let outcome = vm.with_room(&[], attempt)?;
            vm.safe_point(&[*outcome.as_ref().unwrap_or(&Raw::NULL)])?;
            Ok(outcome)
        })?
    }
}

impl<'vm> Builder<'vm> {
    fn new(vm: &'vm mut Vm, access: Access) -> Self {
        let (fields, shapes, shape_keys) = Default::default();
        Self { stack: vm.stack_guard(), vm, fields, shapes, shape_keys, access }
    }

    #[inline]
    pub fn check_depth(&self, depth: usize) -> Result<()> {
        if depth > self.vm.depths.data || self.stack.is_exhausted() {
            return Err(super::error::too_deep());
        }
        Ok(())
    }

    #[inline]
    fn granted<T>(&self, outcome: Result<T, Throw>) -> Result<T> {
        outcome.map_err(|throw| self.vm.describe(throw))
    }

    #[inline]
    fn check_room(&self, bytes: usize) -> Result<()> {
        self.granted(self.vm.heap.meter.check_room(bytes.max(1)))
    }

    pub fn string(&mut self, bytes: &[u8]) -> Result<Raw> {
        match self.check_room(bytes.len()) {
            Ok(()) => Ok(self.vm.heap.intern(bytes)),
            Err(error) => self.vm.heap.find_string(bytes).ok_or(error),
        }
    }

    pub fn array(&mut self, capacity: usize) -> Result<Raw> {
        self.check_room(0)?;
        let array = self.vm.heap.new_array(&[]);
        let grown = self.vm.heap.grow_items(array, capacity).map(|_| array);
        self.granted(grown)
    }

    #[inline]
    pub fn push(&mut self, array: Raw, item: Raw) -> Result<()> {
        let pushed = self.vm.heap.array_push(array, item);
        self.granted(pushed)
    }

    pub fn table(&mut self, capacity: usize) -> Result<Raw> {
        self.check_room(0)?;
        let table = self.vm.heap.new_table();
        let reserved = self.vm.heap.table_reserve(table, capacity);
        self.granted(reserved).map(|()| table)
    }

    /// Adds a slot under a key that must be new.
    pub fn insert(&mut self, table: Raw, key: Raw, value: Raw) -> Result<()> {
        let len = self.vm.heap.table_len(table);
        let inserted = self.vm.heap.table_insert(table, key, value);
        self.granted(inserted)?;
        if self.vm.heap.table_len(table) == len {
            let key = ValueRef::new(self.vm, key).as_key();
            return Err(Error::wrong_type(format!("two entries have the key {key}")));
        }
        Ok(())
    }

    /// Ends the building of a table or an array.
    #[inline]
    pub fn finish(&mut self, container: Raw) -> Raw {
        if self.access == Access::Frozen {
            self.vm.heap.freeze_in_place(container);
        }
        container
    }

    /// Makes a table of the fields from `start` on, and takes them off the list.
    pub fn record(&mut self, start: usize) -> Result<Raw> {
        let table = self.copy_of_shape(start).unwrap_or_else(|| self.new_shape(start));
        self.fields.truncate(start);
        Ok(self.finish(table?))
    }

    fn copy_of_shape(&mut self, start: usize) -> Option<Result<Raw>> {
        let fields = &self.fields[start..];
        let (keys, template) = self.shapes.iter().find_map(|shape| {
            let keys = &self.shape_keys[shape.keys.clone()];
            let is_same = keys.len() == fields.len()
                && keys.iter().zip(fields).all(|(key, field)| std::ptr::eq(key.0, field.0));
            is_same.then_some((keys, shape.table))
        })?;
        let heap = &mut self.vm.heap;
        let copy = heap.meter.check_room(1).and_then(|()| heap.table_clone(template));
        if let Ok(table) = copy {
            for (position, (&(_, key), &(_, value))) in keys.iter().zip(fields).enumerate() {
                heap.replace_field(table, key.id(), &Hint::new(position as u8), || key, value)?;
            }
        }
        Some(self.granted(copy))
    }

    fn new_shape(&mut self, start: usize) -> Result<Raw> {
        let table = self.table(self.fields.len() - start)?;
        for position in start..self.fields.len() {
            let (name, value) = self.fields[position];
            let key = self.vm.heap.intern(name);
            self.insert(table, key, value)?;
            self.fields[position].1 = key;
        }
        if self.shapes.len() < MOST_SHAPES {
            let first = self.shape_keys.len();
            self.shape_keys.extend_from_slice(&self.fields[start..]);
            self.shapes.push(Shape { keys: first..self.shape_keys.len(), table });
        }
        Ok(table)
    }

    /// Makes `{ variant = contents }`, or leaves `contents` as it is outside an enum.
    #[inline]
    pub fn tagged(&mut self, variant: Option<&'static str>, contents: Raw) -> Result<Raw> {
        let Some(variant) = variant else { return Ok(contents) };
        self.fields.push((variant, contents));
        self.record(self.fields.len() - 1)
    }

    /// Notes that a failure happened under a field or a variant, if there is one.
    #[cold]
    pub fn blame(&mut self, error: Error, name: Option<&'static str>) -> Error {
        let Some(name) = name else { return error };
        let key = self.vm.heap.intern(name);
        error.under(ValueRef::new(self.vm, key))
    }
}
