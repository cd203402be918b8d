//! Calls and returns. Here `None` means that a built-in has answered the call on the spot.

use crate::bytecode::{CALLEE, Reg, THIS};
use crate::heap::{BuiltinId, Kind, Raw};
use crate::vm::dispatch::shortcuts::{self};

use super::{Leave, Transfer, Window};

impl Window<'_> {
    #[inline(always)]
    pub(super) fn call(&mut self, at: Reg, count: u8, callee: Raw) -> Option<Leave> {
        let is_answered = BuiltinId::of(callee).is_some_and(|id| {
            shortcuts::call_leaf(self.heap, self.registers, self.library, id, at, count).is_some()
        });
        (!is_answered).then_some(Transfer::Call.with(at, count))
    }

    #[inline(always)]
    pub(super) fn append(&mut self, at: Reg) -> Option<Leave> {
        let is_done = self.at(at.wrapping_add(1)).is(Kind::Array)
            && shortcuts::append(self.heap, self.registers, at).is_some();
        (!is_done).then_some(Transfer::Call.with(at, 1))
    }

    #[inline(always)]
    pub(super) fn call_value(&mut self, at: Reg, count: u8, callee: Raw) -> Option<Leave> {
        self.put(at.wrapping_add(1), self.at(THIS));
        self.put(at, callee);
        self.call(at, count, callee)
    }

    #[inline(always)]
    pub(super) fn tail_call(&mut self, at: Reg, count: u8) -> Option<Leave> {
        let callee = self.at(at);
        let is_closure = callee.is(Kind::Closure);
        if is_closure {
            Some(Transfer::TailCall.with(at, count))
        } else {
            self.call(at, count, callee)
        }
    }

    #[inline(always)]
    pub(super) fn finish(&mut self, result: Raw) -> Option<Leave> {
        self.put(CALLEE, result);
        Some(Transfer::Return.with(0, 0))
    }
}
