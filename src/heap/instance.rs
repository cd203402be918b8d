//! Instances: the fields of a class, in its order, with values of their own.

use super::raw::ShortTag;
use super::{Entry, Fault, Heap, Kind, Metamethod, Object, Raw, Throw, body, buffer_bytes};

/// Laid out so that `fields` lies where a table's entries do.
#[repr(C)]
pub(super) struct Instance {
    /// In the class's order. A last entry with no key holds the state of a native class.
    pub fields: Box<[Entry]>,
    class_key: u64,
    /// The link to the class is frozen in a frozen instance, and in a clone of one.
    class_tag: ShortTag,
    pub frozen: bool,
}

impl Instance {
    /// The fields without the state of a native class.
    fn declared(&self) -> &[Entry] {
        match &*self.fields {
            [declared @ .., last] if last.is_vacant() => declared,
            all => all,
        }
    }

    #[inline(always)]
    pub fn class(&self) -> Raw {
        Raw::from_short(self.class_tag, self.class_key)
    }
}

impl Heap {
    /// An instance with the default fields, and the constructor to run on it (or null).
    /// Gives `None` unless `class` is a locked class of scripts.
    #[inline]
    pub fn new_instance(&mut self, class: Raw) -> Option<(Raw, Raw)> {
        let body =
            body!(self, class, Class).filter(|body| body.locked && body.builtin.is_none())?;
        let mut fields = self.entry_pool.take(body.fields.len(), Entry::VACANT);
        match body.fields.small.get(..fields.len()) {
            Some(defaults) => fields.copy_from_slice(defaults),
            None => fields.iter_mut().zip(body.fields.entries()).for_each(|(to, from)| *to = *from),
        }
        let constructor = body.constructor;
        // Modules export their classes frozen, and what those make is the caller's own.
        Some((self.adopt_instance(Raw::new(Kind::Class, class.bits()), fields), constructor))
    }

    /// A shallow copy, without the state of a native class.
    pub fn instance_clone(&mut self, instance: Raw) -> Result<Raw, Throw> {
        let body = body!(self, instance, Instance)
            .ok_or_else(|| Throw::expected(Kind::Instance, instance))?;
        let mut fields = self.entry_pool.take(body.declared().len(), Entry::VACANT);
        fields.copy_from_slice(body.declared());
        if instance.has_frozen_bit() {
            fields.iter_mut().for_each(Entry::freeze);
        }
        let class = self.class_of(instance).unwrap_or(Raw::NULL);
        Ok(self.adopt_instance(class, fields))
    }

    #[inline(always)]
    fn adopt_instance(&mut self, class: Raw, fields: Box<[Entry]>) -> Raw {
        let bytes = super::bytes_of(&fields);
        let (class_key, class_tag) = (class.bits(), class.short_tag());
        let instance = || Instance { fields, class_key, class_tag, frozen: false };
        self.allocate_with(Kind::Instance, bytes, || Object::Instance(instance()))
    }

    #[inline(always)]
    pub fn class_of(&self, instance: Raw) -> Option<Raw> {
        let body = body!(self, instance, Instance)?;
        Some(if body.frozen { body.class().frozen() } else { body.class().seen_through(instance) })
    }

    /// As [`Self::is_instance_of`], paying for the walk up a long line of classes.
    #[inline]
    pub fn test_instance_of(&mut self, value: Raw, class: Raw) -> bool {
        let own = self.class_of(value).and_then(|own| body!(self, own, Class));
        self.meter.owe(own.map_or(0, |own| own.ancestors / 4));
        self.is_instance_of(value, class)
    }

    #[inline]
    pub fn is_instance_of(&self, value: Raw, class: Raw) -> bool {
        let Some(mut ancestor) = self.class_of(value) else {
            return self.builtin_type(class) == Some(value.kind().family());
        };
        while !ancestor.is_null() && !ancestor.is_identical(class) {
            ancestor = self.base_class(ancestor);
        }
        !ancestor.is_null()
    }

    /// Whether a name that [`Self::field`] and [`Self::shared_member`] miss is sure to be absent.
    #[inline]
    pub fn is_plain_instance(&self, instance: Raw) -> bool {
        body!(self, instance, Instance).is_some_and(|body| u8::try_from(body.fields.len()).is_ok())
            && self.metamethod(instance, Metamethod::Get).is_none()
    }

    /// Overwrites a field of an instance, and tells whether there was one.
    pub fn replace_member(&mut self, instance: Raw, key: Raw, value: Raw) -> Result<bool, Throw> {
        self.check_writable(instance, Some(key))?;
        let class = self.class_of(instance).unwrap_or(Raw::NULL);
        let position = body!(self, class, Class).and_then(|class| class.fields.position(key));
        let instance = body!(mut self, instance, Instance);
        let entry = position.zip(instance).and_then(|(at, instance)| instance.fields.get_mut(at));
        Ok(entry.map(|entry| entry.set_value(value)).is_some())
    }

    /// The userdata in which an instance of a native class keeps its state.
    pub fn instance_state(&self, instance: Raw) -> Option<Raw> {
        let last = body!(self, instance, Instance)?.fields.last()?;
        last.is_vacant().then(|| last.value().seen_through(instance))
    }

    pub fn set_instance_state(&mut self, instance: Raw, state: Raw) -> Result<(), Throw> {
        self.check_writable(instance, None)?;
        let body = body!(mut self, instance, Instance)
            .ok_or_else(|| Throw::from(Fault::WrongType("invalid 'this'".into())))?;
        let declared = body.declared();
        let mut fields = self.entry_pool.take(declared.len() + 1, Entry::VACANT);
        fields[..declared.len()].copy_from_slice(declared);
        fields[declared.len()] = Entry::hidden(state);
        self.entry_pool.give(std::mem::replace(&mut body.fields, fields));
        self.meter.add_bytes(buffer_bytes::<Entry>(1));
        Ok(())
    }
}
