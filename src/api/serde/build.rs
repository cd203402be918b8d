//! Makes the objects for one serialized value.
//!
//! Nothing collects until the value is whole, so its parts need no roots. An attempt that runs
//! out of memory leaves only garbage, and is made again after a collection.

use serde::Serialize;

use super::write::Writer;
use crate::api::{Error, ErrorKind, Result, ValueRef};
use crate::bytecode::MAX_RECORD_FIELDS;
use crate::heap::{Limit, Raw, Throw};
use crate::syntax::StackGuard;
use crate::vm::Vm;

/// What a script pays when a host function serializes for it.
const BYTES_PER_FUEL: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Writable,
    Frozen,
}

pub(super) struct Builder<'vm> {
    pub vm: &'vm mut Vm,
    /// The keys and values of all the structs that are open, innermost last.
    pub fields: Vec<(Raw, Raw)>,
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
        Self { stack: vm.stack_guard(), vm, fields: Vec::new(), access }
    }

    #[inline]
    pub fn check_depth(&self, depth: usize) -> Result<()> {
        if depth > self.vm.depths.data || self.stack.is_exhausted() {
            return Err(Error::data_too_deep());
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

    /// The name of a field or a variant. These recur, so the heap's cache of names has most.
    #[inline]
    pub fn name(&mut self, name: &'static str) -> Raw {
        let heap = &mut self.vm.heap;
        heap.find_string(name.as_bytes()).unwrap_or_else(|| heap.intern(name))
    }

    #[inline]
    pub fn add_field(&mut self, name: &'static str, value: Raw) {
        let key = self.name(name);
        self.fields.push((key, value));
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
            let key = ValueRef::new(self.vm, key).key_text();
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
        self.check_room(0)?;
        let table = self.compact_record(start).map_or_else(|| self.checked_record(start), Ok);
        self.fields.truncate(start);
        Ok(self.finish(table?))
    }

    /// Makes the table in one step, if the fields are few and have distinct names.
    #[inline]
    fn compact_record(&mut self, start: usize) -> Option<Raw> {
        let fields = &self.fields[start..];
        let [mut keys, mut values] = [[Raw::NULL; MAX_RECORD_FIELDS]; 2];
        let (keys, mut seen) = (keys.get_mut(..fields.len())?, 0u64);
        for (position, &(key, value)) in fields.iter().enumerate() {
            let bit = 1 << (key.id() % u64::BITS);
            if seen & bit != 0 && keys[..position].iter().any(|other| other.is_identical(key)) {
                return None;
            }
            (keys[position], values[position], seen) = (key, value, seen | bit);
        }
        Some(self.vm.heap.new_record(keys, &values))
    }

    fn checked_record(&mut self, start: usize) -> Result<Raw> {
        let table = self.table(self.fields.len() - start)?;
        for position in start..self.fields.len() {
            let (key, value) = self.fields[position];
            self.insert(table, key, value)?;
        }
        Ok(table)
    }

    /// Makes `{ variant = contents }`, or leaves `contents` as it is outside an enum.
    #[inline]
    pub fn tagged(&mut self, variant: Option<&'static str>, contents: Raw) -> Result<Raw> {
        let Some(variant) = variant else { return Ok(contents) };
        self.add_field(variant, contents);
        self.record(self.fields.len() - 1)
    }

    /// Notes that a failure happened under a field or a variant, if there is one.
    #[cold]
    pub fn blame(&mut self, error: Error, name: Option<&'static str>) -> Error {
        let Some(name) = name else { return error };
        let key = self.name(name);
        error.under(ValueRef::new(self.vm, key))
    }
}
