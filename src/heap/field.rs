//! Access to a table's slot or an instance's field by name, with a hint of where it was last.

use super::entry::position_of_name;
use super::{Heap, Hint, Object, Raw, arena_key};

impl Heap {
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
}
