//! Small buffers saved from the sweep, so that short-lived objects skip the allocator.

const LARGEST: usize = 16;
const CAP_BYTES: usize = 2 << 20;

pub(super) struct Pool<T> {
    /// Indexed by length. Empty until the first sweep, so that a new VM pays nothing.
    shelves: Vec<Vec<Box<[T]>>>,
    bytes: usize,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { shelves: Vec::new(), bytes: 0 }
    }
}

impl<T: Copy> Pool<T> {
    pub fn bytes(&self) -> usize {
        self.bytes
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
        let buffer = self.shelves.get_mut(len)?.pop()?;
        self.bytes -= size_of_val(&*buffer);
        Some(buffer)
    }

    #[inline]
    pub fn give(&mut self, buffer: Box<[T]>) {
        if buffer.is_empty() || buffer.len() > LARGEST || self.bytes >= CAP_BYTES {
            return;
        }
        if self.shelves.is_empty() {
            self.shelves.resize_with(LARGEST + 1, Vec::new);
        }
        self.bytes += size_of_val(&*buffer);
        self.shelves[buffer.len()].push(buffer);
    }

    /// As [`Self::give`], for a buffer that may have spare capacity.
    #[inline]
    pub fn give_vec(&mut self, mut buffer: Vec<T>, filler: T) {
        if buffer.capacity() <= LARGEST {
            buffer.resize(buffer.capacity(), filler);
            self.give(buffer.into_boxed_slice());
        }
    }

    /// Lets go of a full pool that went unused, so that it can fill with the sizes now in demand.
    pub fn drop_if_stale(&mut self) {
        if self.bytes >= CAP_BYTES / 4 * 3 {
            *self = Self::default();
        }
    }
}

#[inline(never)]
fn fresh<T: Copy>(len: usize, filler: T) -> Box<[T]> {
    vec![filler; len].into_boxed_slice()
}
