//! Reading and writing slots and captured variables.

use crate::bytecode::{Lookup, Reg};
use crate::heap::{Raw, Throw};
use crate::vm::Vm;
use crate::vm::slots::missing;

use super::{Outcome, Step};

impl Step<'_> {
    pub(super) fn load_cell(&mut self, to: Reg, cell: Raw) -> Outcome {
        self.put(to, self.vm.heap.cell(cell).unwrap_or(Raw::NULL))
    }

    pub(super) fn store_cell(&mut self, cell: Raw, from: Reg) -> Outcome {
        let value = self.at(from);
        self.vm.heap.set_cell(cell, value);
        Ok(None)
    }

    pub(super) fn index(&mut self, to: Reg, object: Reg, key: Raw) -> Outcome {
        self.apply(to, self.at(object), |vm, object| vm.get(object, key))
    }

    pub(super) fn read(&mut self, how: Lookup, to: Reg, object: Reg, key: Raw) -> Outcome {
        let object = self.at(object);
        let found = match how {
            Lookup::TypeMethod | Lookup::TypeMethodOrNull => self.vm.type_method(object, key),
            Lookup::Member | Lookup::MemberOrNull => self.vm.find_member(object, key)?,
            Lookup::IndexOrKeep => self.vm.find(object, key)?,
        };
        match (found, how) {
            (Some(value), _) => self.put(to, value),
            (None, Lookup::IndexOrKeep) => Ok(None),
            (None, Lookup::TypeMethodOrNull | Lookup::MemberOrNull) => self.put(to, Raw::NULL),
            (None, Lookup::TypeMethod | Lookup::Member) => Err(missing(&self.vm.heap, object, key)),
        }
    }

    pub(super) fn write(
        &mut self,
        how: fn(&mut Vm, Raw, Raw, Raw) -> Result<(), Throw>,
        object: Reg,
        key: Raw,
        value: Reg,
    ) -> Outcome {
        let (object, value) = (self.at(object), self.at(value));
        how(self.vm, object, key, value).map(|()| None)
    }
}
