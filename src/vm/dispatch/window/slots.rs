//! Fields, elements and methods.

use crate::bytecode::{Field, Reg};
use crate::heap::{Kind, Raw};
use crate::vm::dispatch::shortcuts::{self};
use crate::vm::native::hinted_type_method;
use crate::vm::slots::raw_find;
use std::hint::cold_path;

use super::Window;

impl Window<'_> {
    #[inline(always)]
    pub(super) fn hinted(&self, it: &Field) -> Option<Raw> {
        self.heap.hinted_field(self.at(it.object), it.key(), &it.hint)
    }

    #[inline(always)]
    pub(super) fn search(&mut self, it: &Field, search: impl shortcuts::Search) -> Option<()> {
        let pc = self.pc();
        search(self.heap, self.registers, it, self.code, pc)
    }

    #[inline(always)]
    pub(super) fn get_field(&mut self, it: &Field, search: impl shortcuts::Search) -> Option<()> {
        let Some(value) = self.hinted(it) else {
            cold_path();
            return self.search(it, search);
        };
        self.put(it.value, value);
        Some(())
    }

    #[inline(always)]
    pub(super) fn get_method(&mut self, it: &Field) -> Option<()> {
        let object = self.at(it.object);
        let hinted = if object.is(Kind::Instance) {
            self.heap.hinted_method(object, it.key(), &it.hint)
        } else if object.is(Kind::Table) {
            self.hinted(it)
        } else if object.is(Kind::UserData) {
            self.heap.hinted_field(self.heap.delegate(object), it.key(), &it.hint)
        } else {
            hinted_type_method(self.type_methods, object, it.key(), &it.hint)
                .filter(|_| !object.is(Kind::Class))
        };
        let Some(method) = hinted else {
            cold_path();
            let (known, pc) = (self.type_methods, self.pc());
            return shortcuts::get_method(self.heap, self.registers, it, self.code, pc, known);
        };
        self.put(it.value, method);
        self.put(it.value.wrapping_add(1), object);
        Some(())
    }

    /// Answers `len()` for an array or a string, and skips the call.
    #[inline(always)]
    pub(super) fn get_length(&mut self, it: &Field) -> Option<()> {
        let object = self.at(it.object);
        let len = if object.is(Kind::Array) {
            self.heap.items(object).len()
        } else if let Some(bytes) = self.heap.string(object) {
            bytes.len()
        } else {
            return self.get_method(it);
        };
        self.put(it.value, Raw::index(len));
        self.ops.next();
        Some(())
    }

    #[inline(always)]
    pub(super) fn set_field(&mut self, it: &Field) -> Option<()> {
        let (object, value) = (self.at(it.object), self.at(it.value));
        if self.heap.replace_hinted_field(object, it.key(), &it.hint, value).is_none() {
            cold_path();
            self.search(it, shortcuts::set_field)?;
        }
        Some(())
    }

    #[inline(always)]
    pub(super) fn get_index(&mut self, to: Reg, object: Reg, key: Raw) -> Option<()> {
        let object = self.at(object);
        match key.as_int() {
            Some(index) if object.is(Kind::Array) => {
                self.put(to, raw_find(self.heap, object, Raw::int(index))?)
            }
            Some(index) if object.is(Kind::String) => {
                self.put(to, raw_find(self.heap, object, Raw::int(index))?)
            }
            _ => self.put(to, shortcuts::index(self.heap, object, key)?),
        }
        Some(())
    }

    #[inline(always)]
    pub(super) fn set_index(&mut self, object: Reg, key: Reg, value: Reg) -> Option<()> {
        match self.at(key).as_int() {
            Some(index) if self.at(object).is(Kind::Array) => {
                self.heap.replace_item(self.at(object), index as usize, self.at(value))
            }
            _ => shortcuts::set_index(
                self.heap,
                self.at(object),
                self.at(key),
                &self.registers[usize::from(value)],
            ),
        }
    }

    #[inline(always)]
    pub(super) fn new_slot(&mut self, object: Reg, key: Raw, value: Reg) -> Option<()> {
        shortcuts::new_slot(self.heap, self.at(object), key, &self.registers[usize::from(value)])
    }
}
