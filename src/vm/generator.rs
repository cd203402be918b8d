//! Generators and tasks. A suspended one keeps its registers; a running one is a frame.

use super::Vm;
use super::message::named;
use crate::bytecode::{FIRST_PARAMETER, Op};
use crate::heap::{
    CallSite, Fiber, Frame, FrameKind, Generator, Heap, Program, Raw, RunState, Throw, WINDOW,
    copy_values,
};

/// How Rust code continues a generator or a task.
pub(crate) enum Resumption {
    Next,
    /// Makes the value the result of the `await` at which a task stopped.
    Send(Raw),
    /// Raises the error where it stopped.
    Throw(Throw),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Resumed {
    /// It yielded or awaited this value.
    Suspended(Raw),
    Returned(Raw),
}

/// Pushes the frame of `generator`, just above `slot`, if it is suspended and there is room.
#[inline(never)]
pub(super) fn enter(
    heap: &mut Heap,
    fiber: &mut Fiber,
    generator: Raw,
    slot: usize,
    kind: FrameKind,
) -> Option<()> {
    let body = heap.generator_mut(generator).filter(|body| body.state == RunState::Suspended)?;
    let (holder, window) = fiber.stack.get_mut(slot..=slot + WINDOW)?.split_first_mut()?;
    (fiber.frames.len() < fiber.frames.capacity()).then_some(())?;
    *holder = generator;
    let saved = body.registers.get(..body.live.into())?;
    window.get_mut(..saved.len())?.copy_from_slice(saved);
    body.state = RunState::Running;
    fiber.frames.push(Frame { code: body.code, pc: body.pc, base: slot as u32 + 1, kind });
    Some(())
}

/// Saves and pops the frame of the running generator, which yields `value`. Gives the value if
/// it is for Rust code, and delivers it if not.
#[inline(never)]
pub(super) fn suspend(
    heap: &mut Heap,
    program: &Program,
    fiber: &mut Fiber,
    value: Raw,
    live: usize,
) -> Option<Raw> {
    let &Frame { pc, base, kind, .. } = fiber.frames.last()?;
    let (base, _) = (base as usize, fiber.frames.pop());
    if let Some(body) = heap.generator_mut(fiber.stack[base - 1]) {
        let live = live.min(body.registers.len());
        // The callee and `this` are as they were when the generator was made.
        let changing = usize::from(FIRST_PARAMETER).min(live);
        copy_values(&mut body.registers[changing..live], &fiber.stack[base + changing..]);
        (body.live, body.pc, body.state) = (live as u16, pc, RunState::Suspended);
    }
    if kind.is_entry() {
        return Some(value);
    }
    let caller = fiber.frames.last_mut()?;
    if let Op::ForNext { target, .. } = program.get(caller.code)?.ops[caller.pc as usize - 1] {
        let [cursor, key, item] = fiber.stack[base - 4..].first_chunk_mut()?;
        (*key, *item) = (*cursor, value);
        *cursor = Raw::int((cursor.bits() as i64).wrapping_add(1));
        caller.pc = target;
    } else {
        fiber.stack[base - 1] = value;
    }
    None
}

impl Vm {
    /// A generator that will go on from where `frame` is.
    pub(super) fn capture_frame(&mut self, frame: Frame, size: usize) -> Raw {
        let mut registers = self.heap.value_buffer(size);
        copy_values(&mut registers, &self.fiber.stack[frame.base as usize..]);
        let (code, pc, live, state) = (frame.code, frame.pc, size as u16, RunState::Suspended);
        self.heap.new_generator(Generator { registers, code, pc, live, state })
    }

    pub(super) fn enter_generator(
        &mut self,
        generator: Raw,
        slot: usize,
        kind: FrameKind,
    ) -> Result<(), Throw> {
        self.heap.meter.spend(1)?;
        self.reserve_frame(slot + 1)?;
        enter(&mut self.heap, &mut self.fiber, generator, slot, kind).ok_or_else(|| {
            match self.heap.generator(generator).map(|body| body.state) {
                Some(RunState::Running) => Throw::message("the generator is already running")
                    .reworded("resuming active generator"),
                Some(_) => {
                    Throw::message("the generator has finished").reworded("resuming dead generator")
                }
                // The language's own spelling, which scripts can see.
                None => Throw::wrong_type(format!(
                    "expected a generator to resume, found {}",
                    named(generator)
                ))
                .reworded(format!(
                    "trying to resume a '{}', only genenerator can be resumed",
                    generator.type_name()
                )),
            }
        })
    }

    pub(super) fn stop_generator(&mut self, frame: Frame) {
        if let Some(body) = self.heap.generator_mut(self.fiber.stack[frame.base as usize - 1]) {
            body.state = RunState::Stopped;
        }
    }

    /// Ends a suspended task that no `catch` surrounds, and gives the place where it was.
    pub(crate) fn stop_unless_in_try(&mut self, task: Raw) -> Option<CallSite> {
        let body = self.heap.generator_mut(task)?;
        let (code, at) = (self.program.get(body.code)?, body.pc.checked_sub(1)?);
        if code.proto.handlers.iter().any(|handler| handler.covers.contains(&at)) {
            return None;
        }
        body.state = RunState::Stopped;
        Some(code.site(body.pc))
    }

    /// Runs a generator or a task until it next stops.
    pub(crate) fn resume(&mut self, generator: Raw, how: Resumption) -> Result<Resumed, Throw> {
        self.nested(|vm| {
            match &how {
                Resumption::Next => {}
                Resumption::Send(value) => _ = vm.push(*value),
                Resumption::Throw(throw) => {
                    throw.fault().values().into_iter().for_each(|it| _ = vm.push(it))
                }
            }
            let slot = vm.push(generator);
            let live = vm.heap.generator(generator).map_or(0, |body| usize::from(body.live));
            vm.enter_generator(generator, slot, FrameKind::EntryGenerator)?;
            match how {
                Resumption::Next => {}
                Resumption::Send(value) => vm.fiber.stack[slot + live] = value,
                Resumption::Throw(throw) => vm.unwind(throw)?,
            }
            let value = vm.run()?;
            Ok(match vm.heap.generator(generator).map(|body| body.state) {
                Some(RunState::Suspended) => Resumed::Suspended(value),
                _ => Resumed::Returned(value),
            })
        })
    }
}
