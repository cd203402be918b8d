//! The storage of a large table: its entries in the order of their making, and a hashed index.
//!
//! A lookup mostly waits for memory, so the index holds 32-bit positions and the serials lie
//! apart. A removed entry stays vacant until half of them are.

use hashbrown::{HashTable, hash_table};

use super::{Entry, Limit, Raw, Throw, buffer_bytes};

/// The capacity of a hash table of 32 buckets.
pub(super) const LEAST_CAPACITY: usize = 28;
/// What room for one more entry is charged: the entry, its serial and its share of the index.
pub(super) const PLACE_BYTES: usize = size_of::<(Entry, u64)>() + 8;

#[derive(Clone)]
pub(super) struct Large {
    entries: Vec<Entry>,
    serials: Vec<u64>,
    index: HashTable<u32>,
    hasher: ahash::RandomState,
    pub next_serial: u64,
}

#[inline(always)]
fn hash(hasher: &ahash::RandomState, key: Raw) -> u64 {
    hasher.hash_one(key.bits ^ u64::from(key.tag.get() as u8).rotate_right(8))
}

impl Large {
    /// Takes over the entries of a small table, whose positions become their serials.
    pub fn new(
        small: &[Entry],
        next_serial: u64,
        hasher: ahash::RandomState,
        capacity: usize,
    ) -> Result<Self, Throw> {
        let mut large = Self {
            entries: Vec::new(),
            serials: Vec::new(),
            index: HashTable::new(),
            hasher,
            next_serial,
        };
        large.reserve(capacity)?;
        for (&entry, serial) in small.iter().zip(0..).filter(|(entry, _)| !entry.is_vacant()) {
            large.entries.push(entry);
            large.serials.push(serial);
        }
        large.reindex();
        Ok(large)
    }

    /// By position, the vacant ones included.
    #[inline(always)]
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// As [`Self::entries`], for changing values. The keys must stay identical.
    #[inline(always)]
    pub fn entries_mut(&mut self) -> &mut [Entry] {
        &mut self.entries
    }

    /// The serial of each of the [`Self::entries`], rising.
    #[inline(always)]
    pub fn serials(&self) -> &[u64] {
        &self.serials
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.index.len()
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.entries.capacity()
    }

    pub fn bytes(&self) -> usize {
        buffer_bytes::<(Entry, u64)>(self.capacity()) + self.index.allocation_size()
    }

    #[inline(never)]
    pub fn position(&self, key: Raw) -> Option<usize> {
        let holds_key = |&at: &u32| self.entries[at as usize].key().is_identical(key);
        self.index.find(hash(&self.hasher, key), holds_key).map(|&at| at as usize)
    }

    /// Adds a slot or overwrites its value, with one probe. There must be room for another entry.
    #[inline(never)]
    pub fn insert(&mut self, key: Raw, value: Raw) {
        let Self { entries, index, hasher, .. } = self;
        let key_at = |&at: &u32| entries[at as usize].key();
        match index.entry(
            hash(hasher, key),
            |at| key_at(at).is_identical(key),
            |at| hash(hasher, key_at(at)),
        ) {
            hash_table::Entry::Occupied(found) => entries[*found.get() as usize].set_value(value),
            hash_table::Entry::Vacant(place) => {
                place.insert(entries.len() as u32);
                entries.push(Entry::new(key, value));
                self.serials.push(self.next_serial);
                self.next_serial += 1;
            }
        }
    }

    /// Makes the capacity at least `capacity`.
    pub fn reserve(&mut self, capacity: usize) -> Result<(), Throw> {
        let additional = capacity.saturating_sub(self.entries.len());
        let mut index = HashTable::new();
        let has_room = u32::try_from(capacity).is_ok()
            && index.try_reserve(capacity, |_| 0).is_ok()
            && self.serials.try_reserve_exact(additional).is_ok()
            && self.entries.try_reserve_exact(additional).is_ok();
        has_room.then_some(()).ok_or(Limit::Memory)?;
        self.index = index;
        self.reindex();
        Ok(())
    }

    /// Fills an empty index. Going by position reads the entries in sequence, as a rehash would not.
    fn reindex(&mut self) {
        let Self { entries, index, hasher, .. } = self;
        let hash_at = |&at: &u32| hash(hasher, entries[at as usize].key());
        for at in (0..entries.len() as u32).filter(|&at| !entries[at as usize].is_vacant()) {
            index.insert_unique(hash_at(&at), at, hash_at);
        }
    }

    pub fn remove(&mut self, key: Raw) -> Option<Raw> {
        let holds_key = |&at: &u32| self.entries[at as usize].key().is_identical(key);
        let (at, _) = self.index.find_entry(hash(&self.hasher, key), holds_key).ok()?.remove();
        let removed = std::mem::replace(&mut self.entries[at as usize], Entry::VACANT);
        if at as usize + 1 == self.entries.len() {
            self.entries.pop();
            self.serials.pop();
        }
        if self.len() * 2 < self.entries.len() {
            self.compact();
        }
        Some(removed.value())
    }

    fn compact(&mut self) {
        let mut entries = self.entries.iter();
        self.serials.retain(|_| entries.next().is_some_and(|entry| !entry.is_vacant()));
        self.entries.retain(|entry| !entry.is_vacant());
        let capacity = (self.entries.len() * 4).max(LEAST_CAPACITY);
        self.entries.shrink_to(capacity);
        self.serials.shrink_to(capacity);
        self.index.clear();
        self.index.shrink_to(capacity, |_| 0);
        self.reindex();
    }

    pub fn clear(&mut self) {
        (self.entries, self.serials, self.index) = Default::default();
    }
}
