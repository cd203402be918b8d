//! The seeded order in which a table iterates.
//!
//! It depends on the VM's seed, the table's identity and its size, so an unchanged table keeps
//! its order and two tables filled alike differ. A small table takes any permutation. A large
//! one starts anywhere and runs either way, which keeps its reads in sequence. A cursor names
//! entries by serial number, so it visits exactly those that were there at its start and still are.

use super::large::Large;
use super::slots::{SMALL_CAPACITY, Slots};
use super::{Entry, Heap, Kind, Object, Raw, body};

#[derive(Clone, Copy, Debug)]
pub(crate) enum TableCursor {
    /// The serials still to visit, plus one, four bits each.
    Small(u64),
    Large(LargeCursor),
}

/// Going up, it covers `pivot..end` and then `0..pivot`; going down, the reverse of that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LargeCursor {
    /// The serial that separates what this leg has visited from what it has not.
    edge: u64,
    pivot: u64,
    end: u64,
    /// The position of `edge` when last seen.
    position: u32,
    descending: bool,
    on_second_leg: bool,
}

impl TableCursor {
    #[inline]
    pub(super) fn start(slots: &Slots, seed: u64, identity: Raw) -> Self {
        let mix = |seed: u64| fastrand::Rng::with_seed(seed).u64(..);
        let mut random = mix(mix(seed) ^ identity.bits() ^ (slots.len() as u64) << 44);
        // Peels one digit in base `bound` off the top of `random`.
        let mut below = |bound: usize| {
            let scaled = u128::from(random) * bound as u128;
            random = scaled as u64;
            (scaled >> 64) as usize
        };
        if let Some(large) = slots.large() {
            // Starting among tombstones would make a loop that stops at once cost the whole table.
            // At most half of the entries are tombstones, so this takes two draws on average.
            let (len, mut draws) =
                (large.entries().len(), fastrand::Rng::with_seed(below(usize::MAX) as u64));
            let is_live = |&at: &usize| large.entries().get(at).is_none_or(|it| !it.is_vacant());
            let position = std::iter::repeat_with(|| draws.u32(..len.max(1) as u32) as usize)
                .take(64)
                .find(is_live)
                .unwrap_or(0);
            let pivot = large.serials().get(position).copied().unwrap_or(0);
            let (end, position, descending) = (large.next_serial, position as u32, draws.bool());
            let on_second_leg = false;
            return Self::Large(LargeCursor {
                edge: pivot,
                pivot,
                end,
                position,
                descending,
                on_second_leg,
            });
        }
        let (mut queue, mut queued) = (0u64, 0);
        for (entry, serial) in slots.small.iter().take(SMALL_CAPACITY).zip(1..) {
            if !entry.is_vacant() {
                queued += 1;
                let shift = below(queued) * 4;
                queue = ((queue >> shift << 4 | serial) << shift) | (queue & ((1 << shift) - 1));
            }
        }
        Self::Small(queue)
    }

    #[inline(always)]
    pub(super) fn next<'a>(&mut self, slots: &'a Slots) -> Option<&'a Entry> {
        match self {
            Self::Small(queue) => loop {
                let serial = (*queue & 0xF).checked_sub(1)?;
                *queue >>= 4;
                let entry = slots.small.get(serial as usize);
                match entry.or_else(|| with_serial(slots.large()?, serial)) {
                    Some(entry) if !entry.is_vacant() => return Some(entry),
                    _ => {}
                }
            },
            Self::Large(cursor) => cursor.next(slots.large()?),
        }
    }
}

#[cold]
fn with_serial(large: &Large, serial: u64) -> Option<&Entry> {
    large.entries().get(large.serials().binary_search(&serial).ok()?)
}

impl LargeCursor {
    #[inline]
    fn next<'a>(&mut self, large: &'a Large) -> Option<&'a Entry> {
        let (serials, mut position) = (large.serials(), self.position as usize);
        let before = position.checked_sub(1).map(|before| serials.get(before));
        if before.is_some_and(|before| before.is_none_or(|&before| before >= self.edge))
            || serials.get(position).is_some_and(|&after| after < self.edge)
        {
            position = serials.partition_point(|&serial| serial < self.edge);
        }
        loop {
            let on_upper_leg = self.descending == self.on_second_leg;
            let leg = if on_upper_leg { self.pivot..self.end } else { 0..self.pivot };
            let next = if self.descending { position.wrapping_sub(1) } else { position };
            match serials.get(next).filter(|serial| leg.contains(serial)) {
                Some(serial) => {
                    let step = u8::from(!self.descending);
                    (position, self.edge) = (next + usize::from(step), serial + u64::from(step));
                    if let Some(entry) =
                        large.entries().get(next).filter(|entry| !entry.is_vacant())
                    {
                        self.position = position as u32;
                        return Some(entry);
                    }
                }
                None if self.on_second_leg => return None,
                None => {
                    self.on_second_leg = true;
                    self.edge = if self.descending { self.end } else { 0 };
                    position = serials.partition_point(|&serial| serial < self.edge);
                }
            }
        }
    }
}

impl Heap {
    /// Starts a walk over a table that may change between the steps.
    #[inline]
    pub fn table_cursor(&mut self, table: Raw) -> TableCursor {
        body!(mut self, table, Table).map_or(TableCursor::Small(0), |slots| {
            slots.iterated = true;
            TableCursor::start(slots, self.seed, table)
        })
    }

    #[inline(always)]
    pub fn table_next(&self, table: Raw, cursor: &mut TableCursor) -> Option<(Raw, Raw)> {
        cursor.next(body!(self, table, Table)?).map(|entry| self.reveal_entry(entry, table))
    }

    /// The keys and values of a table, in its order. Any other value has none.
    #[inline]
    pub fn pairs(&self, table: Raw) -> impl Iterator<Item = (Raw, Raw)> {
        self.ordered_entries(table).map(move |entry| self.reveal_entry(entry, table))
    }

    /// As [`Self::pairs`], except that weak references stay weak.
    pub fn pairs_weak(&self, table: Raw) -> impl Iterator<Item = (Raw, Raw)> {
        self.ordered_entries(table)
            .map(move |entry| (entry.key().seen_through(table), entry.value().seen_through(table)))
    }

    #[inline]
    fn ordered_entries(&self, table: Raw) -> impl Iterator<Item = &Entry> {
        let slots = body!(self, table, Table);
        let mut walk = slots.map(|slots| (slots, TableCursor::start(slots, self.seed, table)));
        std::iter::from_fn(move || walk.as_mut().and_then(|(slots, cursor)| cursor.next(slots)))
    }

    #[inline(always)]
    pub(super) fn reveal_entry(&self, entry: &Entry, through: Raw) -> (Raw, Raw) {
        (entry.key().seen_through(through), self.reveal(entry.value(), through))
    }

    /// As [`Self::table_cursor`], in a form that fits a register.
    #[inline]
    pub fn boxed_table_cursor(&mut self, table: Raw) -> Raw {
        match self.table_cursor(table) {
            TableCursor::Small(queue) => Raw::int(queue as i64),
            TableCursor::Large(cursor) => self.allocate(Kind::Cursor, Object::Cursor(cursor), 0),
        }
    }

    #[inline]
    pub fn boxed_table_next(&mut self, table: Raw, boxed: &mut Raw) -> Option<(Raw, Raw)> {
        let mut cursor = match boxed.as_int() {
            Some(queue) => TableCursor::Small(queue as u64),
            None => TableCursor::Large(*body!(self, boxed, Cursor)?),
        };
        let pair = self.table_next(table, &mut cursor);
        match cursor {
            TableCursor::Small(queue) => *boxed = Raw::int(queue as i64),
            TableCursor::Large(cursor) => *body!(mut self, boxed, Cursor)? = cursor,
        }
        pair
    }
}
