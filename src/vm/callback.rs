//! A function that a built-in calls for each element. What can be checked once is checked once.

use super::Vm;
use crate::heap::{CodeId, Frame, FrameKind, Raw, Throw, WINDOW};

/// It is only good within the call of the built-in that made it.
#[derive(Clone, Copy)]
pub(crate) struct Callback {
    function: Raw,
    /// The most arguments that it takes.
    arity: usize,
    /// Its code, if it is a closure that needs nothing but a frame, and Rust may nest deeper.
    code: Option<CodeId>,
}

impl Callback {
    pub fn new(vm: &Vm, function: Raw) -> Self {
        let of_closure = || {
            let signature = &vm.program.get(vm.heap.closure(function)?.code)?.proto.signature;
            Some(signature.parameters.len() + usize::from(signature.variadic.is_some()))
        };
        let of_builtin = || {
            let (_, row) = vm.builtin_row(function)?;
            (!row.takes_more).then_some(row.required)
        };
        let of_host = || vm.host_function(function)?.most;
        let arity = of_closure().or_else(of_builtin).or_else(of_host).unwrap_or(usize::MAX);
        let code = vm.heap.plain_code(function, arity).filter(|_| vm.is_running() && vm.may_nest());
        Self { function, arity, code }
    }

    /// The function must be reachable. Arguments that it has no parameter for are dropped.
    #[inline(always)]
    pub fn call<const N: usize>(self, vm: &mut Vm, arguments: [Raw; N]) -> Result<Raw, Throw> {
        let (base, frames) = (vm.fiber.top, &mut vm.fiber.frames);
        if let Some(code) = self.code
            && let Some([callee, this, parameters @ ..]) =
                vm.fiber.stack.get_mut(base..base + WINDOW)
            && self.arity <= N
            && frames.len() != frames.capacity()
            && vm.heap.meter.tick()
        {
            (*callee, *this) = (self.function, Raw::NULL);
            parameters[..N].iter_mut().zip(arguments).for_each(|(slot, value)| *slot = value);
            frames.push(Frame { code, pc: 0, base: base as u32, kind: FrameKind::Entry });
            vm.nesting += 1;
            let result = vm.run();
            (vm.nesting, vm.fiber.top) = (vm.nesting - 1, base);
            return result;
        }
        self.call_any(vm, &arguments)
    }

    #[inline(never)]
    fn call_any(self, vm: &mut Vm, arguments: &[Raw]) -> Result<Raw, Throw> {
        vm.call(self.function, Raw::NULL, &arguments[..self.arity.min(arguments.len())])
    }
}
