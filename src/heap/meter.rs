//! Counts fuel and bytes, and watches the deadline and the interrupt flag.
//!
//! Fuel is handed out in slices, so that the hot path is one decrement and the clock is read
//! only between slices. A unit should stand for no more than some tens of nanoseconds of work.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::{Limit, Throw};

const SLICE: u64 = 2048;
const QUICK_SUCCESSION: Duration = Duration::from_micros(20);
const MOST_POLLS_SKIPPED: i32 = 15;
const DEFAULT_MEMORY_LIMIT: usize = 1 << 30;
/// The least allocation between two collections. It keeps short-lived objects in the cache.
const SMALLEST_STEP: usize = 512 << 10;
/// A small heap triples between collections, up to a step of this size. A large one grows by half.
const LARGE_STEP: usize = 8 << 20;
/// The bytes that cost one unit of fuel to scan, copy or hash.
const BYTES_PER_FUEL: usize = 64;

pub(crate) struct Meter {
    slice: i64,
    /// The fuel beyond the current slice.
    reserve: Option<u64>,
    pub deadline: Option<Instant>,
    /// The time that a script allows itself between kicks, and the last kick.
    pub watchdog: Option<(Duration, Instant)>,
    interrupt: OnceLock<Arc<AtomicBool>>,
    polls_to_skip: Cell<i32>,
    last_check: Cell<Option<Instant>>,
    /// Whether no script is running. What the host then does is free, and is never stopped.
    pub is_idle: bool,
    /// Whether a collection has run since the fuel was set.
    has_collected: bool,
    /// What survived the last collection, plus all that was allocated since.
    bytes: usize,
    /// The part of `bytes` that running Rust code holds, where no collection can see it.
    held: usize,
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
            watchdog: None,
            interrupt: OnceLock::new(),
            polls_to_skip: Cell::new(0),
            last_check: Cell::new(None),
            is_idle: false,
            has_collected: false,
            bytes: 0,
            held: 0,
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
        self.owe(fuel);
        if self.slice < 0 { self.next_slice() } else { Ok(()) }
    }

    /// Spends fuel where an error would be awkward. The next [`Self::spend`] reports a shortfall.
    #[inline]
    pub fn owe(&mut self, fuel: usize) {
        if !self.is_idle {
            self.slice = self.slice.saturating_sub_unsigned(fuel as u64);
        }
    }

    /// Spends the fuel for one pass over `len` bytes.
    #[inline]
    pub fn spend_on_bytes(&mut self, len: usize) -> Result<(), Throw> {
        self.spend(len / BYTES_PER_FUEL)
    }

    #[cold]
    fn next_slice(&mut self) -> Result<(), Throw> {
        if self.is_idle {
            return Ok(());
        }
        let debt = std::mem::take(&mut self.slice).unsigned_abs();
        let mut granted = SLICE;
        if let Some(reserve) = &mut self.reserve {
            let left = reserve.checked_sub(debt);
            *reserve = left.unwrap_or(0);
            granted = granted.min(left.ok_or(Limit::Fuel)?);
        }
        self.check()?;
        self.reserve = self.reserve.map(|reserve| reserve - granted);
        self.slice = granted as i64;
        Ok(())
    }

    /// Looks for a reason to stop, before work whose length fuel does not measure.
    ///
    /// While polls come in quick succession, only some of them read the clock.
    #[inline]
    pub fn poll(&self) -> Result<(), Throw> {
        self.polls_to_skip.update(|polls| polls - 1);
        if self.polls_to_skip.get() < 0 || self.is_interrupted() { self.check() } else { Ok(()) }
    }

    /// Whatever fails here keeps failing, since the fast loop drops an error and tries again.
    #[cold]
    fn check(&self) -> Result<(), Throw> {
        self.polls_to_skip.set(0);
        if self.is_interrupted() {
            return Err(Limit::Interrupt.into());
        }
        if self.deadline.is_none() && self.watchdog.is_none() {
            self.polls_to_skip.set(SLICE as i32);
            return Ok(());
        }
        let now = Instant::now();
        if self.deadline.is_some_and(|deadline| now >= deadline)
            || self.watchdog.is_some_and(|(allowed, kicked)| now - kicked > allowed)
        {
            return Err(Limit::Deadline.into());
        }
        if self.last_check.replace(Some(now)).is_some_and(|last| now - last < QUICK_SUCCESSION) {
            self.polls_to_skip.set(MOST_POLLS_SKIPPED);
        }
        Ok(())
    }

    #[inline]
    pub fn kick_watchdog(&mut self) {
        if let Some((_, kicked)) = &mut self.watchdog {
            *kicked = Instant::now();
        }
    }

    /// Notes that the host is about to run a script, which must see what happened meanwhile.
    #[inline]
    pub fn wake(&mut self) {
        self.is_idle = false;
        self.kick_watchdog();
        if self.deadline.is_some() || self.is_interrupted() {
            self.end_slice();
        }
    }

    pub fn fuel(&self) -> Option<u64> {
        self.reserve.map(|reserve| reserve.saturating_add_signed(self.slice))
    }

    pub fn set_fuel(&mut self, fuel: Option<u64>) {
        (self.reserve, self.slice, self.has_collected) = (fuel, 0, false);
    }

    /// Makes the next unit of fuel look at the clock and the interrupt flag.
    pub fn end_slice(&mut self) {
        (self.reserve, self.slice) = (self.fuel(), 0);
    }

    pub fn interrupt_flag(&self) -> &Arc<AtomicBool> {
        self.interrupt.get_or_init(Arc::default)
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

    /// As [`Self::request`], for memory outside the heap. It counts until it is released.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Throw> {
        self.request(bytes).map(|()| self.held += bytes)
    }

    pub fn release(&mut self, bytes: usize) {
        // A host function may have replaced the VM since they were held.
        let bytes = bytes.min(self.held);
        (self.bytes, self.held) = (self.bytes - bytes, self.held - bytes);
    }

    #[inline(always)]
    pub fn wants_collection(&self) -> bool {
        self.bytes >= self.collect_at
    }

    /// `slots` is the size of the arena, all of which the next sweep will walk.
    pub(super) fn collected(&mut self, live_bytes: usize, slots: usize) {
        // The first is free, or a short call would pay for the garbage of those before it.
        if !self.is_idle && std::mem::replace(&mut self.has_collected, true) && !self.collect_always
        {
            self.owe(self.bytes / 256 + slots * 2);
        }
        let live_bytes = live_bytes + self.held;
        self.bytes = live_bytes;
        let step =
            (live_bytes * 2).clamp(SMALLEST_STEP, LARGE_STEP).max(live_bytes / 2).max(slots * 16);
        let over_limit = live_bytes > self.limit;
        self.collect_at = if self.collect_always || over_limit {
            0
        } else {
            (live_bytes + step).min(self.limit + self.slack)
        };
        self.end_slice();
    }
}
