//! The script functions that the `debug` module installs: an error handler and a tracing hook.

use super::{Callback, Vm};
use crate::bytecode::Op;
use crate::heap::{CallSite, Frame, Raw, Throw};

pub(crate) struct Hooks {
    /// Told of each error that nothing will catch, or null.
    pub error_handler: Raw,
    /// Told of each call, line and return, or null. While it is set the fast loop is not used.
    pub hook: Raw,
    /// The calls in progress whose errors the handler must not see.
    pub quiet_calls: usize,
    /// The depth and the line that the hook last heard of, until that frame is left.
    last_place: Option<(usize, u32)>,
    is_in_hook: bool,
}

impl Default for Hooks {
    fn default() -> Self {
        Self {
            error_handler: Raw::NULL,
            hook: Raw::NULL,
            quiet_calls: 0,
            last_place: None,
            is_in_hook: false,
        }
    }
}

impl Vm {
    /// Where each frame of the running thread is, innermost first.
    pub(crate) fn call_sites(&self) -> impl Iterator<Item = CallSite> {
        let frames = self.fiber.frames.iter().rev();
        frames.filter_map(|frame| Some(self.program.get(frame.code)?.site(frame.pc)))
    }

    /// Gives `None` unless `function` is one.
    pub(crate) fn function_name(&self, function: Raw) -> Option<&str> {
        let code = self.heap.closure(function).and_then(|closure| self.program.get(closure.code));
        code.map(|code| &*code.proto.signature.name)
            .or_else(|| Some(self.builtin_row(function)?.1.name))
            .or_else(|| Some(&self.host_function(function)?.name))
    }

    /// Runs `work` without showing its errors to the error handler.
    pub(crate) fn quietly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.debug.quiet_calls;
        self.debug.quiet_calls += 1;
        let result = work(self);
        self.debug.quiet_calls = outer;
        result
    }

    /// Calls the error handler. Its own errors are dropped, unless they are limits.
    pub(crate) fn call_error_handler(&mut self, error: Raw, trace: Raw) -> Result<(), Throw> {
        let handler = Callback::new(self, self.debug.error_handler);
        only_fatal(self.quietly(|vm| handler.call(vm, [error, trace])))
    }

    /// Tells the hook about the instruction that `frame` is about to run.
    pub(super) fn notify_hook(&mut self, frame: Frame) -> Result<(), Throw> {
        let code = self.program.get(frame.code).filter(|_| !self.debug.is_in_hook);
        let Some(code) = code else { return Ok(()) };
        let site = code.site(frame.pc);
        let (depth, line) = (self.fiber.frames.len(), site.source.line(site.offset));
        let op = &code.ops[frame.pc as usize - 1];
        let ends =
            matches!(op, Op::Return { .. } | Op::ReturnNull | Op::Yield { .. } | Op::Await { .. });
        let stays = !ends && !matches!(op, Op::TailCall { .. });
        let last = std::mem::replace(&mut self.debug.last_place, stays.then_some((depth, line)));
        // A loop may lead back to the first instruction.
        let begins = frame.pc == 1 && last.is_none_or(|(last_depth, _)| last_depth != depth);
        let events = [(b'c', begins), (b'l', last != Some((depth, line))), (b'r', ends)];
        let hook = self.debug.hook;
        self.debug.is_in_hook = true;
        let result = self.scoped(|vm| {
            vm.push(hook);
            events.into_iter().filter(|&(_, happens)| happens).try_for_each(|(event, _)| {
                let (source, name) =
                    (vm.heap.intern(site.source.name()), vm.heap.intern(&*site.function));
                let arguments = [Raw::int(event.into()), source, Raw::int(line.into()), name];
                only_fatal(vm.quietly(|vm| vm.call(hook, Raw::NULL, &arguments)))
            })
        });
        self.debug.is_in_hook = false;
        result
    }
}

fn only_fatal(result: Result<Raw, Throw>) -> Result<(), Throw> {
    result.err().filter(|throw| !throw.is_catchable()).map_or(Ok(()), Err)
}
