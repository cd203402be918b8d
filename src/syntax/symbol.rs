//! Interned names and string literals: equal texts are equal symbols.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hasher};
use std::num::NonZeroU32;
use std::sync::Arc;

use hashbrown::HashTable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(NonZeroU32);

impl Symbol {
    /// Symbols are numbered from 0 without gaps, so a `Vec` can map them.
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Symbols {
    texts: Vec<Arc<[u8]>>,
    table: HashTable<Symbol>,
    hasher: ahash::RandomState,
}

impl Symbols {
    #[inline(always)]
    pub fn intern(&mut self, text: &[u8]) -> Symbol {
        self.find(text).unwrap_or_else(|| self.add(text))
    }

    #[inline(never)]
    fn add(&mut self, text: &[u8]) -> Symbol {
        let Self { texts, table, hasher } = self;
        let symbol = Symbol::new(texts.len());
        texts.push(text.into());
        table.insert_unique(hash(hasher, text), symbol, |it| hash(hasher, &texts[it.index()]));
        symbol
    }

    #[inline(always)]
    pub fn find(&self, text: &[u8]) -> Option<Symbol> {
        self.table.find(hash(&self.hasher, text), |&it| **self.bytes(it) == *text).copied()
    }

    pub fn bytes(&self, symbol: Symbol) -> &Arc<[u8]> {
        &self.texts[symbol.index()]
    }

    pub fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(symbol))
    }

    pub fn count(&self) -> usize {
        self.texts.len()
    }
}

#[inline]
fn hash(state: &ahash::RandomState, text: &[u8]) -> u64 {
    let mut hasher = state.build_hasher();
    hasher.write(text);
    hasher.finish()
}
