//! Runs the instructions of one frame. Every method here is inlined into the loop, and gives
//! `None` to leave its instruction to the general path.

mod calls;
mod loops;
mod operators;
mod slots;

use std::hint::cold_path;

use super::shortcuts::{self, Registers};
use crate::bytecode::{CALLEE, Lookup, Op, Reg};
use crate::heap::{Code, Heap, Kind, Program, Raw};
use crate::syntax::BinaryOp::{Add, Div, Mod, Mul, Sub};
use crate::vm::Library;
use crate::vm::native::TypeMethod;
use crate::vm::operators::simple_unary;
use crate::vm::realm::Globals;

/// The running frame. It must never be lent to a function that is not inlined.
pub(super) struct Window<'a> {
    pub heap: &'a mut Heap,
    pub registers: &'a mut Registers,
    pub code: &'a Code,
    /// The instructions that come next.
    pub ops: std::slice::Iter<'a, Op>,
    pub program: &'a Program,
    pub library: &'a &'static Library,
    pub globals: &'a Globals,
    pub type_methods: &'a Vec<TypeMethod>,
}

/// An instruction that goes on in another frame. Each form has the same fields, since one that
/// left some undefined would make the compiler carry them around the loop.
#[derive(Clone, Copy)]
pub(super) struct Leave {
    pub how: Transfer,
    pub at: Reg,
    pub count: u8,
}

#[derive(Clone, Copy)]
pub(super) enum Transfer {
    Call,
    TailCall,
    /// The result is in the place of the callee.
    Return,
    /// The generator is `count` registers below the place for it.
    Resume,
    /// `count` registers are live.
    Yield,
    /// The general path must run the instruction.
    Step,
}

impl Transfer {
    #[inline(always)]
    pub fn with(self, at: Reg, count: u8) -> Leave {
        Leave { how: self, at, count }
    }
}

/// Leaves the frame if `$step` says to.
macro_rules! or_leave {
    ($step:expr) => {
        if let Some(leave) = $step {
            return Some(leave);
        }
    };
}

impl Window<'_> {
    #[inline(always)]
    #[rustfmt::skip]
    pub fn run(&mut self) -> Option<Leave> {
        loop {
            match *self.ops.next().expect("code ends with a return") {
                Op::Move { to, from } => self.put(to, self.at(from)),
                Op::LoadNull { to } => self.put(to, Raw::NULL),
                Op::LoadBool { to, value } => self.put(to, Raw::bool(value)),
                Op::LoadInt { to, value } => self.put(to, int(value)),
                Op::LoadConstant { to, index } => self.put(to, self.constant(index)?),
                Op::LoadGlobal { to, slot } => self.put(to, self.global(slot)?),
                Op::LoadStatic { to, memo, target } => self.load_static(to, memo, target)?,

                Op::NewCell { to, from } => self.make(to, from, shortcuts::new_cell)?,
                Op::GetCell { to, cell } => self.put(to, self.heap.cell(self.at(cell))?),
                Op::SetCell { cell, from } => self.heap.set_cell(self.at(cell), self.at(from)),
                Op::GetCapture { to, index } => self.put(to, self.capture(index)?),
                Op::GetCapturedCell { to, index } => self.put(to, self.heap.cell(self.capture(index)?)?),
                Op::SetCapturedCell { from, index } => self.heap.set_cell(self.capture(index)?, self.at(from)),
                Op::NewClosure { to, child, .. } => self.new_closure(to, child)?,

                Op::Add { to, left, right } => self.arithmetic(Add, to, left, right)?,
                Op::Sub { to, left, right } => self.arithmetic(Sub, to, left, right)?,
                Op::Mul { to, left, right } => self.arithmetic(Mul, to, left, right)?,
                Op::Div { to, left, right } => self.arithmetic(Div, to, left, right)?,
                Op::Mod { to, left, right } => self.integral(Mod, to, left, right)?,
                Op::AddInt { to, left, right, .. } => self.with_literal(Add, to, left, right)?,
                Op::SubInt { to, left, right, .. } => self.with_literal(Sub, to, left, right)?,
                Op::MulInt { to, left, right } => self.with_literal(Mul, to, left, right)?,
                Op::DivInt { to, left, right } => self.with_literal(Div, to, left, right)?,
                Op::ModInt { to, left, right } => self.integral_literal(Mod, to, left, right)?,
                Op::Binary { op, to, left, right } => self.integral(op, to, left, right)?,
                Op::BinaryInt { op, to, left, right } => self.integral_literal(op, to, left, right)?,
                Op::Unary { op, to, from } => match simple_unary(op, self.at(from)) {
                    Some(result) => self.put(to, result),
                    None => self.make(to, from, |heap, value| shortcuts::unary(heap, op, value))?,
                },
                Op::Interpolate { to, first, count } => self.gather(to, first, count, shortcuts::interpolate)?,
                Op::Freeze { value } => self.put(value, self.at(value).frozen()),
                Op::CheckType { value, mask } => require(self.at(value).matches(mask))?,
                Op::CheckParameter { value, mask } => {
                    require(self.at(value).matches(mask) && !self.code.is_variadic())?
                }

                Op::Jump { target } => self.jump(target),
                Op::JumpIf { test, target } => self.jump_if(self.at(test).is_truthy(), target),
                Op::JumpIfNot { test, target } => self.jump_if(!self.at(test).is_truthy(), target),
                Op::JumpIfNull { test, target } => self.jump_if(self.at(test).is_null(), target),
                Op::JumpIfNotNull { test, target } => self.jump_if(!self.at(test).is_null(), target),
                Op::JumpEq { left, right, target } => self.jump_if(self.at(left).equals(self.at(right)), target),
                Op::JumpNe { left, right, target } => self.jump_if(!self.at(left).equals(self.at(right)), target),
                Op::JumpLt { left, right, target } => self.branch(left, i64::lt, right, target)?,
                Op::JumpLe { left, right, target } => self.branch(left, i64::le, right, target)?,
                Op::JumpGt { left, right, target } => self.branch(left, i64::gt, right, target)?,
                Op::JumpGe { left, right, target } => self.branch(left, i64::ge, right, target)?,
                Op::JumpEqInt { left, right, target } => self.jump_if(self.is_int(left, right), target),
                Op::JumpNeInt { left, right, target } => self.jump_if(!self.is_int(left, right), target),
                Op::JumpLtInt { left, right, target } => self.branch_literal(left, i64::lt, right, target)?,
                Op::JumpLeInt { left, right, target } => self.branch_literal(left, i64::le, right, target)?,
                Op::JumpGtInt { left, right, target } => self.branch_literal(left, i64::gt, right, target)?,
                Op::JumpGeInt { left, right, target } => self.branch_literal(left, i64::ge, right, target)?,
                Op::JumpEqConstant { left, right, target } => self.jump_if(self.is_constant(left, right)?, target),
                Op::JumpNeConstant { left, right, target } => self.jump_if(!self.is_constant(left, right)?, target),

                Op::Loop { target } => self.tick().map(|()| self.jump(target))?,
                Op::LoopLt { left, right, step, target } => self.count(left, i64::lt, right, step, target)?,
                Op::LoopLe { left, right, step, target } => self.count(left, i64::le, right, step, target)?,
                Op::LoopGt { left, right, step, target } => self.count(left, i64::gt, right, step, target)?,
                Op::LoopGe { left, right, step, target } => self.count(left, i64::ge, right, step, target)?,
                Op::LoopNe { left, right, step, target } => self.count(left, i64::ne, right, step, target)?,
                Op::ForStart { base, target } => self.for_start(base, target)?,
                Op::ForNext { base, target } => or_leave!(self.for_next(base, target)?),

                Op::GetField(ref it) | Op::GetKey(ref it) => self.get_field(it, shortcuts::get_field)?,
                Op::GetFieldOrNull(ref it) => self.get_field(it, shortcuts::get_field_or_null)?,
                Op::GetKeyOrKeep(ref it) => self.get_field(it, shortcuts::get_field_or_keep)?,
                Op::HasKey(ref it) => self.search(it, shortcuts::has_key)?,
                Op::GetMethod(ref it) => self.get_method(it)?,
                Op::GetLength(ref it) => self.get_length(it)?,
                Op::SetField(ref it) => self.set_field(it)?,
                Op::NewField(ref it) => self.new_slot(it.object, self.code.key_before(self.pc()), it.value)?,
                Op::GetIndex { to, object, key } => self.get_index(to, object, self.at(key))?,
                Op::GetIndexInt { to, object, key } => self.get_index(to, object, int(key))?,
                Op::GetIndexOrNull { to, object, key } => {
                    self.put(to, shortcuts::index_or_null(self.heap, self.at(object), self.at(key))?)
                }
                Op::Lookup { how, to, object, key } => {
                    require(how == Lookup::TypeMethod)?;
                    self.put(to, shortcuts::type_method(self.type_methods, self.at(object), self.at(key))?)
                }
                Op::SetIndex { object, key, value } => self.set_index(object, key, value)?,
                Op::NewSlot { object, key, value } => self.new_slot(object, self.at(key), value)?,

                Op::NewTable { to, capacity } => self.make(to, to, |heap, _| shortcuts::new_table(heap, capacity))?,
                Op::NewRecord { to, first, count, keys } => {
                    let keys = self.code.constants.get(keys as usize..)?;
                    self.gather(to, first, count, |heap, values| shortcuts::new_record(heap, keys, values))?
                }
                Op::NewArray { to, first, count } => self.gather(to, first, count, shortcuts::new_array)?,

                Op::Call { base, count } => or_leave!(self.call(base, count, self.at(base))),
                Op::Append { base } => or_leave!(self.append(base)),
                Op::CallLocal { base, count, callee } => or_leave!(self.call_value(base, count, self.at(callee))),
                Op::CallCapture { base, count, callee } => or_leave!(self.call_value(base, count, self.capture(callee)?)),
                Op::CallConstant { base, count, callee } => or_leave!(self.call_value(base, count, self.constant(callee)?)),
                Op::CallGlobal { base, count, slot } => or_leave!(self.call_value(base, count, self.global(slot)?)),
                Op::TailCall { base, count } => or_leave!(self.tail_call(base, count)),
                Op::Return { from } => return self.finish(self.at(from)),
                Op::ReturnNull => return self.finish(Raw::NULL),
                Op::Yield { from, live } => return Some(Transfer::Yield.with(from, live)),
                Op::Resume { base } => return self.tick().map(|()| Transfer::Resume.with(base, 0)),

                // Listed one by one, since a wildcard would cost every instruction a range check.
                Op::LoadRoot { .. } | Op::SaveStatic { .. } | Op::Delete { .. } | Op::ExtendArray { .. }
                | Op::NewClass { .. } | Op::NewMember { .. } | Op::Document { .. } | Op::Throw { .. }
                | Op::MakeGenerator | Op::MakeTask | Op::Await { .. } => return None,
            }
        }
    }
}

/// Registers, constants and jumps.
impl Window<'_> {
    #[inline(always)]
    fn at(&self, register: Reg) -> Raw {
        self.registers[usize::from(register)]
    }

    #[inline(always)]
    fn put(&mut self, register: Reg, value: Raw) {
        self.registers[usize::from(register)] = value;
    }

    #[inline(always)]
    fn constant(&self, index: u32) -> Option<Raw> {
        self.code.constants.get(index as usize).copied()
    }

    #[inline(always)]
    fn global(&self, slot: u32) -> Option<Raw> {
        self.globals.values.get(slot as usize).copied()
    }

    #[inline(always)]
    fn capture(&self, index: u16) -> Option<Raw> {
        self.heap.closure(self.at(CALLEE))?.captures.get(usize::from(index)).copied()
    }

    #[inline(always)]
    fn tick(&mut self) -> Option<()> {
        require(self.heap.meter.tick())
    }

    #[inline(always)]
    pub fn pc(&self) -> usize {
        self.code.ops.len() - self.ops.len()
    }

    #[inline(always)]
    pub fn jump(&mut self, target: u32) {
        self.ops = self.code.ops[target as usize..].iter();
    }

    /// The hint makes this a branch. As a conditional move, it would make the fetch of every
    /// later instruction wait for the comparison.
    #[inline(always)]
    fn jump_if(&mut self, is_taken: bool, target: u32) {
        if is_taken {
            self.jump(target);
        } else {
            cold_path();
        }
    }

    #[inline(always)]
    fn load_static(&mut self, to: Reg, memo: u16, target: u32) -> Option<()> {
        let saved = self.code.memos.get(usize::from(memo))?.get();
        require(!saved.is(Kind::Vacant))?;
        self.put(to, saved);
        self.jump(target);
        Some(())
    }

    #[inline(always)]
    fn make(
        &mut self,
        to: Reg,
        from: Reg,
        make: impl FnOnce(&mut Heap, Raw) -> Option<Raw>,
    ) -> Option<()> {
        let operand = self.at(from);
        make(self.heap, operand).map(|made| self.put(to, made))
    }

    /// Makes a value of a run of registers.
    #[inline(always)]
    fn gather(
        &mut self,
        to: Reg,
        first: Reg,
        count: u8,
        make: impl FnOnce(&mut Heap, &[Raw]) -> Option<Raw>,
    ) -> Option<()> {
        let values = self.registers[first.into()..].get(..count.into())?;
        make(self.heap, values).map(|made| self.put(to, made))
    }

    #[inline(always)]
    fn new_closure(&mut self, to: Reg, child: u32) -> Option<()> {
        let id = *self.code.children.get(child as usize)?;
        shortcuts::new_closure(self.heap, self.program, id, self.registers)
            .map(|made| self.put(to, made))
    }
}

#[inline(always)]
fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

#[inline(always)]
fn int(value: impl Into<i64>) -> Raw {
    Raw::int(value.into())
}
