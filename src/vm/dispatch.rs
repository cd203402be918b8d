//! The fast loop: the common case of each common instruction.
//!
//! It keeps the program counter and the register window in locals, runs no script code through
//! Rust, and never collects. An arm that cannot finish must change nothing before it gives up:
//! `step.rs` then runs the instruction again in full.

use super::iterate::next_plainly;
use super::native::{known_type_method, try_leaf};
use super::operators::{order_numbers, simple_binary, simple_unary};
use super::slots::raw_find;
use super::step::close_over;
use super::text::may_define_text;
use super::{Args, Vm, concatenate, generator};
use crate::bytecode::{CALLEE, Op, THIS};
use crate::heap::{BuiltinId, Frame, FrameKind, Heap, Kind, Raw, WINDOW};
use crate::syntax::BinaryOp::{self, Add, Div, Mod, Mul, Sub};

impl Vm {
    /// Gives the result of the innermost call from Rust, or `None` after storing the `pc` that
    /// follows an instruction that it cannot run.
    #[inline(never)]
    pub(super) fn run_fast(&mut self) -> Option<Raw> {
        let Self { heap, program, fiber, library, globals, type_methods, .. } = self;
        'frame: loop {
            let frame = fiber.frames.last()?;
            let (mut pc, mut base) = (frame.pc as usize, frame.base as usize);
            let mut code = program.get(frame.code)?;
            let mut ops = &*code.ops;
            let stack_len = fiber.stack.len();
            let mut registers = fiber.stack.get_mut(base..)?.first_chunk_mut::<WINDOW>()?;

            'op: loop {
                macro_rules! r {
                    ($register:expr) => {
                        registers[usize::from($register)]
                    };
                }
                /// Unwraps an option, or leaves the instruction to the general path.
                macro_rules! or_slow {
                    ($option:expr) => {
                        match $option {
                            Some(value) => value,
                            None => break 'op,
                        }
                    };
                }
                macro_rules! require {
                    ($condition:expr) => {
                        if !$condition {
                            break 'op;
                        }
                    };
                }
                macro_rules! allocating {
                    ($to:expr, $value:expr) => {{
                        require!(!heap.meter.wants_collection());
                        r!($to) = $value;
                    }};
                }
                macro_rules! arithmetic {
                    ($op:expr, $to:expr, $left:expr, $right:expr) => {
                        r!($to) = or_slow!(simple_binary($op, r!($left), $right))
                    };
                }
                macro_rules! jump_if {
                    ($condition:expr, $target:expr) => {
                        if $condition {
                            pc = $target as usize
                        }
                    };
                }
                macro_rules! ordered {
                    ($left:expr, $compare:tt, $right:expr) => {
                        match ($left.as_int(), $right.as_int()) {
                            (Some(left), Some(right)) => left $compare right,
                            _ => or_slow!(order_numbers($left, $right)) $compare 0,
                        }
                    };
                }
                macro_rules! counted_loop {
                    ($left:expr, $compare:tt, $right:expr, $step:expr, $target:expr) => {{
                        let counter = or_slow!(r!($left).as_int()).wrapping_add($step.into());
                        require!(r!($right).is(Kind::Int) && heap.meter.tick());
                        r!($left) = Raw::int(counter);
                        jump_if!(counter $compare r!($right).bits() as i64, $target);
                    }};
                }
                macro_rules! capture {
                    ($index:expr) => {
                        *or_slow!(
                            or_slow!(heap.closure(r!(CALLEE))).captures.get(usize::from($index))
                        )
                    };
                }
                macro_rules! field {
                    ($it:expr) => {
                        heap.field(r!($it.object), $it.key(), &$it.hint, || code.key_before(pc))
                    };
                }
                /// A method of a class, or a type method that nothing can hide.
                macro_rules! method {
                    ($it:expr, $object:expr) => {
                        if $object.is(Kind::Instance) || $object.is(Kind::Class) {
                            heap.shared_member($object, $it.key(), &$it.hint, || {
                                code.key_before(pc)
                            })
                        } else if $object.is(Kind::Table) {
                            field!($it).or_else(|| {
                                heap.is_plain_table($object).then_some(())?;
                                known_type_method(type_methods, $object, $it.key(), &$it.hint)
                            })
                        } else if $object.is(Kind::UserData) {
                            let delegate = heap.delegate($object);
                            heap.field(delegate, $it.key(), &$it.hint, || code.key_before(pc))
                        } else {
                            known_type_method(type_methods, $object, $it.key(), &$it.hint)
                        }
                    };
                }
                macro_rules! save_pc {
                    () => {
                        fiber.frames.last_mut()?.pc = pc as u32
                    };
                }
                macro_rules! enter {
                    ($code:expr, $base:expr, $pc:expr) => {{
                        (code, base, pc) = (program.get($code)?, $base, $pc);
                        ops = &code.ops;
                        registers = fiber.stack.get_mut(base..)?.first_chunk_mut()?;
                    }};
                }
                macro_rules! call {
                    ($at:expr, $count:expr, $callee:expr) => {{
                        let (callee, start) = ($callee, base + usize::from($at));
                        if let Some(closure) = heap.closure(callee) {
                            let entered = closure.code;
                            require!(closure.plain_arity == u16::from($count));
                            require!(
                                has_room(&fiber.frames, stack_len, start) && heap.meter.tick()
                            );
                            save_pc!();
                            let kind = FrameKind::Call;
                            fiber.frames.push(Frame {
                                code: entered,
                                pc: 0,
                                base: start as u32,
                                kind,
                            });
                            enter!(entered, start, 0);
                        } else if let Some(id) = BuiltinId::of(callee) {
                            require!(!heap.meter.wants_collection() && heap.meter.tick());
                            let all = or_slow!(
                                registers
                                    .get(usize::from($at) + 2..)
                                    .and_then(|rest| rest.get(..$count.into()))
                            );
                            let args = Args { this: r!($at.wrapping_add(1)), all };
                            r!($at) = or_slow!(try_leaf(library, heap, id, args));
                        } else {
                            break 'op;
                        }
                    }};
                }
                macro_rules! call_value {
                    ($at:expr, $count:expr, $callee:expr) => {{
                        let callee = $callee;
                        (r!($at), r!($at.wrapping_add(1))) = (callee, r!(THIS));
                        call!($at, $count, callee);
                    }};
                }
                macro_rules! return_value {
                    ($value:expr) => {{
                        match *fiber.frames.as_slice() {
                            [.., caller, Frame { kind: FrameKind::Call, .. }] => {
                                r!(CALLEE) = $value;
                                fiber.frames.pop();
                                enter!(caller.code, caller.base as usize, caller.pc as usize);
                            }
                            [.., Frame { kind: FrameKind::Entry, .. }] => {
                                fiber.frames.pop();
                                return Some($value);
                            }
                            [.., Frame { kind: FrameKind::Constructor, .. }] => {
                                r!(CALLEE) = r!(THIS);
                                fiber.frames.pop();
                                continue 'frame;
                            }
                            _ => break 'op,
                        }
                    }};
                }

                let op = ops.get(pc)?;
                pc += 1;
                match *op {
                    Op::Move { to, from } => r!(to) = r!(from),
                    Op::LoadNull { to } => r!(to) = Raw::NULL,
                    Op::LoadBool { to, value } => r!(to) = Raw::bool(value),
                    Op::LoadInt { to, value } => r!(to) = int(value),
                    Op::LoadConstant { to, index } => {
                        r!(to) = *or_slow!(code.constants.get(index as usize))
                    }
                    Op::LoadGlobal { to, slot } => {
                        r!(to) = *or_slow!(globals.values.get(slot as usize))
                    }
                    Op::LoadStatic { to, memo, target } => {
                        let saved = or_slow!(code.memos.get(usize::from(memo))).get();
                        require!(!saved.is(Kind::Vacant));
                        (r!(to), pc) = (saved, target as usize);
                    }

                    Op::NewCell { to, from } => allocating!(to, heap.new_cell(r!(from))),
                    Op::GetCell { to, cell } => r!(to) = or_slow!(heap.cell(r!(cell))),
                    Op::SetCell { cell, from } => heap.set_cell(r!(cell), r!(from)),
                    Op::GetCapture { to, index } => r!(to) = capture!(index),
                    Op::GetCapturedCell { to, index } => {
                        r!(to) = or_slow!(heap.cell(capture!(index)))
                    }
                    Op::SetCapturedCell { from, index } => heap.set_cell(capture!(index), r!(from)),
                    Op::NewClosure { to, child, .. } => {
                        let id = *or_slow!(code.children.get(child as usize));
                        let child = or_slow!(program.get(id));
                        require!(child.proto.signature.default_count == 0);
                        allocating!(to, close_over(heap, child, id, registers, &[]));
                    }

                    Op::Add { to, left, right } => arithmetic!(Add, to, left, r!(right)),
                    Op::Sub { to, left, right } => arithmetic!(Sub, to, left, r!(right)),
                    Op::Mul { to, left, right } => arithmetic!(Mul, to, left, r!(right)),
                    Op::Div { to, left, right } => arithmetic!(Div, to, left, r!(right)),
                    Op::Mod { to, left, right } => arithmetic!(Mod, to, left, r!(right)),
                    Op::AddInt { to, left, right, .. } => arithmetic!(Add, to, left, int(right)),
                    Op::SubInt { to, left, right, .. } => arithmetic!(Sub, to, left, int(right)),
                    Op::MulInt { to, left, right } => arithmetic!(Mul, to, left, int(right)),
                    Op::DivInt { to, left, right } => arithmetic!(Div, to, left, int(right)),
                    Op::ModInt { to, left, right } => arithmetic!(Mod, to, left, int(right)),
                    Op::Binary { op: BinaryOp::In, to, left, right } => {
                        r!(to) =
                            Raw::bool(or_slow!(find_plainly(heap, r!(right), r!(left))).is_some());
                    }
                    Op::Binary { op, to, left, right } => arithmetic!(op, to, left, r!(right)),
                    Op::BinaryInt { op, to, left, right } => arithmetic!(op, to, left, int(right)),
                    Op::Unary { op, to, from } => r!(to) = or_slow!(simple_unary(op, r!(from))),
                    Op::Interpolate { to, first, count } => {
                        let parts = or_slow!(run_of(registers, first, count));
                        require!(!parts.iter().any(|&part| may_define_text(part)));
                        allocating!(to, or_slow!(concatenate(heap, Raw::NULL, parts).ok()));
                    }
                    Op::CheckType { value, mask } => require!(r!(value).matches(mask)),
                    Op::CheckParameter { value, mask } => {
                        require!(
                            r!(value).matches(mask) && code.proto.signature.variadic.is_none()
                        );
                    }

                    Op::Jump { target } => pc = target as usize,
                    Op::JumpIf { test, target } => jump_if!(r!(test).is_truthy(), target),
                    Op::JumpIfNot { test, target } => jump_if!(!r!(test).is_truthy(), target),
                    Op::JumpIfNull { test, target } => jump_if!(r!(test).is_null(), target),
                    Op::JumpIfNotNull { test, target } => jump_if!(!r!(test).is_null(), target),
                    Op::JumpEq { left, right, target } => {
                        jump_if!(r!(left).equals(r!(right)), target)
                    }
                    Op::JumpNe { left, right, target } => {
                        jump_if!(!r!(left).equals(r!(right)), target)
                    }
                    Op::JumpLt { left, right, target } => {
                        jump_if!(ordered!(r!(left), <, r!(right)), target)
                    }
                    Op::JumpLe { left, right, target } => {
                        jump_if!(ordered!(r!(left), <=, r!(right)), target)
                    }
                    Op::JumpGt { left, right, target } => {
                        jump_if!(ordered!(r!(left), >, r!(right)), target)
                    }
                    Op::JumpGe { left, right, target } => {
                        jump_if!(ordered!(r!(left), >=, r!(right)), target)
                    }
                    Op::JumpEqInt { left, right, target } => {
                        jump_if!(r!(left).equals(int(right)), target)
                    }
                    Op::JumpNeInt { left, right, target } => {
                        jump_if!(!r!(left).equals(int(right)), target)
                    }
                    Op::JumpLtInt { left, right, target } => {
                        jump_if!(ordered!(r!(left), <, int(right)), target)
                    }
                    Op::JumpLeInt { left, right, target } => {
                        jump_if!(ordered!(r!(left), <=, int(right)), target)
                    }
                    Op::JumpGtInt { left, right, target } => {
                        jump_if!(ordered!(r!(left), >, int(right)), target)
                    }
                    Op::JumpGeInt { left, right, target } => {
                        jump_if!(ordered!(r!(left), >=, int(right)), target)
                    }
                    Op::JumpEqConstant { left, right, target } => {
                        let right = *or_slow!(code.constants.get(usize::from(right)));
                        jump_if!(r!(left).is_identical(right), target);
                    }
                    Op::JumpNeConstant { left, right, target } => {
                        let right = *or_slow!(code.constants.get(usize::from(right)));
                        jump_if!(!r!(left).is_identical(right), target);
                    }

                    Op::Loop { target } => {
                        require!(heap.meter.tick());
                        pc = target as usize;
                    }
                    Op::LoopLt { left, right, step, target } => {
                        counted_loop!(left, <, right, step, target)
                    }
                    Op::LoopLe { left, right, step, target } => {
                        counted_loop!(left, <=, right, step, target)
                    }
                    Op::LoopGt { left, right, step, target } => {
                        counted_loop!(left, >, right, step, target)
                    }
                    Op::LoopGe { left, right, step, target } => {
                        counted_loop!(left, >=, right, step, target)
                    }
                    Op::LoopNe { left, right, step, target } => {
                        counted_loop!(left, !=, right, step, target)
                    }
                    Op::ForStart { base: at, target } => {
                        let container = r!(at);
                        if container.is(Kind::Table) {
                            allocating!(at.wrapping_add(1), heap.boxed_table_cursor(container));
                        } else {
                            require!(container.is(Kind::Array) || container.is(Kind::Generator));
                            r!(at.wrapping_add(1)) = Raw::int(0);
                        }
                        pc = target as usize;
                    }
                    Op::ForNext { base: at, target } => {
                        require!(heap.meter.tick());
                        let (container, mut cursor) = (r!(at), r!(at.wrapping_add(1)));
                        if container.is(Kind::Generator) {
                            save_pc!();
                            let slot = base + usize::from(at) + 4;
                            generator::enter(heap, fiber, container, slot, FrameKind::Generator)?;
                            continue 'frame;
                        }
                        if let Some((key, value)) =
                            or_slow!(next_plainly(heap, container, &mut cursor))
                        {
                            r!(at.wrapping_add(1)) = cursor;
                            (r!(at.wrapping_add(2)), r!(at.wrapping_add(3))) = (key, value);
                            pc = target as usize;
                        }
                    }

                    Op::GetField(ref it) | Op::GetKey(ref it) => {
                        r!(it.value) = or_slow!(field!(it))
                    }
                    Op::GetFieldOrNull(ref it) => {
                        r!(it.value) = match field!(it) {
                            Some(value) => value,
                            None => {
                                require!(
                                    !code.names_type_method(pc) && is_final(heap, r!(it.object))
                                );
                                Raw::NULL
                            }
                        }
                    }
                    Op::GetKeyOrKeep(ref it) => match field!(it) {
                        Some(value) => r!(it.value) = value,
                        None => require!(is_final(heap, r!(it.object))),
                    },
                    Op::HasKey(ref it) => {
                        let is_there = field!(it).is_some();
                        require!(is_there || is_final(heap, r!(it.object)));
                        r!(it.value) = Raw::bool(is_there);
                    }
                    Op::GetMethod(ref it) => {
                        let object = r!(it.object);
                        let method = or_slow!(method!(it, object));
                        (r!(it.value), r!(it.value.wrapping_add(1))) = (method, object);
                    }
                    Op::SetField(ref it) => {
                        let key = || code.key_before(pc);
                        or_slow!(heap.replace_field(
                            r!(it.object),
                            it.key(),
                            &it.hint,
                            key,
                            r!(it.value)
                        ));
                    }
                    Op::NewField(ref it) => {
                        or_slow!(insert_plainly(
                            heap,
                            r!(it.object),
                            code.key_before(pc),
                            r!(it.value)
                        ));
                    }
                    Op::GetIndex { to, object, key } => {
                        r!(to) = or_slow!(raw_find(heap, r!(object), r!(key)))
                    }
                    Op::GetIndexInt { to, object, key } => {
                        r!(to) = or_slow!(raw_find(heap, r!(object), int(key)))
                    }
                    Op::GetIndexOrNull { to, object, key } => {
                        r!(to) =
                            or_slow!(find_plainly(heap, r!(object), r!(key))).unwrap_or(Raw::NULL);
                    }
                    Op::SetIndex { object, key, value } => match r!(key).as_int() {
                        Some(index) if r!(object).is(Kind::Array) => {
                            or_slow!(heap.replace_item(r!(object), index as usize, r!(value)));
                        }
                        _ => require!(
                            r!(object).is(Kind::Table)
                                && replace_plainly(heap, r!(object), r!(key), r!(value))
                        ),
                    },
                    Op::NewSlot { object, key, value } => {
                        or_slow!(insert_plainly(heap, r!(object), r!(key), r!(value)))
                    }

                    Op::NewTable { to, capacity: 0 } => allocating!(to, heap.new_table()),
                    Op::NewRecord { to, first, count, keys } => {
                        let keys = or_slow!(code.constants.get(keys as usize..));
                        allocating!(
                            to,
                            heap.new_record(keys, or_slow!(run_of(registers, first, count)))
                        );
                    }
                    Op::NewArray { to, first, count } => {
                        allocating!(to, heap.new_array(or_slow!(run_of(registers, first, count))));
                    }

                    Op::Call { base: at, count } => call!(at, count, r!(at)),
                    Op::CallLocal { base: at, count, callee } => call_value!(at, count, r!(callee)),
                    Op::CallCapture { base: at, count, callee } => {
                        call_value!(at, count, capture!(callee))
                    }
                    Op::CallConstant { base: at, count, callee } => {
                        call_value!(at, count, *or_slow!(code.constants.get(callee as usize)));
                    }
                    Op::TailCall { base: at, count } => match heap.closure(r!(at)) {
                        Some(closure) => {
                            let (entered, frame) = (closure.code, fiber.frames.last_mut()?);
                            require!(closure.plain_arity == u16::from(count));
                            require!(
                                matches!(frame.kind, FrameKind::Call | FrameKind::Entry)
                                    && heap.meter.tick()
                            );
                            for offset in 0..count.saturating_add(2) {
                                r!(offset) = r!(at.wrapping_add(offset));
                            }
                            frame.code = entered;
                            (code, pc) = (program.get(entered)?, 0);
                            ops = &code.ops;
                        }
                        None => call!(at, count, r!(at)),
                    },
                    Op::Return { from } => return_value!(r!(from)),
                    Op::ReturnNull => return_value!(Raw::NULL),
                    Op::Yield { from, live } => {
                        let value = r!(from);
                        save_pc!();
                        match generator::suspend(heap, program, fiber, value, live.into()) {
                            None => continue 'frame,
                            result => return result,
                        }
                    }
                    _ => break 'op,
                }
            }
            fiber.frames.last_mut()?.pc = pc as u32;
            return None;
        }
    }
}

#[inline(always)]
fn int(value: impl Into<i64>) -> Raw {
    Raw::int(value.into())
}

#[inline(always)]
fn has_room(frames: &Vec<Frame>, stack_len: usize, base: usize) -> bool {
    frames.len() < frames.capacity() && base + WINDOW <= stack_len
}

#[inline(always)]
fn run_of(registers: &[Raw; WINDOW], first: u8, count: u8) -> Option<&[Raw]> {
    registers[first.into()..].get(..count.into())
}

/// Whether a miss among the own slots of `object` is a miss altogether.
#[inline(always)]
fn is_final(heap: &Heap, object: Raw) -> bool {
    object.is_null() || heap.is_plain_table(object)
}

/// `object?[key]`, where no metamethod can have a say.
#[inline(never)]
fn find_plainly(heap: &Heap, object: Raw, key: Raw) -> Option<Option<Raw>> {
    let found = raw_find(heap, object, key);
    (found.is_some() || is_final(heap, object) || object.is(Kind::Array)).then_some(found)
}

#[inline(never)]
fn replace_plainly(heap: &mut Heap, table: Raw, key: Raw, value: Raw) -> bool {
    heap.table_replace(table, key, value).unwrap_or(false)
}

#[inline(never)]
fn insert_plainly(heap: &mut Heap, table: Raw, key: Raw, value: Raw) -> Option<()> {
    (heap.is_plain_table(table) && !heap.meter.wants_collection()).then_some(())?;
    heap.table_insert(table, key, value).ok()
}
