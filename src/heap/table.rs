//! Raw access to tables: own slots only, and no metamethods.

use super::slots::{Slots, Supply};
use super::{Entry, Fault, Heap, Kind, Object, Raw, Throw, body};

impl Heap {
    #[inline]
    pub fn new_table(&mut self) -> Raw {
        self.allocate_with(Kind::Table, 0, || Object::Table(Slots::default()))
    }

    /// A table of a few slots, whose keys are distinct.
    #[inline(always)]
    pub fn new_record(&mut self, keys: &[Raw], values: &[Raw]) -> Raw {
        let mut entries = self.entry_pool.take(keys.len().min(values.len()), Entry::VACANT);
        for ((entry, &key), &value) in entries.iter_mut().zip(keys).zip(values) {
            *entry = Entry::new(key, value);
        }
        let bytes = super::bytes_of(&entries);
        self.allocate_with(Kind::Table, bytes, || Object::Table(Slots::filled(entries)))
    }

    /// A table with the given fields, for built-ins that return a few named results.
    pub fn table_of(&mut self, fields: &[(&str, Raw)]) -> Result<Raw, Throw> {
        let table = self.new_table();
        for &(name, value) in fields {
            let key = self.intern(name);
            self.table_insert(table, key, value)?;
        }
        Ok(table)
    }

    #[inline]
    pub fn table_len(&self, table: Raw) -> usize {
        body!(self, table, Table).map_or(0, Slots::len)
    }

    #[inline(always)]
    pub fn table_get(&self, table: Raw, key: Raw) -> Option<Raw> {
        Some(self.reveal(body!(self, table, Table)?.get(key)?, table))
    }

    #[inline]
    pub fn table_get_named(&self, table: Raw, name: impl AsRef<[u8]>) -> Option<Raw> {
        self.table_get(table, self.find_string(name.as_ref())?)
    }

    /// Overwrites an existing slot, and tells whether there was one.
    #[inline]
    pub fn table_replace(&mut self, table: Raw, key: Raw, value: Raw) -> Result<bool, Throw> {
        Ok(self.slots_mut(table, Some(key))?.0.replace(key, value))
    }

    #[inline]
    pub fn table_insert(&mut self, table: Raw, key: Raw, value: Raw) -> Result<(), Throw> {
        let (slots, supply) = self.slots_mut(table, Some(key))?;
        slots.insert(key, value, supply)
    }

    #[inline]
    pub fn table_reserve(&mut self, table: Raw, additional: usize) -> Result<(), Throw> {
        let (slots, supply) = self.slots_mut(table, None)?;
        slots.reserve(additional, supply)
    }

    pub fn table_remove(&mut self, table: Raw, key: Raw) -> Result<Option<Raw>, Throw> {
        let removed = self.slots_mut(table, Some(key))?.0.remove(key);
        Ok(removed.map(|value| self.reveal(value, table)))
    }

    pub fn table_clear(&mut self, table: Raw) -> Result<(), Throw> {
        self.slots_mut(table, None)?.0.clear();
        Ok(())
    }

    /// A shallow copy that shares the delegate.
    pub fn table_clone(&mut self, table: Raw) -> Result<Raw, Throw> {
        let slots = body!(self, table, Table).ok_or_else(|| Throw::expected(Kind::Table, table))?;
        self.meter.request(slots.bytes())?;
        let mut small = self.entry_pool.take(slots.small.len(), Entry::VACANT);
        small.copy_from_slice(&slots.small);
        let mut copy = slots.copy_onto(small);
        if table.has_frozen_bit() {
            copy.freeze_contents();
        }
        Ok(self.allocate_with(Kind::Table, 0, || Object::Table(copy)))
    }

    #[inline(always)]
    fn slots_mut(
        &mut self,
        table: Raw,
        key: Option<Raw>,
    ) -> Result<(&mut Slots, Supply<'_>), Throw> {
        let slots =
            body!(mut self, table, Table).ok_or_else(|| Throw::expected(Kind::Table, table))?;
        if table.has_frozen_bit() || slots.frozen {
            return Err(Fault::Frozen { kind: Kind::Table, key }.into());
        }
        Ok((
            slots,
            Supply { meter: &mut self.meter, pool: &mut self.entry_pool, hasher: &self.hasher },
        ))
    }

    /// The docstring of a table, a class or an instance's class, or null.
    pub fn doc(&self, object: Raw) -> Raw {
        let class = self.class_of(object).unwrap_or(object);
        let of_table = || Some(body!(self, object, Table)?.extra.as_ref()?.doc);
        body!(self, class, Class).map(|class| class.doc).or_else(of_table).unwrap_or(Raw::NULL)
    }

    pub fn set_doc(&mut self, object: Raw, doc: Raw) {
        if let Some(slots) = body!(mut self, object, Table) {
            slots.extra_mut(&mut self.meter).doc = doc;
        } else if let Some(class) = body!(mut self, object, Class) {
            class.doc = doc;
        }
    }
}
