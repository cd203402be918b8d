//! The script functions that the `debug` module installs: an error handler and a tracing hook.

use super::{Callback, Vm};
use crate::bytecode::Op;
use crate::heap::{Frame, Raw, Throw};

pub(crate) struct Hooks {
    /// Told of each error that nothing will catch, or null.
    pub error_handler: Raw,
    /// Told of each call, line and return, or null. While it is set the fast loop is not used.
    pub hook: Raw,
    /// The calls in progress whose errors the handler must not see.
    pub quiet_calls: usize,
    /// The depth and the line that the hook last heard of.
    last_line: (usize, u32),
}

impl Default for Hooks {
    fn default() -> Self {
        Self { error_handler: Raw::NULL, hook: Raw::NULL, quiet_calls: 0, last_line: (0, 0) }
    }
}

impl Vm {
    /// Runs `work` without showing its errors to the error handler.
    pub(crate) fn quietly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.debug.quiet_calls += 1;
        let result = work(self);
        self.debug.quiet_calls -= 1;
        result
    }

    /// Calls the error handler. Its own errors are dropped, unless they are limits.
    pub(crate) fn call_error_handler(&mut self, error: Raw, trace: Raw) -> Result<(), Throw> {
        let handler = Callback::new(self, self.debug.error_handler);
        only_fatal(self.quietly(|vm| handler.call(vm, [error, trace])))
    }

    /// Tells the hook about the instruction that `frame` is about to run.
    pub(super) fn notify_hook(&mut self, frame: Frame) -> Result<(), Throw> {
        let Some(code) = self.program.get(frame.code) else { return Ok(()) };
        let site = code.site(frame.pc);
        let line = site.source.line(site.offset);
        let place = (self.fiber.frames.len(), line);
        let ends = matches!(
            code.ops[frame.pc as usize - 1],
            Op::Return { .. } | Op::ReturnNull | Op::Yield { .. }
        );
        let is_new_line = std::mem::replace(&mut self.debug.last_line, place) != place;
        let hook = std::mem::replace(&mut self.debug.hook, Raw::NULL);
        let events = [(b'c', frame.pc == 1), (b'l', is_new_line), (b'r', ends)];
        let result = self.scoped(|vm| {
            vm.push(hook);
            events.into_iter().filter(|&(_, happens)| happens).try_for_each(|(event, _)| {
                let (source, name) =
                    (vm.heap.intern(site.source.name()), vm.heap.intern(&*site.function));
                let arguments = [Raw::int(event.into()), source, Raw::int(line.into()), name];
                only_fatal(vm.quietly(|vm| vm.call(hook, Raw::NULL, &arguments)))
            })
        });
        self.debug.hook = hook;
        result
    }
}

fn only_fatal(result: Result<Raw, Throw>) -> Result<(), Throw> {
    result.err().filter(|throw| !throw.is_catchable()).map_or(Ok(()), Err)
}
