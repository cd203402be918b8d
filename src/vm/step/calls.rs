//! Making closures, calling them and checking their parameters.

use crate::bytecode::{CALLEE, CaptureSource, FIRST_PARAMETER, Reg, THIS};
use crate::heap::{Code, CodeId, Frame, FrameKind, Heap, Raw, WINDOW};
use crate::syntax::TypeMask;
use crate::vm::message::{declared_type_error, parameter_type_error};
use crate::vm::{Call, Vm, generator};

use super::{Outcome, Step};

impl Step<'_> {
    pub(super) fn check_parameter(&self, register: Reg, mask: TypeMask) -> Outcome {
        let (signature, value) = (&self.code().proto.signature, self.at(register));
        let index = usize::from(register - FIRST_PARAMETER);
        let misfit = if index < signature.parameters.len() {
            (!value.matches(mask)).then_some((0, value))
        } else {
            self.vm.heap.items(value).iter_weak().enumerate().find(|(_, item)| !item.matches(mask))
        };
        misfit.map_or(Ok(None), |(extra, found)| {
            Err(parameter_type_error(&signature.name, index + extra + 1, mask, found))
        })
    }

    pub(super) fn new_closure(&mut self, to: Reg, defaults: Reg, child: u32) -> Outcome {
        let id = self.code().children[child as usize];
        let Vm { heap, program, fiber, .. } = &mut *self.vm;
        let registers = &fiber.stack[self.base..];
        let Some(code) = program.get(id) else { return Ok(None) };
        let signature = &code.proto.signature;
        let defaults = &registers[defaults.into()..][..signature.default_count.into()];
        let first_default = signature.parameters.len() - defaults.len();
        for (at, &value) in (first_default..).zip(defaults) {
            let mask = signature.parameters[at].mask;
            if !value.matches(mask) {
                return Err(declared_type_error(
                    &format!("default param ({}) ", at + 1),
                    mask,
                    value,
                ));
            }
        }
        let closure = close_over(heap, code, id, registers, defaults);
        self.put(to, closure)
    }

    pub(super) fn call_value(&mut self, base: Reg, count: u8, callee: Raw) -> Outcome {
        self.put(base + 1, self.at(THIS))?;
        self.put(base, callee)?;
        self.call(base, count)
    }

    pub(super) fn call(&mut self, base: Reg, count: u8) -> Outcome {
        let call = Call { base: self.base + usize::from(base), count: count.into() };
        self.vm.call_in_place(call).map(|_| None)
    }

    /// Makes an ordinary call, and then slides the new frame, if there is one, over this one.
    pub(super) fn tail_call(&mut self, base: Reg, count: u8) -> Outcome {
        let (depth, caller) = (self.vm.fiber.frames.len(), self.vm.running_frame());
        self.call(base, count)?;
        let fiber = &mut self.vm.fiber;
        let may_replace = matches!(caller.kind, FrameKind::Call | FrameKind::Entry);
        if let (true, Some(&callee @ Frame { kind: FrameKind::Call, .. })) =
            (may_replace, fiber.frames.get(depth))
        {
            let parameters = self
                .vm
                .program
                .get(callee.code)
                .map_or(0, |code| code.proto.signature.parameters.len());
            let from = callee.base as usize;
            fiber.stack.copy_within(from..from + (parameters + 3).min(WINDOW), self.base);
            fiber.frames.truncate(depth);
            fiber.frames[depth - 1] = Frame { code: callee.code, pc: 0, ..caller };
        }
        Ok(None)
    }

    pub(super) fn resume(&mut self, generator: Raw, register: usize) -> Outcome {
        self.vm
            .enter_generator(generator, self.base + register, FrameKind::Generator)
            .map(|()| None)
    }

    pub(super) fn suspend(&mut self, from: Reg, live: usize) -> Outcome {
        let value = self.at(from);
        Ok(generator::suspend(&mut self.vm.heap, &self.vm.program, &mut self.vm.fiber, value, live))
    }
}

/// Makes a closure of `code` in the frame whose registers are given.
#[inline]
pub(in crate::vm) fn close_over(
    heap: &mut Heap,
    code: &Code,
    id: CodeId,
    registers: &[Raw],
    defaults: &[Raw],
) -> Raw {
    let sources = &code.proto.captures;
    let mut captures = heap.value_buffer(sources.len() + defaults.len());
    let outer =
        heap.closure(registers[usize::from(CALLEE)]).map_or(&[][..], |outer| &outer.captures);
    let captured = sources.iter().map(|capture| match capture.source {
        CaptureSource::Register(register) => registers[usize::from(register)],
        CaptureSource::Capture(index) => outer[usize::from(index)],
        CaptureSource::BaseClass => Raw::NULL,
    });
    captures
        .iter_mut()
        .zip(captured.chain(defaults.iter().copied()))
        .for_each(|(slot, value)| *slot = value);
    heap.new_closure(code.closure(id, captures))
}
