//! Finds the `catch` for an error. Entering a `try` costs nothing: each function has a table.

use super::Vm;
use crate::heap::{Fault, Frame, Raw, Throw};

/// The most frames that a call stack lists.
const LONGEST_TRACE: usize = 48;
const THROW_FUEL: usize = 4;
const HANDLERS_PER_FUEL: usize = 16;

impl Vm {
    /// Resumes at a handler among the frames of the innermost call from Rust. If none fits, it
    /// pops them all and gives the error back.
    #[cold]
    pub(super) fn unwind(&mut self, mut throw: Throw) -> Result<(), Throw> {
        if matches!(throw.fault(), Fault::Suspend(_)) {
            return Err(throw);
        }
        self.heap.meter.owe(THROW_FUEL);
        let mut caught = None;
        let mut depth = self.fiber.frames.len();
        while depth > 0 {
            depth -= 1;
            let frame = self.fiber.frames[depth];
            if let Some((target, register, value)) = self.find_handler(frame, &throw, &mut caught) {
                self.pop_frames(depth + 1);
                self.fiber.frames[depth].pc = target;
                self.fiber.stack[frame.base as usize + usize::from(register)] = value;
                return Ok(());
            }
            if frame.kind.is_entry() {
                break;
            }
        }
        if !self.debug.error_handler.is_null() && throw.is_catchable() && !throw.0.reported {
            throw = self.report_if_uncaught(throw, depth);
        }
        let unwound = &self.fiber.frames[depth..];
        let listed = unwound.len().min(LONGEST_TRACE.saturating_sub(throw.0.trace.len()));
        let sites = unwound.iter().rev().take(listed);
        throw
            .0
            .trace
            .extend(sites.filter_map(|frame| Some(self.program.get(frame.code)?.site(frame.pc))));
        throw.0.omitted += unwound.len() - listed;
        self.pop_frames(depth);
        Err(throw)
    }

    /// Gives the handler's address, its register and the value for it. `caught` caches that value.
    fn find_handler(
        &mut self,
        frame: Frame,
        throw: &Throw,
        caught: &mut Option<Raw>,
    ) -> Option<(u32, u8, Raw)> {
        let handlers =
            &self.program.get(frame.code).filter(|_| throw.is_catchable())?.proto.handlers;
        let at = frame.pc.checked_sub(1)?;
        // Handlers are sorted by where they end.
        let unended = &handlers[handlers.partition_point(|handler| handler.covers.end <= at)..];
        let mut searched = 0;
        let found = unended.iter().inspect(|_| searched += 1).find_map(|handler| {
            handler.covers.contains(&at).then_some(())?;
            let value = *caught
                .get_or_insert_with(|| super::message::caught_value(&mut self.heap, throw.fault()));
            let class = handler
                .class
                .map(|class| self.fiber.stack[frame.base as usize + usize::from(class)]);
            let fits = class.is_none_or(|class| self.heap.test_instance_of(value, class));
            fits.then_some((handler.target, handler.caught, value))
        });
        self.heap.meter.owe(1 + searched / HANDLERS_PER_FUEL);
        found
    }

    /// Shows the script's error handler an error that no frame below `depth` will catch either.
    fn report_if_uncaught(&mut self, mut throw: Throw, depth: usize) -> Throw {
        let mut caught = None;
        let is_caught = (0..depth)
            .any(|at| self.find_handler(self.fiber.frames[at], &throw, &mut caught).is_some());
        if is_caught || throw.is_null() || self.debug.quiet_calls > 0 {
            return throw;
        }
        throw.0.reported = true;
        let value = self.caught_value(&throw);
        let outcome = self.scoped(|vm| {
            vm.cover_running_frame();
            throw.fault().values().into_iter().for_each(|held| _ = vm.push(held));
            vm.call_error_handler(value, Raw::NULL)
        });
        outcome.err().unwrap_or(throw)
    }

    fn pop_frames(&mut self, depth: usize) {
        while self.fiber.frames.len() > depth {
            if let Some(frame) = self.fiber.frames.pop().filter(|frame| frame.kind.is_generator()) {
                self.stop_generator(frame);
            }
        }
    }

    /// What a `catch` receives for this error. It does not collect.
    pub(crate) fn caught_value(&mut self, throw: &Throw) -> Raw {
        super::message::caught_value(&mut self.heap, throw.fault())
    }
}
