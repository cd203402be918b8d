//! The tokens by which the host keeps objects alive.
//!
//! The heap keeps one clone of each token, so an object is held while the count is above one.
//! Tokens that nobody holds are used again, which makes a new handle free of allocation.

use std::cell::RefCell;
use std::sync::Arc;

use super::{Heap, Raw};

/// Keeps a value alive. The token holds its own position in the heap's list.
#[derive(Clone)]
pub(crate) struct Root {
    pub value: Raw,
    token: Arc<usize>,
}

#[derive(Default)]
pub(super) struct Roots(RefCell<List>);

#[derive(Default)]
pub(super) struct List {
    held: Vec<Root>,
    free: Vec<usize>,
    /// The position that was given out last. Most handles are gone before the next is made.
    latest: usize,
    /// The length at which it is worth looking for dropped tokens again.
    scan_at: usize,
}

impl List {
    #[inline(never)]
    fn find_free(&mut self) -> usize {
        if self.free.is_empty() && self.held.len() >= self.scan_at {
            let dropped = self.held.iter().filter(|root| root.holders() == 0);
            self.free.extend(dropped.map(|root| *root.token));
            self.scan_at = ((self.held.len() - self.free.len()) * 2).max(16);
        }
        self.free.pop().unwrap_or_else(|| {
            self.held.push(Root { value: Raw::NULL, token: Arc::new(self.held.len()) });
            self.held.len() - 1
        })
    }

    pub fn held(&self) -> &[Root] {
        &self.held
    }

    /// Gives back the room of the dropped tokens at the end of the list.
    pub fn trim(&mut self) {
        let in_use = self.held.iter().rposition(|root| root.holders() > 0).map_or(0, |at| at + 1);
        if self.held.len() > (in_use * 4).max(1024) {
            self.held.truncate(in_use);
            self.held.shrink_to_fit();
            (self.free, self.scan_at) = (Vec::new(), 0);
        }
    }
}

impl Roots {
    pub fn list(&mut self) -> &mut List {
        self.0.get_mut()
    }
}

impl Root {
    /// How many handles share this token.
    #[inline]
    pub(super) fn holders(&self) -> usize {
        Arc::strong_count(&self.token) - 1
    }

    /// The position of this token in `held`, unless it belongs to another heap.
    pub(super) fn position_in(&self, held: &[Root]) -> Option<usize> {
        let own = held.get(*self.token)?;
        Arc::ptr_eq(&own.token, &self.token).then_some(*self.token)
    }
}

impl Heap {
    pub(super) fn owns(&self, root: &Root) -> bool {
        root.position_in(&self.roots.0.borrow().held).is_some()
    }

    #[inline(always)]
    pub fn root(&self, value: Raw) -> Root {
        // No other code runs while the list is borrowed, so the borrow cannot fail.
        let list = &mut *self.roots.0.borrow_mut();
        if list.held.get(list.latest).is_none_or(|latest| latest.holders() > 0) {
            list.latest = list.find_free();
        }
        let root = &mut list.held[list.latest];
        root.value = value;
        root.clone()
    }
}
