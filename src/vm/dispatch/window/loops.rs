//! Counted loops and `foreach`.

use crate::bytecode::Reg;
use crate::heap::{Kind, Raw};
use crate::vm::dispatch::shortcuts::{self};

use super::{Leave, Transfer, Window, require};

impl Window<'_> {
    #[inline(always)]
    pub(super) fn count(
        &mut self,
        left: Reg,
        holds: impl Fn(&i64, &i64) -> bool,
        right: Reg,
        step: i8,
        target: u32,
    ) -> Option<()> {
        let counter = self.at(left).as_int()?.wrapping_add(step.into());
        require(self.at(right).is(Kind::Int))?;
        self.tick()?;
        self.put(left, Raw::int(counter));
        self.jump_if(holds(&counter, &(self.at(right).bits() as i64)), target);
        Some(())
    }

    #[inline(always)]
    pub(super) fn for_start(&mut self, base: Reg, target: u32) -> Option<()> {
        self.make(base.wrapping_add(1), base, |heap, container| {
            if container.is(Kind::Array) {
                Some(Raw::int(0))
            } else {
                shortcuts::first_cursor(heap, container)
            }
        })?;
        self.jump(target);
        Some(())
    }

    #[inline(always)]
    pub(super) fn for_next(&mut self, base: Reg, target: u32) -> Option<Option<Leave>> {
        self.tick()?;
        let state: &mut [Raw; 4] = self.registers[base.into()..].first_chunk_mut()?;
        let has_next = if state[0].is(Kind::Array) {
            shortcuts::advance(self.heap, state)?
        } else if state[0].is(Kind::Generator) {
            return Some(Some(Transfer::Resume.with(base, 4)));
        } else {
            shortcuts::advance_apart(self.heap, state)?
        };
        self.jump_if(has_next, target);
        Some(None)
    }
}
