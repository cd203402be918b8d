//! The delegates of tables and userdata.

use super::{Fault, Heap, Kind, Object, Raw, Throw, arena_key, body};

impl Heap {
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

    /// Whether `object` is a table for which a miss among its own slots is final.
    #[inline(always)]
    pub fn is_plain_table(&self, object: Raw) -> bool {
        body!(self, object, Table).is_some_and(|slots| slots.delegate().is_null())
    }
}
