//! Iteration over the members of a class or of an instance, in an order that follows the seed.

use super::class::Class;
use super::slots::{SMALL_CAPACITY, Slots};
use super::{Heap, Kind, Metamethod, Object, Raw, TableCursor, body};

impl Heap {
    /// The keys of the members of a class or of an instance.
    pub fn member_keys(&self, object: Raw) -> Vec<Raw> {
        let class = self.class_of(object).unwrap_or(object);
        let mut keys = Vec::new();
        for slots in
            body!(self, class, Class).into_iter().flat_map(|body| [&body.fields, &body.shared])
        {
            let mut cursor = TableCursor::start(slots, self.seed, class);
            keys.extend(std::iter::from_fn(|| Some(cursor.next(slots)?.key().seen_through(class))));
        }
        keys
    }

    /// The class whose members `object` iterates over, unless a `_nexti` has the say.
    #[inline]
    fn iterated_class(&self, object: Raw) -> Option<(Raw, &Class)> {
        let class = self.class_of(object).unwrap_or(object);
        let body = body!(self, class, Class)?;
        let has_next_index = !body.metamethods[Metamethod::NextIndex as usize].is_null();
        (object.is(Kind::Class) || !has_next_index).then_some((class, body))
    }

    /// The order of [`Self::member_keys`] in one integer, if the members are few: the queue of
    /// the fields, four zero bits, and the queue of the shared members.
    pub fn member_cursor(&self, object: Raw) -> Option<Raw> {
        let (class, body) = self.iterated_class(object)?;
        let queue = |slots: &Slots| match slots.len() {
            0 => Some(0),
            _ => match TableCursor::start(slots, self.seed, class) {
                TableCursor::Small(queue) => Some(queue),
                TableCursor::Large(_) => None,
            },
        };
        (body.fields.len() + body.shared.len() < SMALL_CAPACITY).then_some(())?;
        let both = queue(&body.fields)? | queue(&body.shared)? << (body.fields.len() * 4 + 4);
        Some(Raw::int(both as i64))
    }

    /// Steps a [`Self::member_cursor`]. The outer `None` is for any other cursor.
    #[inline(never)]
    pub fn member_next(&self, object: Raw, cursor: &mut Raw) -> Option<Option<(Raw, Raw)>> {
        const PAST_FIELDS: u64 = 1 << 63;
        let (bits, (class, body)) = (cursor.as_int()? as u64, self.iterated_class(object)?);
        let (mut queue, mut phase) = (bits & !PAST_FIELDS, bits & PAST_FIELDS);
        while queue != 0 {
            let serial = queue & 0xF;
            queue >>= 4;
            if serial == 0 {
                phase = PAST_FIELDS;
            }
            let slots = if phase == PAST_FIELDS { &body.shared } else { &body.fields };
            let Some(entry) = TableCursor::Small(serial).next(slots) else { continue };
            *cursor = Raw::int((queue | phase) as i64);
            let is_own = phase != PAST_FIELDS && object.is(Kind::Instance);
            let value = if is_own {
                self.member(object, entry.key())?
            } else {
                self.reveal(entry.value(), class)
            };
            return Some(Some((entry.key().seen_through(class), value)));
        }
        Some(None)
    }
}
