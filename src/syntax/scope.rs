//! Which variable each name means, kept up to date while parsing.
//!
//! A lookup is one index, however many scopes are open.

use super::Symbol;
use super::ast::{Name, Tree, VariableId};

#[derive(Default)]
pub(super) struct Scopes {
    innermost: Vec<Option<VariableId>>,
    visible: Vec<VariableId>,
    /// How many functions enclose the current one.
    pub level: usize,
}

#[derive(Clone, Copy)]
pub(super) struct ScopeStart(usize);

impl Scopes {
    pub fn open(&self) -> ScopeStart {
        ScopeStart(self.visible.len())
    }

    pub fn close(&mut self, start: ScopeStart, tree: &Tree) {
        for id in self.visible.drain(start.0..).rev() {
            self.innermost[tree[id].name.index()] = tree[id].shadows;
        }
    }

    /// Makes a variable visible, and a part of the current function, until its scope closes.
    pub fn reveal(&mut self, id: VariableId, tree: &mut Tree) {
        let variable = &mut tree[id];
        let index = variable.name.index();
        if self.innermost.len() <= index {
            self.innermost.resize(index + 1, None);
        }
        variable.shadows = self.innermost[index].replace(id);
        variable.level = self.level;
        self.visible.push(id);
    }

    pub fn find(&self, symbol: Symbol) -> Name {
        Name { symbol, variable: self.innermost.get(symbol.index()).copied().flatten() }
    }

    /// As `find`, and records the use.
    pub fn refer(&self, symbol: Symbol, tree: &mut Tree) -> Name {
        let name = self.find(symbol);
        if let Some(id) = name.variable {
            let variable = &mut tree[id];
            variable.is_used = true;
            variable.is_captured |= variable.level != self.level;
        }
        name
    }
}
