//! Byte strings. All are interned, so equal strings are the same object.

use std::cell::Cell;

use hashbrown::HashTable;

use super::string_cache::{Packed, StringCache};
use super::string_hash::{self, Prefix};
use super::{Heap, Kind, Limit, Metamethod, Object, Raw, Throw, arena_key, bytes_of};

/// What a string's entry in the interner is charged.
pub(super) const INTERNED_BYTES: usize = 24;
const INLINE_LEN: usize = 31;
/// A small interner is mostly garbage at a sweep. Filling it anew leaves no tombstones to probe.
const LARGEST_REFILLED: usize = 1 << 14;
const LARGEST_SCRATCH: usize = 4096;

pub(super) struct ShortString {
    bytes: [u8; INLINE_LEN],
    len: u8,
}

#[derive(Default)]
pub(super) struct Interner {
    table: HashTable<Interned>,
    cache: StringCache,
    scratch: Vec<u8>,
    /// The results of `type()`, by kind.
    pub type_names: Vec<Raw>,
    /// Where the name of each metamethod was when last seen. It may have been collected since.
    metamethod_names: [Cell<u64>; Metamethod::COUNT],
}

#[repr(C, packed(4))]
struct Interned {
    key: u64,
    hash: u32,
}

#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Interner {
    #[inline(always)]
    fn keep_scratch(&mut self, mut bytes: Vec<u8>) {
        if bytes.capacity() <= LARGEST_SCRATCH {
            bytes.clear();
            self.scratch = bytes;
        }
    }

    #[inline(always)]
    fn add(&mut self, hash: u32, string: Raw) -> Raw {
        let entry = Interned { key: string.bits(), hash };
        self.table.insert_unique(widen(hash), entry, |entry| widen(entry.hash));
        string
    }

    pub fn retain(&mut self, is_live: impl Fn(u32) -> bool) {
        self.cache.retain(&is_live);
        let before = self.table.len();
        if before <= LARGEST_REFILLED {
            let live = Vec::from_iter(self.table.drain().filter(|entry| is_live(entry.key as u32)));
            live.into_iter()
                .for_each(|entry| _ = self.add(entry.hash, Raw::new(Kind::String, entry.key)));
        } else {
            self.table.retain(|entry| is_live(entry.key as u32));
        }
        let needed = if before > 1 << 16 { self.table.len() } else { before };
        if self.table.capacity() > needed * 8 + 1024 {
            self.table.shrink_to(needed * 2, |entry| widen(entry.hash));
        }
    }
}

/// A string being built, which refuses to outgrow the memory limit.
///
/// The limit does not count it, so it must not be held across a call into script code.
pub(crate) struct Text {
    bytes: Vec<u8>,
    room: usize,
}

impl Text {
    #[inline]
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), Throw> {
        self.reserve(bytes.len())?;
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    pub fn push_repeated(&mut self, byte: u8, count: usize) -> Result<(), Throw> {
        self.reserve(count)?;
        self.bytes.resize(self.bytes.len() + count, byte);
        Ok(())
    }

    #[inline]
    pub fn reserve(&mut self, additional: usize) -> Result<(), Throw> {
        if additional > self.room - self.bytes.len() {
            return Err(Limit::Memory.into());
        }
        self.bytes.try_reserve(additional).map_err(|_| Limit::Memory.into())
    }
}

impl std::ops::Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl std::ops::DerefMut for Text {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }
}

impl Heap {
    /// The bytes of a string, or `None` for any other value.
    #[inline(always)]
    pub fn string(&self, value: Raw) -> Option<&[u8]> {
        if value.is(Kind::String) { self.string_at(value.bits()) } else { None }
    }

    /// The bytes of a value that is known to be a string.
    #[inline(always)]
    pub fn bytes(&self, value: Raw) -> &[u8] {
        self.string(value).unwrap_or_default()
    }

    #[inline(always)]
    fn string_at(&self, key: u64) -> Option<&[u8]> {
        match self.objects.get(arena_key(key))? {
            Object::ShortString(short) => short.bytes.get(..usize::from(short.len)),
            Object::LongString(bytes, _) => Some(bytes),
            _ => None,
        }
    }

    /// The string with these bytes, if it exists. If it does not, no table has it as a key.
    #[inline(always)]
    pub fn find_string(&self, bytes: &[u8]) -> Option<Raw> {
        match Packed::new(bytes).and_then(|packed| self.strings.cache.get(packed)) {
            Some(key) => Some(Raw::new(Kind::String, key)),
            None => self.find_uncached(bytes),
        }
    }

    fn find_uncached(&self, bytes: &[u8]) -> Option<Raw> {
        let found = self.find_hashed(self.hash_bytes(bytes), bytes)?;
        if let Some(packed) = Packed::new(bytes) {
            self.strings.cache.put(packed, found.bits());
        }
        Some(found)
    }

    /// As [`Self::find_string`], without hashing the name each time.
    #[inline]
    pub(super) fn find_metamethod_name(&self, which: Metamethod) -> Option<Raw> {
        let known = &self.strings.metamethod_names[which as usize];
        if !self.objects.contains_key(arena_key(known.get())) {
            known.set(self.find_string(which.name().as_bytes())?.bits());
        }
        Some(Raw::new(Kind::String, known.get()))
    }

    /// Interns text that is short or that the host supplied. Scripts build theirs in a [`Text`].
    #[inline]
    pub fn intern(&mut self, bytes: impl AsRef<[u8]>) -> Raw {
        self.intern_bytes(bytes.as_ref())
    }

    fn intern_bytes(&mut self, bytes: &[u8]) -> Raw {
        let hash = self.hash_bytes(bytes);
        self.find_hashed(hash, bytes).unwrap_or_else(|| self.add_string(hash, bytes))
    }

    #[inline]
    pub fn text(&mut self) -> Text {
        Text { bytes: std::mem::take(&mut self.strings.scratch), room: self.meter.room() }
    }

    /// Interns a finished [`Text`], and spends the fuel for having built it.
    #[inline]
    pub fn finish(&mut self, Text { bytes, .. }: Text) -> Result<Raw, Throw> {
        self.meter.spend_on_bytes(bytes.len())?;
        if bytes.capacity() <= LARGEST_SCRATCH {
            let string = self.intern_bytes(&bytes);
            self.strings.keep_scratch(bytes);
            return Ok(string);
        }
        let hash = self.hash_bytes(&bytes);
        Ok(self.find_hashed(hash, &bytes).unwrap_or_else(|| {
            self.add_long_string(hash, bytes.into_boxed_slice(), Prefix::default())
        }))
    }

    /// `left + right`, if both are strings and too short to need the checks of a [`Text`].
    #[inline]
    pub fn join_short(&mut self, left: Raw, right: Raw) -> Option<Raw> {
        (left.is(Kind::String) && right.is(Kind::String)).then_some(())?;
        let mut bytes = std::mem::take(&mut self.strings.scratch);
        let parts = [self.bytes(left), self.bytes(right)];
        let is_short = parts[0].len() + parts[1].len() <= string_hash::BLOCK;
        if is_short {
            bytes.extend_from_slice(parts[0]);
            bytes.extend_from_slice(parts[1]);
        }
        let joined = is_short.then(|| self.intern_bytes(&bytes));
        self.meter.owe(2 + bytes.len() / 64);
        self.strings.keep_scratch(bytes);
        joined
    }

    /// Whether `value` is a string that [`Self::finish_after`] takes.
    #[inline]
    pub fn is_long_string(&self, value: Raw) -> bool {
        self.bytes(value).len() > string_hash::BLOCK
    }

    /// As [`Self::finish`], for `tail` after a long string, which is not hashed again.
    pub fn finish_after(&mut self, head: Raw, tail: Text) -> Result<Raw, Throw> {
        let Some(Object::LongString(head, known)) = self.objects.get(arena_key(head.bits())) else {
            return Err(Throw::expected(Kind::String, head));
        };
        let (len, mut bytes) = (head.len() + tail.len(), Vec::new());
        self.meter.check_room(len)?;
        self.meter.spend_on_bytes(len)?;
        bytes.try_reserve_exact(len).map_err(|_| Limit::Memory)?;
        bytes.extend_from_slice(head);
        bytes.extend_from_slice(&tail);
        let (hash, prefix) = string_hash::hash_long(&self.hasher, &bytes, *known);
        self.strings.keep_scratch(tail.bytes);
        let found = self.find_hashed(hash, &bytes);
        Ok(found.unwrap_or_else(|| self.add_long_string(hash, bytes.into_boxed_slice(), prefix)))
    }

    /// Interns a part of an existing string. A range outside it gives the empty string.
    pub fn substring(&mut self, of: Raw, range: std::ops::Range<usize>) -> Result<Raw, Throw> {
        self.meter.spend_on_bytes(range.len())?;
        let bytes = self.bytes(of).get(range).unwrap_or_default();
        let hash = self.hash_bytes(bytes);
        if let Some(found) = self.find_hashed(hash, bytes) {
            return Ok(found);
        }
        if bytes.len() > self.meter.room() {
            return Err(Limit::Memory.into());
        }
        if bytes.len() > INLINE_LEN {
            return Ok(self.add_long_string(hash, bytes.into(), Prefix::default()));
        }
        let (mut copy, len) = ([0; INLINE_LEN], bytes.len());
        copy[..len].copy_from_slice(bytes);
        Ok(self.add_string(hash, &copy[..len]))
    }

    #[inline]
    pub fn type_name(&mut self, kind: Kind) -> Raw {
        match self.strings.type_names.get(kind as usize) {
            Some(&name) if !name.is_null() => name,
            _ => {
                let name = self.intern(kind.name());
                self.strings.type_names.resize(Kind::COUNT, Raw::NULL);
                self.strings.type_names[kind as usize] = name;
                name
            }
        }
    }

    #[inline]
    fn hash_bytes(&self, bytes: &[u8]) -> u32 {
        string_hash::hash(&self.hasher, bytes)
    }

    #[inline]
    fn find_hashed(&self, hash: u32, bytes: &[u8]) -> Option<Raw> {
        let is_match =
            |entry: &Interned| entry.hash == hash && self.string_at(entry.key) == Some(bytes);
        self.strings
            .table
            .find(widen(hash), is_match)
            .map(|entry| Raw::new(Kind::String, entry.key))
    }

    fn add_string(&mut self, hash: u32, bytes: &[u8]) -> Raw {
        if bytes.len() > INLINE_LEN {
            return self.add_long_string(hash, bytes.into(), Prefix::default());
        }
        // Filled in its slot: moving it there afterwards would stall on the copy's narrow stores.
        let blank =
            || Object::ShortString(ShortString { bytes: [0; INLINE_LEN], len: bytes.len() as u8 });
        let string = self.allocate_with(Kind::String, INTERNED_BYTES, blank);
        if let Some(Object::ShortString(short)) = self.objects.get_mut(arena_key(string.bits())) {
            short.bytes[..bytes.len()].copy_from_slice(bytes);
        }
        self.strings.add(hash, string)
    }

    fn add_long_string(&mut self, hash: u32, bytes: Box<[u8]>, prefix: Prefix) -> Raw {
        let owned = INTERNED_BYTES + bytes_of(&bytes);
        let string = self.allocate_with(Kind::String, owned, || Object::LongString(bytes, prefix));
        self.strings.add(hash, string)
    }
}
