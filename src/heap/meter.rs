//! Counts fuel and bytes, and watches the deadline and the interrupt flag.
//!
//! Fuel is handed out in slices, so that the hot path is one decrement and the clock is read
//! only between slices.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use super::{Limit, Throw};

const SLICE: u64 = 2048;
const DEFAULT_MEMORY_LIMIT: usize = 1 << 30;
/// The least allocation between two collections. It keeps short-lived objects in the cache.
const SMALLEST_STEP: usize = 512 << 10;
/// The bytes that cost one unit of fuel to scan, copy or hash.
const BYTES_PER_FUEL: usize = 32;

pub(crate) struct Meter {
    slice: i64,
    /// The fuel beyond the current slice.
    reserve: Option<u64>,
    pub deadline: Option<Instant>,
    interrupt: OnceLock<Arc<AtomicBool>>,
    /// What survived the last collection, plus all that was allocated since.
    bytes: usize,
    collect_at: usize,
    limit: usize,
    /// How far garbage may take `bytes` past the limit. Without it, a VM that is nearly full
    /// would collect at every allocation.
    slack: usize,
    collect_always: bool,
}

impl Meter {
    pub(super) fn new() -> Self {
        Self {
            slice: 0,
            reserve: None,
            deadline: None,
            interrupt: OnceLock::new(),
            bytes: 0,
            collect_at: SMALLEST_STEP,
            limit: DEFAULT_MEMORY_LIMIT,
            slack: DEFAULT_MEMORY_LIMIT / 32,
            collect_always: false,
        }
    }

    /// Spends one unit if the slice has one. Otherwise the caller must use [`Self::spend`].
    #[inline(always)]
    pub fn tick(&mut self) -> bool {
        let available = self.slice > 0;
        if available {
            self.slice -= 1;
        }
        available
    }

    #[inline]
    pub fn spend(&mut self, fuel: usize) -> Result<(), Throw> {
        self.slice = self.slice.saturating_sub_unsigned(fuel as u64);
        if self.slice < 0 { self.next_slice() } else { Ok(()) }
    }

    /// Spends the fuel for one pass over `len` bytes.
    #[inline]
    pub fn spend_on_bytes(&mut self, len: usize) -> Result<(), Throw> {
        self.spend(len / BYTES_PER_FUEL)
    }

    #[cold]
    fn next_slice(&mut self) -> Result<(), Throw> {
        let debt = std::mem::take(&mut self.slice).unsigned_abs();
        let mut granted = SLICE;
        if let Some(reserve) = &mut self.reserve {
            let left = reserve.checked_sub(debt);
            *reserve = left.unwrap_or(0);
            granted = granted.min(left.ok_or(Limit::Fuel)?);
        }
        if self.is_interrupted() {
            return Err(Limit::Interrupt.into());
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Limit::Deadline.into());
        }
        self.reserve = self.reserve.map(|reserve| reserve - granted);
        self.slice = granted as i64;
        Ok(())
    }

    pub fn fuel(&self) -> Option<u64> {
        self.reserve.map(|reserve| reserve.saturating_add_signed(self.slice))
    }

    pub fn set_fuel(&mut self, fuel: Option<u64>) {
        (self.reserve, self.slice) = (fuel, 0);
    }

    /// Makes the next unit of fuel look at the clock and the interrupt flag.
    pub fn end_slice(&mut self) {
        self.set_fuel(self.fuel());
    }

    pub fn interrupt_flag(&self) -> &Arc<AtomicBool> {
        self.interrupt.get_or_init(Arc::default)
    }

    /// Makes a call that is about to start see an interrupt that came before it.
    #[inline]
    pub fn notice_interrupt(&mut self) {
        if self.is_interrupted() {
            self.end_slice();
        }
    }

    #[inline]
    fn is_interrupted(&self) -> bool {
        self.interrupt.get().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    pub fn clear_interrupt(&self) {
        self.interrupt_flag().store(false, Ordering::Relaxed);
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn set_limit(&mut self, limit: usize) {
        (self.limit, self.slack) = (limit.min(isize::MAX as usize / 2), limit.min(1 << 40) / 32);
        self.collect_at = self.collect_at.min(self.limit);
    }

    pub fn set_collect_always(&mut self, always: bool) {
        (self.collect_always, self.collect_at) = (always, 0);
    }

    /// Counts an allocation too small to refuse. The next safe point enforces the limit.
    #[inline(always)]
    pub fn add_bytes(&mut self, bytes: usize) {
        self.bytes += bytes;
    }

    /// The largest request that would be granted.
    #[inline]
    pub fn room(&self) -> usize {
        (self.limit + self.slack).saturating_sub(self.bytes).min(self.limit)
    }

    #[inline]
    pub fn check_room(&self, bytes: usize) -> Result<(), Throw> {
        if bytes > self.room() { Err(Limit::Memory.into()) } else { Ok(()) }
    }

    /// Counts an allocation that is about to be made, or refuses it.
    #[inline]
    pub fn request(&mut self, bytes: usize) -> Result<(), Throw> {
        self.check_room(bytes)?;
        self.bytes += bytes;
        Ok(())
    }

    #[inline(always)]
    pub fn wants_collection(&self) -> bool {
        self.bytes >= self.collect_at
    }

    /// `slots` is the size of the arena, all of which the next sweep will walk.
    pub(super) fn collected(&mut self, live_bytes: usize, slots: usize) {
        self.bytes = live_bytes;
        let step = live_bytes.max(SMALLEST_STEP).max(slots * 16);
        let over_limit = live_bytes > self.limit;
        self.collect_at = if self.collect_always || over_limit {
            0
        } else {
            (live_bytes + step).min(self.limit + self.slack)
        };
        self.end_slice();
    }
}
