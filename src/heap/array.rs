//! Arrays.

use super::{Fault, Heap, Kind, Limit, Object, Raw, Throw, body, buffer_bytes};

pub(super) struct Array {
    pub items: Vec<Raw>,
    pub frozen: bool,
}

/// An array's elements, as one reference to it sees them.
#[derive(Clone, Copy)]
pub(crate) struct Items<'a> {
    heap: &'a Heap,
    stored: &'a [Raw],
    through: Raw,
}

impl<'a> Items<'a> {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.stored.len()
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> Option<Raw> {
        Some(self.heap.reveal(*self.stored.get(index)?, self.through))
    }

    /// The elements in `range`, or none if it reaches outside.
    #[inline]
    pub fn part(self, range: std::ops::Range<usize>) -> Self {
        Self { stored: self.stored.get(range).unwrap_or_default(), ..self }
    }

    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Raw> + DoubleEndedIterator + 'a {
        self.stored.iter().map(move |&stored| self.heap.reveal(stored, self.through))
    }

    /// As [`Self::iter`], except that weak references stay weak.
    #[inline]
    pub fn iter_weak(self) -> impl ExactSizeIterator<Item = Raw> + DoubleEndedIterator + 'a {
        self.stored.iter().map(move |stored| stored.seen_through(self.through))
    }
}

impl Heap {
    /// An array of a few values that are at hand.
    #[inline]
    pub fn new_array(&mut self, values: &[Raw]) -> Raw {
        let mut items = Vec::new();
        if !values.is_empty() {
            items = self.value_pool.take(values.len(), Raw::NULL).into_vec();
            copy_values(&mut items, values);
        }
        self.adopt_array(items)
    }

    /// Makes an array of a buffer whose size the caller has checked against the limit.
    #[inline]
    pub fn adopt_array(&mut self, items: Vec<Raw>) -> Raw {
        let bytes = buffer_bytes::<Raw>(items.capacity());
        self.allocate_with(Kind::Array, bytes, || Object::Array(Array { items, frozen: false }))
    }

    /// An empty buffer for [`Self::adopt_array`], after paying for filling it.
    pub fn array_buffer(&mut self, capacity: usize) -> Result<Vec<Raw>, Throw> {
        if buffer_bytes::<Raw>(capacity) > self.meter.room() {
            return Err(Limit::Memory.into());
        }
        self.meter.spend(capacity / 2)?;
        let mut items = self.value_pool.take_empty(capacity);
        items.try_reserve_exact(capacity).map_err(|_| Limit::Memory)?;
        Ok(items)
    }

    /// The elements of an array. Any other value has none.
    #[inline(always)]
    pub fn items(&self, array: Raw) -> Items<'_> {
        let stored = body!(self, array, Array).map_or(&[][..], |array| &array.items);
        Items { heap: self, stored, through: array }
    }

    /// The elements, for changes that need no more room. Use [`Self::grow_items`] for others.
    #[inline(always)]
    pub fn items_mut(&mut self, array: Raw) -> Result<&mut Vec<Raw>, Throw> {
        writable(body!(mut self, array, Array), array)
    }

    /// The elements, with room for `additional` more.
    #[inline(always)]
    pub fn grow_items(&mut self, array: Raw, additional: usize) -> Result<&mut Vec<Raw>, Throw> {
        let items = writable(body!(mut self, array, Array), array)?;
        if additional > items.capacity() - items.len() {
            grow(items, additional, &mut self.meter, &mut self.value_pool)?;
        }
        Ok(items)
    }

    #[inline(always)]
    pub fn array_push(&mut self, array: Raw, value: Raw) -> Result<(), Throw> {
        self.grow_items(array, 1)?.push(value);
        Ok(())
    }

    /// Appends the elements of `other`, which may be the same array.
    pub fn array_extend(&mut self, array: Raw, other: Raw) -> Result<(), Throw> {
        let count = self.items(other).len();
        let mut items = std::mem::take(self.grow_items(array, count)?);
        if other.is_identical(array) {
            items.extend_from_within(..);
            items[count..].iter_mut().for_each(|item| *item = item.seen_through(other));
        } else {
            items.extend(self.items(other).iter_weak());
        }
        *self.items_mut(array)? = items;
        Ok(())
    }

    /// Overwrites an element, unless it is absent or frozen.
    #[inline(always)]
    pub fn replace_item(&mut self, array: Raw, index: usize, value: Raw) -> Option<()> {
        let body = body!(mut self, array, Array)?;
        (!array.has_frozen_bit() && !body.frozen).then_some(())?;
        *body.items.get_mut(index)? = value;
        Some(())
    }

    #[inline]
    pub fn array_pop(&mut self, array: Raw) -> Result<Raw, Throw> {
        self.items_mut(array)?.pop().ok_or_else(|| Fault::EmptyArray.into())
    }

    pub fn array_insert(&mut self, array: Raw, index: i64, value: Raw) -> Result<(), Throw> {
        let len = self.items_mut(array)?.len();
        let position = position_below(index, len + 1, len)?;
        self.grow_items(array, 1)?.insert(position, value);
        Ok(())
    }

    pub fn array_remove(&mut self, array: Raw, index: i64) -> Result<Raw, Throw> {
        let items = self.items_mut(array)?;
        let removed = items.remove(position_below(index, items.len(), items.len())?);
        Ok(self.reveal(removed, array))
    }

    pub fn array_resize(&mut self, array: Raw, len: usize, filler: Raw) -> Result<(), Throw> {
        let additional = len.saturating_sub(self.items(array).len());
        let items = self.grow_items(array, additional)?;
        items.resize(len, filler);
        if items.capacity() / 4 > len.max(256) {
            items.shrink_to(len * 2);
        }
        Ok(())
    }

    pub fn array_clone(&mut self, array: Raw) -> Result<Raw, Throw> {
        let mut items = self.array_buffer(self.items(array).len())?;
        items.extend(self.items(array).iter_weak());
        Ok(self.adopt_array(items))
    }
}

/// Copies field by field. The source is often a register that was just written that way, and
/// one wide load of two narrow stores would stall.
#[inline(always)]
pub(crate) fn copy_values(to: &mut [Raw], from: &[Raw]) {
    for (to, from) in to.iter_mut().zip(from) {
        (to.tag, to.bits) = (from.tag, from.bits);
    }
}

#[inline(always)]
fn writable(body: Option<&mut Array>, array: Raw) -> Result<&mut Vec<Raw>, Throw> {
    match body {
        Some(body) if !body.frozen && !array.has_frozen_bit() => Ok(&mut body.items),
        Some(_) => Err(Fault::Frozen { kind: Kind::Array, key: None }.into()),
        None => Err(Throw::expected(Kind::Array, array)),
    }
}

fn position_below(index: i64, bound: usize, len: usize) -> Result<usize, Throw> {
    let position = usize::try_from(index).ok().filter(|&position| position < bound);
    position.ok_or_else(|| Fault::OutOfRange { index: Raw::int(index), len }.into())
}

#[inline(never)]
fn grow(
    items: &mut Vec<Raw>,
    additional: usize,
    meter: &mut super::Meter,
    pool: &mut super::Pool<Raw>,
) -> Result<(), Throw> {
    let (needed, capacity) = (items.len().saturating_add(additional), items.capacity());
    let roomy = (capacity * 2).max(4).min(capacity + meter.room() / size_of::<Raw>() / 2);
    let target = needed.max(roomy).max(capacity + capacity / 16);
    meter.request(buffer_bytes::<Raw>(target - capacity))?;
    let mut pooled = pool.take_empty(target);
    if pooled.capacity() == 0 {
        return items.try_reserve_exact(target - items.len()).map_err(|_| Limit::Memory.into());
    }
    pooled.extend_from_slice(items);
    pool.give_vec(std::mem::replace(items, pooled), Raw::NULL);
    Ok(())
}
