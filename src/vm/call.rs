//! Starts and ends calls of every kind. A script's call to a script takes no Rust stack.

use super::message::{arity_error, not_callable};
use super::{Call, Vm};
use crate::heap::{CodeId, Frame, FrameKind, Kind, Metamethod, Raw, Throw, copy_values};

impl Vm {
    /// Calls any callable value.
    #[inline(always)]
    pub(crate) fn call(&mut self, callee: Raw, this: Raw, arguments: &[Raw]) -> Result<Raw, Throw> {
        let base = self.fiber.top;
        match self.fiber.stack.get_mut(base..base + 2 + arguments.len()) {
            Some([callee_slot, this_slot, slots @ ..]) => {
                (*callee_slot, *this_slot) = (callee, this);
                copy_values(slots, arguments);
                self.fiber.top += 2 + arguments.len();
            }
            _ => [callee, this].iter().chain(arguments).for_each(|&value| _ = self.push(value)),
        }
        self.call_pushed(base)
    }

    /// Calls with the callee, `this` and the arguments pushed from `base` on, and pops them.
    pub(crate) fn call_pushed(&mut self, base: usize) -> Result<Raw, Throw> {
        let call = Call { base, count: self.fiber.top - base - 2 };
        let result = self.nested(|vm| match vm.begin_call(call, FrameKind::Entry)? {
            Some(result) => Ok(result),
            None => vm.run(),
        });
        self.fiber.top = base;
        result
    }

    /// Starts a call that the running frame has laid out, and that leaves its result there.
    /// Tells whether it has done so already.
    #[inline(never)]
    pub(super) fn call_in_place(&mut self, call: Call) -> Result<bool, Throw> {
        if self.fiber.stack[call.base].is(Kind::Native) && self.heap.meter.tick() {
            self.fiber.top = call.slots().end;
            if self.call_host(call)? {
                return Ok(true);
            }
        }
        self.call_any_in_place(call)
    }

    #[inline(never)]
    fn call_any_in_place(&mut self, call: Call) -> Result<bool, Throw> {
        let result = self.begin_call(call, FrameKind::Call)?;
        Ok(result.map(|result| self.fiber.stack[call.base] = result).is_some())
    }

    /// Gives the result of a call, or pushes a frame of the given kind that will.
    #[inline(always)]
    pub(super) fn begin_call(&mut self, call: Call, kind: FrameKind) -> Result<Option<Raw>, Throw> {
        self.fiber.top = call.slots().end;
        self.heap.meter.spend(1)?;
        let callee = self.fiber.stack[call.base];
        if let Some(code) = self.heap.plain_code(callee, call.count) {
            return self.push_frame(code, call, kind).map(|()| None);
        }
        self.begin_any_call(call, kind)
    }

    #[inline(always)]
    pub(super) fn push_frame(
        &mut self,
        code: CodeId,
        call: Call,
        kind: FrameKind,
    ) -> Result<(), Throw> {
        self.reserve_frame(call.base)?;
        self.fiber.frames.push(Frame { code, pc: 0, base: call.base as u32, kind });
        Ok(())
    }

    fn begin_any_call(&mut self, mut call: Call, kind: FrameKind) -> Result<Option<Raw>, Throw> {
        loop {
            self.safe_point(&[])?;
            let callee = self.fiber.stack[call.base];
            match callee.kind() {
                Kind::Closure => return self.enter_closure(call, kind).map(|()| None),
                Kind::Class => return self.construct(call, kind),
                Kind::Native if self.call_host(call)? => {
                    return Ok(Some(self.fiber.stack[call.base]));
                }
                Kind::Builtin | Kind::Native => match self.call_builtin(call)? {
                    None => call.count -= 1,
                    result => return Ok(result),
                },
                _ => {
                    let handler = self.heap.metamethod(callee, Metamethod::Call);
                    let handler = handler.ok_or_else(|| not_callable(callee))?;
                    return self.in_metamethod(|vm| vm.call_with_receiver(handler, call)).map(Some);
                }
            }
            self.fiber.top = call.slots().end;
        }
    }

    /// Calls `handler` on the callee of `call`, whose `this` becomes the first argument.
    fn call_with_receiver(&mut self, handler: Raw, call: Call) -> Result<Raw, Throw> {
        let base = self.push(handler);
        for slot in call.base..call.slots().end {
            self.push(self.fiber.stack[slot]);
        }
        self.call_pushed(base)
    }

    /// Pushes a frame, after supplying default parameters, `vargv` and a bound `this`.
    pub(super) fn enter_closure(&mut self, call: Call, kind: FrameKind) -> Result<(), Throw> {
        self.reserve_frame(call.base)?;
        let callee = self.fiber.stack[call.base];
        let closure = self.heap.closure(callee).ok_or_else(|| not_callable(callee))?;
        let (code, first) = (closure.code, call.slots().start);
        let proto = &self.program.get(code).ok_or_else(|| not_callable(callee))?.proto;
        let (signature, stack) = (&proto.signature, &mut self.fiber.stack);
        let (declared, defaults) =
            (signature.parameters.len(), usize::from(signature.default_count));
        if call.count + defaults < declared
            || (call.count > declared && signature.variadic.is_none())
        {
            return Err(arity_error(proto, call.count));
        }
        for missing in call.count..declared {
            stack[first + missing] =
                closure.captures[proto.captures.len() + defaults + missing - declared];
        }
        if let (true, Some(&this)) = (closure.is_bound, closure.captures.last()) {
            stack[call.base + 1] = this;
        }
        if signature.variadic.is_some() {
            stack[first + declared] =
                self.heap.new_array(&stack[first + declared..call.slots().end]);
        }
        self.fiber.frames.push(Frame { code, pc: 0, base: call.base as u32, kind });
        Ok(())
    }

    /// Pops the running frame. Gives the result if it is for Rust code, and delivers it if not.
    pub(super) fn end_call(&mut self, value: Raw) -> Option<Raw> {
        let frame = self.fiber.frames.pop()?;
        let base = frame.base as usize;
        match frame.kind {
            FrameKind::Call => self.fiber.stack[base] = value,
            FrameKind::Constructor => self.fiber.stack[base] = self.fiber.stack[base + 1],
            FrameKind::Entry => return Some(value),
            FrameKind::EntryConstructor => return Some(self.fiber.stack[base + 1]),
            FrameKind::Generator | FrameKind::EntryGenerator => {
                self.stop_generator(frame);
                self.fiber.stack[base - 1] = value;
                return frame.kind.is_entry().then_some(value);
            }
        }
        None
    }

    /// Runs `work`, noting that a metamethod is in progress.
    #[inline]
    pub(super) fn in_metamethod<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.heap.meter.owe(2);
        let outer = self.metamethod_nesting;
        self.metamethod_nesting += 1;
        let result = work(self);
        self.metamethod_nesting = outer;
        result
    }

    /// Calls a metamethod of a table, a userdata or an instance, if it has that one.
    #[inline]
    pub(crate) fn call_metamethod(
        &mut self,
        object: Raw,
        which: Metamethod,
        arguments: &[Raw],
    ) -> Option<Result<Raw, Throw>> {
        let has_metamethods =
            matches!(object.kind(), Kind::Table | Kind::Instance | Kind::UserData);
        let handler = has_metamethods.then(|| self.heap.metamethod(object, which))??;
        Some(self.in_metamethod(|vm| match vm.try_builtin(handler, object, arguments) {
            Some(result) => Ok(result),
            None => vm.call(handler, object, arguments),
        }))
    }
}
