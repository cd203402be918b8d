//! The lists of a syntax tree, stored end to end so that none needs an allocation of its own.

use std::marker::PhantomData;

#[derive(Clone, Copy, Debug)]
pub(crate) struct List<T> {
    start: u32,
    end: u32,
    item: PhantomData<T>,
}

impl<T> List<T> {
    pub const EMPTY: Self = Self { start: 0, end: 0, item: PhantomData };
}

/// Lists nest, so the items of the unfinished ones wait on a stack.
#[derive(Debug)]
pub(crate) struct Lists<T> {
    finished: Vec<T>,
    waiting: Vec<T>,
}

#[derive(Clone, Copy)]
pub(crate) struct ListStart(usize);

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { finished: Vec::new(), waiting: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    pub fn open(&self) -> ListStart {
        ListStart(self.waiting.len())
    }

    /// Adds to the list that was opened last.
    pub fn push(&mut self, item: T) {
        self.waiting.push(item);
    }

    pub fn close(&mut self, list: ListStart) -> List<T> {
        let start = self.finished.len() as u32;
        match self.waiting[list.0..] {
            // The commonest lengths are not worth a call of `memcpy`.
            [] => {}
            [only] => self.finished.push(only),
            ref items => self.finished.extend_from_slice(items),
        }
        self.waiting.truncate(list.0);
        List { start, end: self.finished.len() as u32, item: PhantomData }
    }

    pub fn single(&mut self, item: T) -> List<T> {
        let start = self.finished.len() as u32;
        self.finished.push(item);
        List { start, end: start + 1, item: PhantomData }
    }

    pub fn get(&self, list: List<T>) -> &[T] {
        &self.finished[list.start as usize..list.end as usize]
    }
}
