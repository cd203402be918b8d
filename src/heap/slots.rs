//! The storage of a table: a short run of entries, or a hashed one once it outgrows that.
//!
//! Both are addressed by position, so one hint serves both. Every entry has a serial number
//! that rises with its position and never changes while a cursor may be live; in a small table
//! it is the position itself. Cursors remember serials, so compaction cannot mislead them.

use super::entry::position_of_name;
use super::large::{self, Large};
use super::{Entry, Hint, Meter, Pool, Raw, Throw, buffer_bytes};

pub(super) const SMALL_CAPACITY: usize = 15;

/// What most tables do without.
#[derive(Clone)]
pub(super) struct Extra {
    pub delegate: Raw,
    pub doc: Raw,
    large: Option<Large>,
}

/// What growing a table draws on.
pub(super) struct Supply<'a> {
    pub meter: &'a mut Meter,
    pub pool: &'a mut Pool<Entry>,
    pub hasher: &'a ahash::RandomState,
}

#[derive(Clone, Default)]
#[repr(C)]
pub(super) struct Slots {
    /// Empty once the table is large.
    pub small: Box<[Entry]>,
    pub extra: Option<Box<Extra>>,
    /// The positions of `small` that have been filled, and how many of them still are.
    used: u8,
    live: u8,
    /// Whether a cursor may be live, so that a vacated position must not be filled again.
    pub iterated: bool,
    pub frozen: bool,
    /// Whether it has ever been a delegate. Only then can a chain lead back to it.
    pub was_delegate: bool,
}

impl Slots {
    /// A table whose entries all have distinct keys.
    #[inline(always)]
    pub fn filled(small: Box<[Entry]>) -> Self {
        let len = small.len() as u8;
        Self { small, used: len, live: len, ..Self::default() }
    }

    /// A writable copy, given a copy of `small`.
    pub fn copy_onto(&self, small: Box<[Entry]>) -> Self {
        Self { small, extra: self.extra.clone(), iterated: false, frozen: false, ..*self }
    }

    #[inline(always)]
    pub fn large(&self) -> Option<&Large> {
        self.extra.as_ref()?.large.as_ref()
    }

    #[inline(always)]
    fn large_mut(&mut self) -> Option<&mut Large> {
        self.extra.as_mut()?.large.as_mut()
    }

    pub fn extra_mut(&mut self, meter: &mut Meter) -> &mut Extra {
        self.extra.get_or_insert_with(|| {
            meter.add_bytes(buffer_bytes::<Extra>(1));
            Box::new(Extra { delegate: Raw::NULL, doc: Raw::NULL, large: None })
        })
    }

    #[inline(always)]
    pub fn delegate(&self) -> Raw {
        self.extra.as_ref().map_or(Raw::NULL, |extra| extra.delegate)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.large().map_or(self.live.into(), Large::len)
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        super::bytes_of(&self.small)
            + buffer_bytes::<Extra>(self.extra.is_some().into())
            + self.large().map_or(0, Large::bytes)
    }

    /// The entries, the vacant ones included.
    #[inline(always)]
    fn all(&self) -> &[Entry] {
        self.large().map_or(&self.small, Large::entries)
    }

    #[inline(always)]
    fn all_mut(&mut self) -> &mut [Entry] {
        match self.extra.as_mut().and_then(|extra| extra.large.as_mut()) {
            Some(large) => large.entries_mut(),
            None => &mut self.small,
        }
    }

    /// The entries by position, which is not the order that scripts see.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.all().iter().filter(|entry| !entry.is_vacant())
    }

    #[inline(always)]
    pub fn position(&self, key: Raw) -> Option<usize> {
        match self.large() {
            None => self.small.iter().position(|entry| entry.key().is_identical(key)),
            Some(large) => large.position(key),
        }
    }

    /// As [`Self::position`], for a string key. `key` is called only if its name is not enough.
    #[inline(always)]
    pub fn position_hinted(&self, name: u32, hint: &Hint, key: impl Fn() -> Raw) -> Option<usize> {
        let Some(large) = self.large() else { return position_of_name(&self.small, name, hint) };
        let hinted = usize::from(hint.get());
        if large.entries().get(hinted).is_some_and(|entry| entry.name == name) {
            return Some(hinted);
        }
        self.position(key()).inspect(|&position| hint.set(position as u8))
    }

    #[inline(always)]
    pub fn at(&self, position: usize) -> Option<&Entry> {
        if position < self.small.len() {
            return self.small.get(position);
        }
        self.large()?.entries().get(position)
    }

    #[inline(always)]
    pub fn at_mut(&mut self, position: usize) -> Option<&mut Entry> {
        self.all_mut().get_mut(position)
    }

    #[inline(always)]
    pub fn get(&self, key: Raw) -> Option<Raw> {
        match self.large() {
            None => self.small.iter().find(|entry| entry.key().is_identical(key)).map(Entry::value),
            Some(large) => large.entries().get(large.position(key)?).map(Entry::value),
        }
    }

    /// Overwrites an existing slot, and tells whether there was one.
    #[inline(always)]
    pub fn replace(&mut self, key: Raw, value: Raw) -> bool {
        let entry = self.position(key).and_then(|position| self.at_mut(position));
        entry.map(|entry| entry.set_value(value)).is_some()
    }

    #[inline]
    pub fn insert(&mut self, key: Raw, value: Raw, supply: Supply<'_>) -> Result<(), Throw> {
        let entry = Entry::new(key, value);
        if let Some(large) =
            self.large_mut().filter(|large| large.entries().len() < large.capacity())
        {
            large.insert(key, value);
            return Ok(());
        }
        if self.replace(key, value) {
            return Ok(());
        }
        if self.live < self.used
            && !self.iterated
            && let Some(hole) = self.small.iter_mut().find(|entry| entry.is_vacant())
        {
            *hole = entry;
            self.live += 1;
            return Ok(());
        }
        self.reserve(1, supply)?;
        if let Some(free) = self.small.get_mut(usize::from(self.used)) {
            *free = entry;
            (self.used, self.live) = (self.used + 1, self.live + 1);
        } else if let Some(large) = self.large_mut() {
            large.insert(key, value);
        }
        Ok(())
    }

    #[inline]
    pub fn reserve(&mut self, additional: usize, supply: Supply<'_>) -> Result<(), Throw> {
        let (used, capacity) = match self.large() {
            None => (self.used.into(), self.small.len()),
            Some(large) => (large.entries().len(), large.capacity()),
        };
        if additional <= capacity - used {
            return Ok(());
        }
        self.grow(used.saturating_add(additional), capacity, supply)
    }

    fn grow(&mut self, needed: usize, capacity: usize, supply: Supply<'_>) -> Result<(), Throw> {
        let Supply { meter, pool, hasher } = supply;
        if needed <= SMALL_CAPACITY && self.large().is_none() {
            let mut grown =
                pool.take(needed.next_power_of_two().clamp(4, SMALL_CAPACITY), Entry::VACANT);
            for (position, entry) in grown.iter_mut().enumerate() {
                *entry = self.small.get(position).copied().unwrap_or(Entry::VACANT);
            }
            meter.add_bytes(buffer_bytes::<Entry>(grown.len() - capacity));
            pool.give(std::mem::replace(&mut self.small, grown));
            return Ok(());
        }
        let target = needed
            .max(if self.large().is_some() { capacity * 2 } else { 0 })
            .max(large::LEAST_CAPACITY);
        meter.request((target - capacity).saturating_mul(large::PLACE_BYTES))?;
        meter.owe(target / 2);
        if let Some(large) = self.large_mut() {
            return large.reserve(target);
        }
        let large = Large::new(&self.small, SMALL_CAPACITY as u64, hasher.clone(), target)?;
        self.extra_mut(meter).large = Some(large);
        pool.give(std::mem::take(&mut self.small));
        (self.used, self.live) = (0, 0);
        Ok(())
    }

    pub fn remove(&mut self, key: Raw) -> Option<Raw> {
        if let Some(large) = self.large_mut() {
            return large.remove(key);
        }
        let position = self.position(key)?;
        self.live -= 1;
        Some(std::mem::replace(&mut self.small[position], Entry::VACANT).value())
    }

    pub fn clear(&mut self) {
        self.small.fill(Entry::VACANT);
        (self.live, self.used) = (0, if self.iterated { self.used } else { 0 });
        if let Some(large) = self.large_mut() {
            large.clear();
        }
    }

    /// Makes every reference that this holds a frozen one.
    pub fn freeze_contents(&mut self) {
        self.all_mut().iter_mut().for_each(Entry::freeze);
        if let Some(extra) = &mut self.extra {
            extra.delegate = extra.delegate.frozen();
        }
    }
}
