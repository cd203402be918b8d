//! Small buffers saved from the sweep, so that short-lived objects skip the allocator.

const LARGEST: usize = 16;
const SMALLEST_BUDGET: usize = 2 << 20;

pub(super) struct Pool<T> {
    /// Indexed by length. Empty until the first sweep, so that a new VM pays nothing.
    shelves: Vec<Vec<Box<[T]>>>,
    /// The bytes by which the shelves may still grow, counting each as if it were full.
    budget: usize,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { shelves: Vec::new(), budget: 0 }
    }
}

impl<T: Copy> Pool<T> {
    pub fn bytes(&self) -> usize {
        self.weigh(Vec::len)
    }

    fn weigh(&self, count: impl Fn(&Vec<Box<[T]>>) -> usize) -> usize {
        let shelves = self.shelves.iter().enumerate();
        shelves.map(|(len, shelf)| count(shelf) * Self::place_bytes(len)).sum()
    }

    fn place_bytes(len: usize) -> usize {
        super::buffer_bytes::<T>(len) + size_of::<Box<[T]>>()
    }

    /// A buffer of `len` elements, all of which the caller must overwrite.
    #[inline(always)]
    pub fn take(&mut self, len: usize, filler: T) -> Box<[T]> {
        self.pop(len).unwrap_or_else(|| fresh(len, filler))
    }

    /// An empty vector with room for `capacity` elements if the pool has one, else for none.
    #[inline]
    pub fn take_empty(&mut self, capacity: usize) -> Vec<T> {
        let mut buffer = self.pop(capacity).unwrap_or_default().into_vec();
        buffer.clear();
        buffer
    }

    #[inline(always)]
    fn pop(&mut self, len: usize) -> Option<Box<[T]>> {
        self.shelves.get_mut(len)?.pop()
    }

    #[inline(always)]
    pub fn give(&mut self, buffer: Box<[T]>) {
        match self.shelves.get_mut(buffer.len()) {
            Some(shelf) if shelf.len() != shelf.capacity() => shelf.push(buffer),
            Some(_) if !buffer.is_empty() => self.give_to_full_shelf(buffer),
            _ => {}
        }
    }

    #[inline(never)]
    fn give_to_full_shelf(&mut self, buffer: Box<[T]>) {
        let (place, shelf) = (Self::place_bytes(buffer.len()), &mut self.shelves[buffer.len()]);
        let additional = (shelf.len() / 2).max(16);
        if let Some(left) = self.budget.checked_sub(additional * place) {
            self.budget = left;
            shelf.reserve_exact(additional);
            shelf.push(buffer);
        }
    }

    /// As [`Self::give`], for a buffer that may have spare capacity.
    #[inline(always)]
    pub fn give_vec(&mut self, mut buffer: Vec<T>, filler: T) {
        if buffer.capacity() <= LARGEST {
            buffer.resize(buffer.capacity(), filler);
            self.give(buffer.into_boxed_slice());
        }
    }

    /// Readies the pool for a sweep, after which it may hold about `budget` bytes.
    ///
    /// Once it is short of room it lets go of what went unused since the last sweep, so that it
    /// can fill with the sizes now in demand.
    pub fn restock(&mut self, budget: usize) {
        let budget = budget.max(SMALLEST_BUDGET);
        self.shelves.resize_with(LARGEST + 1, Vec::new);
        if self.weigh(Vec::capacity) > budget {
            self.shelves.fill_with(Vec::new);
        } else if self.weigh(Vec::capacity) > budget / 4 * 3 {
            for shelf in self.shelves.iter_mut().filter(|shelf| shelf.len() > shelf.capacity() / 2)
            {
                *shelf = Vec::new();
            }
        }
        self.budget = budget.saturating_sub(self.weigh(Vec::capacity));
    }
}

/// A sweep frees its garbage at once. glibc would hand that memory to the kernel, only to fault it
/// in again, unless it has seen a block of this size freed. The block is never touched.
pub(super) fn accustom_allocator() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| drop(std::hint::black_box(Vec::<u8>::with_capacity(SMALLEST_BUDGET))));
}

#[inline(never)]
fn fresh<T: Copy>(len: usize, filler: T) -> Box<[T]> {
    vec![filler; len].into_boxed_slice()
}
