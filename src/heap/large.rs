//! The storage of a large table: an `IndexSet` in which a removed entry leaves a tombstone.

use std::hash::{Hash, Hasher};

use indexmap::set::MutableValues;
use indexmap::{Equivalent, IndexSet};

use super::{Entry, Raw};

#[derive(Clone, Copy)]
pub(super) struct Serial {
    pub entry: Entry,
    pub serial: u64,
}

/// The kind is a whole word, since a wide load of a narrow store would stall.
struct Key {
    bits: u64,
    kind: u64,
}

impl Key {
    #[inline(always)]
    fn of(key: Raw) -> Self {
        Self { bits: key.bits, kind: (key.tag.get() as u8).into() }
    }
}

impl Hash for Key {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.bits ^ self.kind.rotate_right(8));
    }
}

impl Equivalent<Serial> for Key {
    #[inline(always)]
    fn equivalent(&self, other: &Serial) -> bool {
        let other = Self::of(other.entry.key());
        self.bits == other.bits && self.kind == other.kind
    }
}

impl Hash for Serial {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        Key::of(self.entry.key()).hash(state);
    }
}

impl PartialEq for Serial {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        Key::of(self.entry.key()).equivalent(other)
    }
}

impl Eq for Serial {}

#[derive(Clone)]
pub(super) struct Large {
    pub entries: IndexSet<Serial, ahash::RandomState>,
    pub next_serial: u64,
    tombstones: usize,
}

impl Large {
    /// Takes over the entries of a small table, whose positions become their serials.
    pub fn new(
        small: &[Entry],
        next_serial: u64,
        entries: IndexSet<Serial, ahash::RandomState>,
    ) -> Self {
        let mut large = Self { entries, next_serial, tombstones: 0 };
        let numbered = small.iter().zip(0..).filter(|(entry, _)| !entry.is_vacant());
        large.entries.extend(numbered.map(|(&entry, serial)| Serial { entry, serial }));
        large
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len() - self.tombstones
    }

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.entries.len() < self.entries.capacity()
    }

    #[inline(always)]
    pub fn position(&self, key: Raw) -> Option<usize> {
        self.entries.get_index_of(&Key::of(key))
    }

    #[inline(always)]
    pub fn get(&self, key: Raw) -> Option<Raw> {
        self.entries.get(&Key::of(key)).map(|serial| serial.entry.value())
    }

    #[inline(always)]
    pub fn at_mut(&mut self, position: usize) -> Option<&mut Entry> {
        Some(&mut self.entries.get_index_mut2(position)?.entry)
    }

    /// Adds a slot or overwrites its value, with one probe.
    #[inline]
    pub fn insert(&mut self, entry: Entry) {
        let (position, is_new) =
            self.entries.insert_full(Serial { entry, serial: self.next_serial });
        if is_new {
            self.next_serial += 1;
        } else if let Some(existing) = self.at_mut(position) {
            existing.set_value(entry.value());
        }
    }

    pub fn remove_at(&mut self, position: usize) -> Option<Raw> {
        let removed = if position + 1 == self.entries.len() {
            self.entries.pop()?
        } else {
            let serial = self.entries[position].serial;
            self.tombstones += 1;
            self.entries
                .replace_index(position, Serial { entry: Entry::tombstone(serial), serial })
                .ok()?
        };
        if self.tombstones * 2 > self.entries.len() {
            self.entries.retain(|serial| !serial.entry.is_vacant());
            self.entries.shrink_to(self.entries.len() * 4);
            self.tombstones = 0;
        }
        Some(removed.entry.value())
    }

    pub fn clear(&mut self) {
        self.entries = IndexSet::with_hasher(self.entries.hasher().clone());
        self.tombstones = 0;
    }

    pub fn freeze_contents(&mut self) {
        self.entries.retain2(|serial| {
            serial.entry.freeze();
            true
        });
    }
}
