//! Imports, which load their modules when compiling and bind names as constants.
//!
//! A name may be imported twice, or over a binding of the script's, only with the same value.

use std::sync::Arc;

use ahash::AHashMap;

use super::{Compiler, OuterName, complaint};
use crate::bytecode::Constant;
use crate::syntax::ast::{Import, Imported};
use crate::syntax::{Checked, Diagnostic, Offset};

type Bindings = AHashMap<Arc<[u8]>, Constant>;

impl Compiler<'_> {
    pub(super) fn imports(&mut self) -> Checked {
        let mut bindings = Bindings::new();
        for import in &self.tree.imports {
            self.import(import, &mut bindings)?;
        }
        for (name, value) in bindings {
            // A name that the source never spells needs no meaning.
            if let Some(symbol) = self.tree.symbols.find(&name) {
                self.symbols[symbol.index()].constant = Some(value);
                self.code.visible_constants.push(symbol);
            }
        }
        Ok(())
    }

    fn import(&mut self, import: &Import, bindings: &mut Bindings) -> Checked {
        let symbols = &self.tree.symbols;
        let exports = (self.environment.import(symbols.bytes(import.module)))
            .map_err(|message| Diagnostic::new(import.at, message))?;
        let module = symbols.text(import.module);
        let mut members = Vec::new();
        if !matches!(import.items[..], [(_, Imported::Module { .. })]) {
            members = self
                .environment
                .members(&exports)
                .ok_or_else(|| complaint::nothing_to_import(import.at, &module))?;
            self.spend(members.len(), 0, import.at)?;
            // Sorted for lookup, and so that which conflict is reported does not depend on a seed.
            members.sort_unstable_by(|(left, _), (right, _)| left.cmp(right));
        }
        for &(at, item) in &import.items {
            match item {
                Imported::Module { alias } => {
                    self.bind_import(symbols.bytes(alias), &exports, bindings, at)?;
                }
                Imported::Member { name, alias } => {
                    let found = (members
                        .binary_search_by_key(&symbols.bytes(name), |(key, _)| key))
                    .map_err(|_| missing_export(&module, &symbols.text(name), &members, at))?;
                    self.bind_import(symbols.bytes(alias), &members[found].1, bindings, at)?;
                }
                Imported::Everything => {
                    self.spend(members.len(), 0, at)?;
                    for (name, value) in &members {
                        self.bind_import(name, value, bindings, at)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn bind_import(
        &mut self,
        name: &Arc<[u8]>,
        value: &Constant,
        bindings: &mut Bindings,
        at: Offset,
    ) -> Checked {
        let text = String::from_utf8_lossy(name);
        let earlier = bindings.insert(Arc::clone(name), value.clone()).or_else(|| {
            match self.environment.resolve(&text) {
                Some(OuterName::Binding(earlier)) => Some(earlier),
                _ => None,
            }
        });
        if earlier.is_some_and(|earlier| !self.environment.is_identical(&earlier, value)) {
            return Err(complaint::import_conflict(at, text));
        }
        Ok(())
    }
}

fn missing_export(
    module: &str,
    name: &str,
    members: &[(Arc<[u8]>, Constant)],
    at: Offset,
) -> Box<Diagnostic> {
    let names = members.iter().map(|(key, _)| String::from_utf8_lossy(key));
    complaint::missing_export(at, name, module).suggesting(name, names)
}
