//! The full meaning of every instruction, one at a time.
//!
//! The fast loop in `dispatch/` only takes shortcuts. Whatever it declines comes here, with
//! the frame's `pc` already past the instruction and nothing changed.

mod calls;
mod control;
mod slots;

pub(super) use calls::close_over;

use super::Vm;
use super::message::declared_type_error;
use crate::bytecode::{CALLEE, Lookup, Op, Reg};
use crate::heap::{Code, CodeId, Fault, Frame, Kind, Raw, Throw};
use crate::syntax::BinaryOp;

/// The running frame, as one instruction sees it.
struct Step<'a> {
    vm: &'a mut Vm,
    code: CodeId,
    pc: usize,
    base: usize,
}

/// The result of the innermost call from Rust, if the instruction ended it.
type Outcome = Result<Option<Raw>, Throw>;

impl Vm {
    /// Makes the live part of the stack take in the registers of the running frame.
    pub(super) fn cover_running_frame(&mut self) {
        if let Some(frame) = self.fiber.frames.last() {
            let size = self.program.get(frame.code).map_or(0, |code| code.proto.frame_size);
            self.fiber.top = frame.base as usize + usize::from(size);
        }
    }

    fn running_frame(&self) -> Frame {
        self.fiber.frames[self.fiber.frames.len() - 1]
    }

    #[inline(never)]
    pub(super) fn step(&mut self) -> Outcome {
        // Copying the frame whole would stall on the `pc` that was just stored.
        let Some(&Frame { code, pc, base, .. }) = self.fiber.frames.last() else {
            return Ok(Some(Raw::NULL));
        };
        self.cover_running_frame();
        if !self.debug.hook.is_null() {
            self.notify_hook(self.running_frame())?;
        }
        self.safe_point(&[])?;
        let step = Step { vm: self, code, pc: pc as usize, base: base as usize };
        let op = step.code().ops[step.pc - 1].clone();
        step.run(op)
    }
}

impl Step<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run(mut self, op: Op) -> Outcome {
        use BinaryOp::*;
        let int = |value: i32| Raw::int(value.into());
        match op {
            Op::Move { to, from } => self.put(to, self.at(from)),
            Op::LoadNull { to } => self.put(to, Raw::NULL),
            Op::LoadBool { to, value } => self.put(to, Raw::bool(value)),
            Op::LoadInt { to, value } => self.put(to, int(value)),
            Op::LoadConstant { to, index } => self.put(to, self.constant(index)),
            Op::LoadGlobal { to, slot } => self.put(to, self.vm.globals.values[slot as usize]),
            Op::LoadRoot { to } => self.compute(to, |vm| vm.root_table()),
            Op::LoadStatic { to, memo, target } => match self.code().memos[usize::from(memo)].get()
            {
                saved if saved.is(Kind::Vacant) => Ok(None),
                saved => self.put(to, saved).and_then(|_| self.jump_if(true, target)),
            },
            Op::SaveStatic { from, memo } => {
                self.code().memos[usize::from(memo)].set(self.at(from).frozen());
                self.put(from, self.at(from).frozen())
            }

            Op::NewCell { to, from } => {
                self.apply(to, self.at(from), |vm, it| Ok(vm.heap.new_cell(it)))
            }
            Op::GetCell { to, cell } => self.load_cell(to, self.at(cell)),
            Op::SetCell { cell, from } => self.store_cell(self.at(cell), from),
            Op::GetCapture { to, index } => self.put(to, self.capture(index)),
            Op::GetCapturedCell { to, index } => self.load_cell(to, self.capture(index)),
            Op::SetCapturedCell { from, index } => self.store_cell(self.capture(index), from),
            Op::NewClosure { to, defaults, child } => self.new_closure(to, defaults, child),

            Op::Add { to, left, right } => self.binary(Add, to, left, self.at(right)),
            Op::Sub { to, left, right } => self.binary(Sub, to, left, self.at(right)),
            Op::Mul { to, left, right } => self.binary(Mul, to, left, self.at(right)),
            Op::Div { to, left, right } => self.binary(Div, to, left, self.at(right)),
            Op::Mod { to, left, right } => self.binary(Mod, to, left, self.at(right)),
            Op::AddInt { to, left, is_swapped: true, right } if self.at(left).is(Kind::String) => {
                self.apply(to, self.at(left), |vm, text| vm.binary(Add, int(right), text))
            }
            Op::AddInt { to, left, right, .. } => self.binary(Add, to, left, int(right)),
            Op::SubInt { to, left, may_add: true, right } => {
                self.apply(to, self.at(left), |vm, left| vm.subtract_literal(left, right.into()))
            }
            Op::SubInt { to, left, right, .. } => self.binary(Sub, to, left, int(right)),
            Op::MulInt { to, left, right } => self.binary(Mul, to, left, int(right)),
            Op::DivInt { to, left, right } => self.binary(Div, to, left, int(right)),
            Op::ModInt { to, left, right } => self.binary(Mod, to, left, int(right)),
            Op::Binary { op, to, left, right } => self.binary(op, to, left, self.at(right)),
            Op::BinaryInt { op, to, left, right } => self.binary(op, to, left, int(right)),
            Op::Unary { op, to, from } => self.apply(to, self.at(from), |vm, it| vm.unary(op, it)),
            Op::Interpolate { to, first, count } => {
                let slots = self.slots(first, count);
                self.compute(to, |vm| vm.join_slots(Raw::NULL, slots))
            }
            Op::Freeze { value } => self.put(value, self.at(value).frozen()),
            Op::CheckType { value, mask } if self.at(value).matches(mask) => Ok(None),
            Op::CheckType { value, mask } => Err(declared_type_error("", mask, self.at(value))),
            Op::CheckParameter { value, mask } => self.check_parameter(value, mask),

            Op::Jump { target } => self.jump_if(true, target),
            Op::JumpIf { test, target } => self.jump_if(self.at(test).is_truthy(), target),
            Op::JumpIfNot { test, target } => self.jump_if(!self.at(test).is_truthy(), target),
            Op::JumpIfNull { test, target } => self.jump_if(self.at(test).is_null(), target),
            Op::JumpIfNotNull { test, target } => self.jump_if(!self.at(test).is_null(), target),
            Op::JumpEq { left, right, target } => self.branch(Equal, left, self.at(right), target),
            Op::JumpNe { left, right, target } => {
                self.branch(NotEqual, left, self.at(right), target)
            }
            Op::JumpLt { left, right, target } => self.branch(Less, left, self.at(right), target),
            Op::JumpLe { left, right, target } => {
                self.branch(LessEqual, left, self.at(right), target)
            }
            Op::JumpGt { left, right, target } => {
                self.branch(Greater, left, self.at(right), target)
            }
            Op::JumpGe { left, right, target } => {
                self.branch(GreaterEqual, left, self.at(right), target)
            }
            Op::JumpEqInt { left, right, target } => {
                self.branch(Equal, left, int(right.into()), target)
            }
            Op::JumpNeInt { left, right, target } => {
                self.branch(NotEqual, left, int(right.into()), target)
            }
            Op::JumpLtInt { left, right, target } => {
                self.branch(Less, left, int(right.into()), target)
            }
            Op::JumpLeInt { left, right, target } => {
                self.branch(LessEqual, left, int(right.into()), target)
            }
            Op::JumpGtInt { left, right, target } => {
                self.branch(Greater, left, int(right.into()), target)
            }
            Op::JumpGeInt { left, right, target } => {
                self.branch(GreaterEqual, left, int(right.into()), target)
            }
            Op::JumpEqConstant { left, right, target } => {
                self.branch(Equal, left, self.constant(right.into()), target)
            }
            Op::JumpNeConstant { left, right, target } => {
                self.branch(NotEqual, left, self.constant(right.into()), target)
            }

            Op::Loop { target } => {
                self.vm.heap.meter.spend(1).and_then(|()| self.jump_if(true, target))
            }
            Op::LoopLt { left, right, step, target } => self.count(Less, left, right, step, target),
            Op::LoopLe { left, right, step, target } => {
                self.count(LessEqual, left, right, step, target)
            }
            Op::LoopGt { left, right, step, target } => {
                self.count(Greater, left, right, step, target)
            }
            Op::LoopGe { left, right, step, target } => {
                self.count(GreaterEqual, left, right, step, target)
            }
            Op::LoopNe { left, right, step, target } => {
                self.count(NotEqual, left, right, step, target)
            }
            Op::ForStart { base, target } => {
                self.apply(base + 1, self.at(base), Vm::start_iteration)?;
                self.jump_if(true, target)
            }
            Op::ForNext { base, target } => self.for_next(base, target),

            Op::GetField(it) => self.read(Lookup::Member, it.value, it.object, self.key()),
            Op::GetFieldOrNull(it) => {
                self.read(Lookup::MemberOrNull, it.value, it.object, self.key())
            }
            Op::GetKey(it) => self.index(it.value, it.object, self.key()),
            Op::GetKeyOrKeep(it) => self.read(Lookup::IndexOrKeep, it.value, it.object, self.key()),
            Op::GetMethod(it) | Op::GetLength(it) => {
                let this = self.at(it.object);
                self.read(Lookup::Member, it.value, it.object, self.key())?;
                self.put(it.value + 1, this)
            }
            Op::HasKey(it) => {
                let key = self.key();
                self.apply(it.value, self.at(it.object), |vm, object| vm.binary(In, key, object))
            }
            Op::SetField(it) => self.write(Vm::set, it.object, self.key(), it.value),
            Op::NewField(it) => self.write(Vm::new_slot, it.object, self.key(), it.value),
            Op::GetIndex { to, object, key } => self.index(to, object, self.at(key)),
            Op::GetIndexInt { to, object, key } => self.index(to, object, int(key)),
            Op::GetIndexOrNull { to, object, key } => {
                let key = self.at(key);
                self.apply(to, self.at(object), |vm, it| Ok(vm.find(it, key)?.unwrap_or(Raw::NULL)))
            }
            Op::Lookup { how, to, object, key } => self.read(how, to, object, self.at(key)),
            Op::SetIndex { object, key, value } => self.write(Vm::set, object, self.at(key), value),
            Op::NewSlot { object, key, value } => {
                self.write(Vm::new_slot, object, self.at(key), value)
            }
            Op::Delete { to, object, key } => {
                let key = self.at(key);
                self.apply(to, self.at(object), |vm, object| vm.delete_slot(object, key))
            }

            Op::NewTable { to, capacity } => self.compute(to, |vm| {
                let table = vm.heap.new_table();
                vm.with_room(&[table], |vm| vm.heap.table_reserve(table, capacity as usize))
                    .map(|()| table)
            }),
            Op::NewRecord { to, first, count, keys } => {
                let (slots, code) = (self.slots(first, count), self.code);
                self.compute(to, |vm| {
                    let keys = vm
                        .program
                        .get(code)
                        .map_or(&[][..], |code| &code.constants[keys as usize..]);
                    Ok(vm.heap.new_record(keys, &vm.fiber.stack[slots]))
                })
            }
            Op::NewArray { to, first, count } => {
                let slots = self.slots(first, count);
                self.compute(to, |vm| Ok(vm.heap.new_array(&vm.fiber.stack[slots])))
            }
            Op::ExtendArray { array, first, count } => {
                let (array, slots) = (self.at(array), self.slots(first, count));
                self.vm.with_room(&[], |vm| {
                    vm.heap.grow_items(array, slots.len())?.extend(&vm.fiber.stack[slots.clone()]);
                    Ok(None)
                })
            }
            Op::NewClass { to, base: None } => self.compute(to, |vm| vm.heap.new_class(None)),
            Op::NewClass { to, base: Some(base) } => {
                self.apply(to, self.at(base), Vm::derive_class)
            }
            Op::NewMember { class, key, value, is_static } => {
                let [class, key, value] = [class, key, value].map(|register| self.at(register));
                self.vm.with_room(&[], |vm| {
                    vm.heap.add_member(class, key, value, is_static).map(|()| None)
                })
            }
            Op::Document { object, index } => {
                let (object, doc) = (self.at(object), self.constant(index));
                self.vm.heap.set_doc(object, doc);
                Ok(None)
            }

            Op::Call { base, count } => self.call(base, count),
            Op::Append { base } => self.call(base, 1),
            Op::CallLocal { base, count, callee } => self.call_value(base, count, self.at(callee)),
            Op::CallCapture { base, count, callee } => {
                self.call_value(base, count, self.capture(callee))
            }
            Op::CallConstant { base, count, callee } => {
                self.call_value(base, count, self.constant(callee))
            }
            Op::CallGlobal { base, count, slot } => {
                self.call_value(base, count, self.vm.globals.values[slot as usize])
            }
            Op::TailCall { base, count } => self.tail_call(base, count),
            Op::Return { from } => {
                Ok(self.vm.end_call(self.vm.fiber.stack[self.base + usize::from(from)]))
            }
            Op::ReturnNull => Ok(self.vm.end_call(Raw::NULL)),
            Op::Throw { from } => Err(Fault::Value(self.at(from)).into()),

            Op::MakeGenerator | Op::MakeTask => {
                let mut made = self
                    .vm
                    .capture_frame(self.vm.running_frame(), self.code().proto.frame_size.into());
                if matches!(op, Op::MakeTask) {
                    self.vm.push(made);
                    made = (self.vm.library.start_task)(self.vm, made)?;
                }
                Ok(self.vm.end_call(made))
            }
            Op::Yield { from, live } => self.suspend(from, live.into()),
            Op::Await { value } => self.suspend(value, usize::from(value) + 1),
            Op::Resume { base } => self.resume(self.at(base), base.into()),
        }
    }

    #[inline]
    fn code(&self) -> &Code {
        self.vm.program.get(self.code).expect("a frame keeps its code alive")
    }

    #[inline]
    fn at(&self, register: Reg) -> Raw {
        self.vm.fiber.stack[self.base + usize::from(register)]
    }

    fn slots(&self, first: Reg, count: u8) -> std::ops::Range<usize> {
        let first = self.base + usize::from(first);
        first..first + usize::from(count)
    }

    fn constant(&self, index: u32) -> Raw {
        self.code().constants[index as usize]
    }

    #[inline]
    fn key(&self) -> Raw {
        self.code().key_before(self.pc)
    }

    fn capture(&self, index: u16) -> Raw {
        let closure = self.vm.heap.closure(self.at(CALLEE));
        closure.map_or(Raw::NULL, |closure| closure.captures[usize::from(index)])
    }

    #[inline]
    fn put(&mut self, register: Reg, value: Raw) -> Outcome {
        self.vm.fiber.stack[self.base + usize::from(register)] = value;
        Ok(None)
    }

    fn compute(&mut self, to: Reg, make: impl FnOnce(&mut Vm) -> Result<Raw, Throw>) -> Outcome {
        let value = make(self.vm)?;
        self.put(to, value)
    }

    fn apply(
        &mut self,
        to: Reg,
        operand: Raw,
        make: impl FnOnce(&mut Vm, Raw) -> Result<Raw, Throw>,
    ) -> Outcome {
        self.compute(to, |vm| make(vm, operand))
    }

    fn binary(&mut self, op: BinaryOp, to: Reg, left: Reg, right: Raw) -> Outcome {
        self.apply(to, self.at(left), |vm, left| vm.binary(op, left, right))
    }
}
