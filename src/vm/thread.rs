//! Script threads: each has a stack of its own, which is swapped in while it runs.

use super::{Call, Vm};
use crate::heap::{Fault, Fiber, FrameKind, Kind, Raw, RunState, Throw};

impl Vm {
    /// Starts an idle thread, and gives what it suspends with or returns.
    pub(crate) fn start_thread(&mut self, thread: Raw, arguments: &[Raw]) -> Result<Raw, Throw> {
        let body = self.heap.thread(thread).filter(|body| body.state == RunState::Stopped);
        let function =
            body.ok_or_else(|| Throw::message("cannot call a thread that is not idle"))?.function;
        let root = self.root_table()?;
        self.switch_to(thread, |vm| {
            [function, root].iter().chain(arguments).for_each(|&value| _ = vm.push(value));
            match vm.begin_call(Call { base: 1, count: arguments.len() }, FrameKind::Entry)? {
                Some(result) => Ok(result),
                None => vm.run(),
            }
        })
    }

    /// Makes the `suspend()` at which a thread stopped give a value or raise an error.
    pub(crate) fn wake_thread(
        &mut self,
        thread: Raw,
        with: Result<Raw, Throw>,
    ) -> Result<Raw, Throw> {
        match self.heap.thread(thread).map(|body| body.state) {
            Some(RunState::Suspended) => {}
            Some(RunState::Running) => {
                return Err(Throw::message("cannot wakeup a running thread"));
            }
            _ => {
                return Err(Throw::message("cannot wake a thread that is not suspended")
                    .reworded("cannot wakeup a idle thread"));
            }
        }
        self.switch_to(thread, |vm| {
            match with {
                Ok(value) => vm.fiber.stack[vm.fiber.top - 1] = value,
                Err(throw) => vm.unwind(throw)?,
            }
            vm.run()
        })
    }

    /// The error with which the native `call` suspends the running thread.
    pub(crate) fn suspend_thread(&mut self, call: Call, value: Raw) -> Throw {
        if self.thread_nesting == 0 {
            return Throw::message("cannot suspend outside a thread")
                .reworded("cannot suspend the root vm");
        }
        if self.thread_nesting != self.nesting {
            return Throw::message("cannot suspend through native calls/metamethods");
        }
        self.fiber.top = call.base + 1;
        Fault::Suspend(value).into()
    }

    fn switch_to(
        &mut self,
        thread: Raw,
        work: impl FnOnce(&mut Self) -> Result<Raw, Throw>,
    ) -> Result<Raw, Throw> {
        debug_assert!(thread.is(Kind::Thread));
        self.nested(|vm| {
            vm.swap_fiber(thread, RunState::Running);
            // The first slot keeps the thread alive, and through it the stack of its caller.
            if vm.fiber.top == 0 {
                vm.push(thread);
            }
            let outer = std::mem::replace(&mut vm.thread_nesting, vm.nesting);
            let result = work(vm);
            vm.thread_nesting = outer;
            if let Err(Fault::Suspend(value)) = result.as_ref().map_err(Throw::fault) {
                vm.swap_fiber(thread, RunState::Suspended);
                return Ok(*value);
            }
            vm.fiber = Fiber::default();
            vm.swap_fiber(thread, RunState::Stopped);
            result
        })
    }

    fn swap_fiber(&mut self, thread: Raw, state: RunState) {
        if let Some(body) = self.heap.thread_mut(thread) {
            std::mem::swap(&mut body.fiber, &mut self.fiber);
            body.state = state;
        }
    }
}
