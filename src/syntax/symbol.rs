//! Interned names and string literals: equal texts are equal symbols.

use std::borrow::Cow;
use std::sync::Arc;

use indexmap::IndexSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(u32);

impl Symbol {
    /// Symbols are numbered from 0 without gaps, so a `Vec` can map them.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Default)]
pub(crate) struct Symbols(IndexSet<Arc<[u8]>, ahash::RandomState>);

impl Symbols {
    pub fn intern(&mut self, text: &[u8]) -> Symbol {
        self.find(text).unwrap_or_else(|| Symbol(self.0.insert_full(text.into()).0 as u32))
    }

    pub fn find(&self, text: &[u8]) -> Option<Symbol> {
        self.0.get_index_of(text).map(|index| Symbol(index as u32))
    }

    pub fn bytes(&self, symbol: Symbol) -> &Arc<[u8]> {
        &self.0[symbol.index()]
    }

    pub fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(symbol))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}
