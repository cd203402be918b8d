//! Raw access to tables: own slots only, and no metamethods.

use super::slots::{Slots, Supply, position_of_name};
use super::{Entry, Fault, Heap, Hint, Kind, Object, Raw, Throw, arena_key, body};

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

    /// The direct delegate of a table or a userdata, or null.
    #[inline(always)]
    pub fn delegate(&self, object: Raw) -> Raw {
        let delegate = match object.is_object().then(|| self.object(object)).flatten() {
            Some(Object::Table(slots)) => slots.delegate(),
            Some(Object::UserData(userdata)) => userdata.delegate,
            _ => return Raw::NULL,
        };
        if delegate.is_null() { Raw::NULL } else { delegate.seen_through(object) }
    }

    pub fn set_delegate(&mut self, object: Raw, delegate: Raw) -> Result<(), Throw> {
        self.check_writable(object, None)?;
        if let Some(slots) = body!(mut self, delegate, Table) {
            slots.was_delegate = true;
        }
        let may_cycle = body!(self, object, Table).is_some_and(|slots| slots.was_delegate);
        let mut link = if may_cycle { delegate } else { Raw::NULL };
        while !link.is_null() {
            if link.is_identical(object) {
                return Err(Fault::DelegateCycle.into());
            }
            link = self.delegate(link);
        }
        match self.objects.get_mut(arena_key(object.bits())) {
            Some(Object::Table(slots)) => slots.extra_mut(&mut self.meter).delegate = delegate,
            Some(Object::UserData(userdata)) => userdata.delegate = delegate,
            _ => return Err(Throw::expected(Kind::Table, object)),
        }
        Ok(())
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

    /// As [`Self::field`], if the field is still where `hint` says and the table is small.
    #[inline(always)]
    pub fn hinted_field(&self, object: Raw, name: u32, hint: &Hint) -> Option<Raw> {
        let entries = match object.is_object().then(|| self.object(object))?? {
            Object::Table(slots) => &slots.small,
            Object::Instance(instance) => &instance.fields,
            _ => return None,
        };
        let entry = entries.get(usize::from(hint.get())).filter(|entry| entry.name == name)?;
        Some(self.reveal(entry.value(), object))
    }

    /// Reads an own slot of a table, or a field of an instance, by its name.
    #[inline(always)]
    pub fn field(&self, object: Raw, name: u32, hint: &Hint, key: impl Fn() -> Raw) -> Option<Raw> {
        let entry = match object.is_object().then(|| self.object(object))?? {
            Object::Table(slots) => slots.at(slots.position_hinted(name, hint, key)?)?,
            Object::Instance(instance) => {
                instance.fields.get(position_of_name(&instance.fields, name, hint)?)?
            }
            _ => return None,
        };
        Some(self.reveal(entry.value(), object))
    }

    /// Overwrites what [`Self::hinted_field`] reads, unless it is absent or frozen.
    #[inline(always)]
    pub fn replace_hinted_field(
        &mut self,
        object: Raw,
        name: u32,
        hint: &Hint,
        value: Raw,
    ) -> Option<()> {
        let entries = match self.object_through_writable(object)? {
            Object::Table(slots) if !slots.frozen => &mut slots.small,
            Object::Instance(instance) if !instance.frozen => &mut instance.fields,
            _ => return None,
        };
        let entry = entries.get_mut(usize::from(hint.get())).filter(|entry| entry.name == name);
        entry.map(|entry| entry.set_value(value))
    }

    /// Overwrites what [`Self::field`] reads, unless it is absent or frozen.
    #[inline(always)]
    pub fn replace_field(
        &mut self,
        object: Raw,
        name: u32,
        hint: &Hint,
        key: impl Fn() -> Raw,
        value: Raw,
    ) -> Option<()> {
        let entry = match self.object_through_writable(object)? {
            Object::Table(slots) if !slots.frozen => {
                slots.at_mut(slots.position_hinted(name, hint, key)?)
            }
            Object::Instance(instance) if !instance.frozen => {
                instance.fields.get_mut(position_of_name(&instance.fields, name, hint)?)
            }
            _ => None,
        };
        entry.map(|entry| entry.set_value(value))
    }

    /// The object, unless the reference is frozen. The caller must check the object's own flag.
    #[inline(always)]
    fn object_through_writable(&mut self, object: Raw) -> Option<&mut Object> {
        let is_writable = object.is_object() && !object.has_frozen_bit();
        is_writable.then(|| self.objects.get_mut(arena_key(object.bits())))?
    }

    /// Whether `object` is a table for which a miss among its own slots is final.
    #[inline(always)]
    pub fn is_plain_table(&self, object: Raw) -> bool {
        body!(self, object, Table).is_some_and(|slots| slots.delegate().is_null())
    }
}
