//! Branches and loops.

use crate::bytecode::Reg;
use crate::heap::{Raw, RunState};
use crate::syntax::BinaryOp;

use super::{Outcome, Step};

impl Step<'_> {
    pub(super) fn jump_if(&mut self, taken: bool, target: u32) -> Outcome {
        if let Some(frame) = self.vm.fiber.frames.last_mut().filter(|_| taken) {
            frame.pc = target;
        }
        Ok(None)
    }

    pub(super) fn branch(&mut self, op: BinaryOp, left: Reg, right: Raw, target: u32) -> Outcome {
        let left = self.at(left);
        let verdict = self.vm.binary(op, left, right)?;
        self.jump_if(verdict.is_truthy(), target)
    }

    pub(super) fn count(
        &mut self,
        op: BinaryOp,
        left: Reg,
        right: Reg,
        step: i8,
        target: u32,
    ) -> Outcome {
        self.vm.heap.meter.spend(1)?;
        if step != 0 {
            self.binary(BinaryOp::Add, left, left, Raw::int(step.into()))?;
        }
        self.branch(op, left, self.at(right), target)
    }

    pub(super) fn for_next(&mut self, base: Reg, target: u32) -> Outcome {
        let (container, mut cursor) = (self.at(base), self.at(base + 1));
        match self.vm.heap.generator(container).map(|body| body.state) {
            Some(RunState::Stopped) => return Ok(None),
            Some(RunState::Suspended) => return self.resume(container, usize::from(base) + 4),
            _ => self.vm.heap.meter.spend(1)?,
        }
        let Some((key, value)) = self.vm.iterate(container, &mut cursor)? else { return Ok(None) };
        let slots = self.slots(base + 1, 3);
        self.vm.fiber.stack[slots].copy_from_slice(&[cursor, key, value]);
        self.jump_if(true, target)
    }
}
