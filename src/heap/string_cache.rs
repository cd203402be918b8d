//! Remembers the short strings that the host looked up lately, which are mostly its keys. It spares
//! them the keyed hash and the comparison of bytes.
//!
//! Strings that collide here only take the interner's path, so the index needs no secret.

use std::cell::{Cell, OnceCell};

const SLOTS: usize = 128;
/// The lookups after which a VM is worth the memory.
const WARM_UP: u32 = 256;

/// A string of up to 15 bytes, with its length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Packed(u64, u64);

impl Packed {
    const NONE: Self = Self(0, u64::MAX);

    #[inline(always)]
    pub fn new(bytes: &[u8]) -> Option<Self> {
        let len = (bytes.len() as u64) << 56;
        if let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) {
            let (first, last) = (u64::from_le_bytes(first), u64::from_le_bytes(last));
            (bytes.len() < 16).then_some(Self(first, last >> 8 | len))
        } else if let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) {
            let [first, last] = [first, last].map(u32::from_le_bytes).map(u64::from);
            Some(Self(first, last | len))
        } else {
            let (first, middle, last) = (bytes.first()?, bytes[bytes.len() / 2], bytes.last()?);
            Some(Self(u64::from(*first) | u64::from(middle) << 8, u64::from(*last) | len))
        }
    }

    #[inline(always)]
    fn slot(self) -> usize {
        let mixed = self.0.wrapping_add(self.1.rotate_left(27)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mixed >> (64 - SLOTS.ilog2())) as usize
    }
}

/// A string, and its arena key.
type Slot = Cell<(Packed, u64)>;

#[derive(Default)]
pub(super) struct StringCache {
    slots: OnceCell<Box<[Slot; SLOTS]>>,
    lookups: Cell<u32>,
}

impl StringCache {
    #[inline(always)]
    pub fn get(&self, string: Packed) -> Option<u64> {
        let (held, key) = self.slots.get()?[string.slot()].get();
        (held == string).then_some(key)
    }

    pub fn put(&self, string: Packed, key: u64) {
        if self.lookups.get() < WARM_UP {
            return self.lookups.set(self.lookups.get() + 1);
        }
        let empty = || Box::new([const { Cell::new((Packed::NONE, 0)) }; SLOTS]);
        self.slots.get_or_init(empty)[string.slot()].set((string, key));
    }

    pub fn retain(&mut self, is_live: impl Fn(u32) -> bool) {
        let slots = self.slots.get().into_iter().flat_map(|slots| slots.iter());
        slots
            .filter(|slot| !is_live(slot.get().1 as u32))
            .for_each(|slot| slot.set((Packed::NONE, 0)));
    }
}
