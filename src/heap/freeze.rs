//! Freezing an object itself, as opposed to one reference to it.
//!
//! An object frozen in place never changes again, so the references that it holds are frozen
//! once, here. That is why reads need not look at the object's own flag, and only writes do.

#[cfg(test)]
mod tests;

use super::{Entry, Fault, Heap, Object, Raw, Throw, arena_key};

impl Heap {
    #[inline]
    pub fn is_frozen(&self, value: Raw) -> bool {
        value.has_frozen_bit() || (value.is_object() && self.is_frozen_in_place(value))
    }

    #[inline]
    fn is_frozen_in_place(&self, object: Raw) -> bool {
        match self.object(object) {
            Some(Object::Table(slots)) => slots.frozen,
            Some(Object::Array(array)) => array.frozen,
            Some(Object::Instance(instance)) => instance.frozen,
            Some(Object::Class(class)) => class.frozen,
            Some(Object::UserData(userdata)) => userdata.frozen,
            _ => false,
        }
    }

    /// `value`, with the frozen bit set if its object is frozen in place.
    #[inline]
    pub fn reference(&self, value: Raw) -> Raw {
        if self.is_frozen(value) { value.frozen() } else { value }
    }

    /// Refuses a frozen target. `key` is what was to be written, for the error.
    #[inline]
    pub fn check_writable(&self, target: Raw, key: Option<Raw>) -> Result<(), Throw> {
        if self.is_frozen(target) {
            return Err(Fault::Frozen { kind: target.kind(), key }.into());
        }
        Ok(())
    }

    pub fn freeze_in_place(&mut self, object: Raw) {
        let freeze = |value: &mut Raw| *value = value.frozen();
        match object.is_object().then(|| self.objects.get_mut(arena_key(object.bits()))).flatten() {
            Some(Object::Table(slots)) => {
                slots.freeze_contents();
                slots.frozen = true;
            }
            Some(Object::Array(array)) => {
                array.items.iter_mut().for_each(freeze);
                array.frozen = true;
            }
            Some(Object::Instance(instance)) => {
                instance.fields.iter_mut().for_each(Entry::freeze);
                instance.frozen = true;
            }
            Some(Object::Class(class)) => {
                class.fields.freeze_contents();
                class.shared.freeze_contents();
                class.metamethods.iter_mut().chain([&mut class.base]).for_each(freeze);
                class.frozen = true;
            }
            Some(Object::UserData(userdata)) => {
                freeze(&mut userdata.delegate);
                userdata.frozen = true;
            }
            _ => {}
        }
    }

    /// Freezes in place all the data that `value` leads to. It does not enter functions.
    pub fn deep_freeze(&mut self, value: Raw) {
        let mut seen = ahash::AHashSet::new();
        let mut pending = vec![value];
        while let Some(stored) = pending.pop() {
            let next = self.reveal(stored, Raw::NULL);
            if !next.kind().is_freezable() || !seen.insert(next.id()) {
                continue;
            }
            self.freeze_in_place(next);
            let Some(object) = self.object(next) else { continue };
            object.for_each_value(|held| pending.push(held));
            if let Object::UserData(userdata) = object {
                userdata
                    .for_each_handle(|root| pending.extend(self.owns(root).then_some(root.value)));
            }
        }
    }
}
