//! The fast loop: the common case of each common instruction.
//!
//! It runs no script code through Rust, and never collects. Whatever cannot finish must change
//! nothing before it gives up: `step/` then runs the instruction again in full.
//!
//! This file moves between frames, `window/` runs within one, and `shortcuts.rs` has the steps
//! that search or allocate. Those stay out of line, so that the loop's own state fits the
//! machine's registers.

mod shortcuts;
mod window;

use std::hint::cold_path;

use window::{Leave, Transfer, Window};

use super::{Call, Vm, generator};
use crate::bytecode::{CALLEE, THIS};
use crate::heap::{CodeId, Frame, FrameKind, Raw, Throw, WINDOW};

/// Why the fast loop stopped. The running frame's `pc` is past the instruction.
enum Exit {
    /// The innermost call from Rust has its result.
    Returned(Raw),
    /// This call, made at the given position, is in place, and needs more than a new frame.
    Call(Call, Position),
    Step,
}

/// Where the loop goes on. It is no [`Frame`], since reading one whole would stall on the `pc`
/// that was just stored in it.
#[derive(Clone, Copy)]
struct Position {
    code: CodeId,
    pc: usize,
    base: usize,
}

impl Vm {
    /// Runs until the innermost call from Rust returns.
    #[inline(never)]
    pub(super) fn run(&mut self) -> Result<Raw, Throw> {
        while let Some(mut position) = self.fiber.frames.last().map(Frame::position) {
            let outcome = loop {
                let exit = if self.debug.hook.is_null() {
                    self.run_fast(position)
                } else {
                    self.skip_fast()
                };
                match exit.unwrap_or(Exit::Step) {
                    Exit::Returned(result) => return Ok(result),
                    Exit::Call(call, caller) => match self.call_in_place(call) {
                        // Reading the frame back from memory would delay every later instruction.
                        Ok(true) => position = caller,
                        outcome => break outcome.map(|_| None),
                    },
                    Exit::Step => break self.step(),
                }
            };
            match outcome {
                Ok(None) => {}
                Ok(Some(result)) => return Ok(result),
                Err(throw) => self.unwind(throw)?,
            }
        }
        Ok(Raw::NULL)
    }

    #[cold]
    fn skip_fast(&mut self) -> Option<Exit> {
        self.fiber.frames.last_mut()?.pc += 1;
        Some(Exit::Step)
    }

    // An unoptimised build must not keep this function's large frame while natives run.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_fast(&mut self, mut position: Position) -> Option<Exit> {
        let Self { heap, program, fiber, library, globals, type_methods, .. } = self;
        loop {
            let (code, base) = (program.get(position.code)?, position.base);
            let registers = fiber.stack.get_mut(base..base + WINDOW)?.first_chunk_mut()?;
            let mut window = Window {
                heap,
                registers,
                code,
                ops: code.ops.get(position.pc..)?.iter(),
                program,
                library,
                globals,
                type_methods,
            };
            let Leave { how, at, count } = window.run().unwrap_or(Transfer::Step.with(0, 0));
            let (pc, frames) = (window.pc() as u32, &mut fiber.frames);
            let Window { registers, .. } = window;
            position = match how {
                Transfer::Call => {
                    let callee = registers[usize::from(at)];
                    let running = frames.last_mut()?;
                    running.pc = pc;
                    let (caller, base) =
                        (running.position(), running.base as usize + usize::from(at));
                    let call = Call { base, count: count.into() };
                    let Some(code) = heap.plain_code(callee, call.count) else {
                        return Some(Exit::Call(call, caller));
                    };
                    let has_room =
                        frames.len() != frames.capacity() && base + WINDOW <= fiber.stack.len();
                    if !(has_room && heap.meter.tick()) {
                        cold_path();
                        return Some(Exit::Call(call, caller));
                    }
                    frames.push(Frame { code, pc: 0, base: base as u32, kind: FrameKind::Call });
                    Position { code, pc: 0, base }
                }
                Transfer::Return => {
                    let running = frames.last_mut()?;
                    match running.kind {
                        FrameKind::Call => {}
                        FrameKind::Entry => {
                            return frames
                                .pop()
                                .map(|_| Exit::Returned(registers[usize::from(CALLEE)]));
                        }
                        FrameKind::Constructor => {
                            registers[usize::from(CALLEE)] = registers[usize::from(THIS)]
                        }
                        _ => return running.stop_at(pc),
                    }
                    frames.pop();
                    frames.last()?.position()
                }
                Transfer::TailCall => {
                    let callee = registers[usize::from(at)];
                    let running = frames.last_mut()?;
                    let may_replace = matches!(running.kind, FrameKind::Call | FrameKind::Entry);
                    match heap.plain_code(callee, count.into()) {
                        Some(code) if may_replace && heap.meter.tick() => running.code = code,
                        _ => return running.stop_at(pc),
                    }
                    shortcuts::slide_call(
                        fiber.stack.get_mut(running.base as usize..)?.first_chunk_mut()?,
                        at,
                        count,
                    );
                    Position { pc: 0, ..running.position() }
                }
                Transfer::Resume => {
                    let running = frames.last_mut()?;
                    running.pc = pc;
                    let slot = running.base as usize + usize::from(at) + usize::from(count);
                    let generator = registers[usize::from(at)];
                    generator::enter(heap, fiber, generator, slot, FrameKind::Generator)?;
                    fiber.frames.last()?.position()
                }
                Transfer::Yield => {
                    frames.last_mut()?.pc = pc;
                    let value = registers[usize::from(at)];
                    match generator::suspend(heap, program, fiber, value, count.into()) {
                        Some(value) => return Some(Exit::Returned(value)),
                        None => fiber.frames.last()?.position(),
                    }
                }
                Transfer::Step => return frames.last_mut()?.stop_at(pc),
            };
        }
    }
}

impl Frame {
    #[inline(always)]
    fn position(&self) -> Position {
        Position { code: self.code, pc: self.pc as usize, base: self.base as usize }
    }

    #[inline(always)]
    fn stop_at(&mut self, pc: u32) -> Option<Exit> {
        cold_path();
        self.pc = pc;
        Some(Exit::Step)
    }
}
