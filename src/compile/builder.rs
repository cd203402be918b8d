//! One function under construction: its instructions, constants, registers and jumps.
//!
//! Registers are a stack. Everything below `top` is live, and whoever allocates restores `top`.

use std::sync::Arc;

use ahash::AHashMap;

use super::complaint;
use crate::bytecode::{Capture, Constant, FIRST_PARAMETER, Handler, Local, Op, Proto, Reg};
use crate::syntax::ast::{Function, VariableId};
use crate::syntax::{BinaryOp, Checked, LanguageFlags, Offset, Symbol, TypeMask};

const REGISTER_COUNT: u16 = Reg::MAX as u16 + 1;
/// The most instructions that run for one unit of fuel.
const LONGEST_FREE_RUN: u32 = 128;
/// What an optional use of registers leaves for the code that cannot do without them.
const REGISTER_MARGIN: u16 = 96;

/// A place further on. The jumps that wait for it are chained through their targets.
#[derive(Clone, Copy, Default)]
pub(super) struct Label {
    /// One more than the position of the latest jump, or 0 if there is none.
    latest: u32,
}

/// A construct that `break`, `continue` or `return` can leave.
pub(super) struct Exit {
    pub kind: ExitKind,
    pub end: Label,
    pub next_turn: Label,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ExitKind {
    Loop,
    Switch,
    BlockExpression { result: Reg },
}

/// The right operand of an operator.
#[derive(Clone, Copy)]
pub(super) enum Right {
    Register(Reg),
    Int(i32),
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum ConstantKey {
    Null,
    Bool(bool),
    Int(i64),
    Float(u64),
    /// An address, since literals are interned and hashing a long text at each use is quadratic.
    String(usize),
    Object(u32),
}

impl ConstantKey {
    pub fn new(constant: &Constant) -> Self {
        match *constant {
            Constant::Null => Self::Null,
            Constant::Bool(value) => Self::Bool(value),
            Constant::Int(value) => Self::Int(value),
            Constant::Float(value) => Self::Float(value.to_bits()),
            Constant::String(ref text) => Self::String(Arc::as_ptr(text).addr()),
            Constant::Object(id) => Self::Object(id),
        }
    }
}

#[derive(Default)]
pub(super) struct Output {
    pub ops: Vec<Op>,
    pub offsets: Vec<Offset>,
    pub constants: Vec<Constant>,
    constant_indexes: AHashMap<ConstantKey, u32>,
    pub children: Vec<Proto>,
    pub captures: Vec<Capture>,
    pub handlers: Vec<Handler>,
    pub locals: Vec<Local>,
    /// The visible variables, each with its place in `locals`.
    pub visible: Vec<(VariableId, usize)>,
    pub frame_size: u16,
    pub memo_count: u16,
}

impl Output {
    /// Readies buffers that have been drained for another function.
    pub fn recycled(mut self) -> Self {
        // Clearing costs the capacity, which a large function must not pass on to small ones.
        self.constant_indexes.clear();
        self.constant_indexes.shrink_to(64);
        self
    }
}

pub(super) struct Builder<'a> {
    pub function: &'a Function,
    pub flags: LanguageFlags,
    pub output: Output,
    /// The position that follows the latest toll.
    after_toll: u32,
    /// `None` stands for `base`.
    pub capture_indexes: AHashMap<Option<VariableId>, u16>,
    /// The first free register.
    pub top: u16,
    /// The first register that may be a temporary.
    pub pinned: u16,

    pub visible_constants: Vec<Symbol>,
    pub scope_depth: usize,
    pub exits: Vec<Exit>,
    /// How many `catch` clauses cover the current instruction.
    pub active_clauses: usize,
    /// Whether the function is a generator or a task.
    pub can_suspend: bool,
    /// What `return` must give. A generator's annotation is for what it yields.
    pub return_mask: TypeMask,
}

impl<'a> Builder<'a> {
    pub fn new(function: &'a Function, flags: LanguageFlags, buffers: Output) -> Self {
        let top = FIRST_PARAMETER.into();
        Self {
            function,
            flags,
            output: Output { frame_size: top, memo_count: 0, ..buffers },

            after_toll: 0,
            capture_indexes: AHashMap::new(),
            top,
            pinned: top,

            visible_constants: Vec::new(),
            scope_depth: 0,
            exits: Vec::new(),
            active_clauses: 0,
            can_suspend: function.attributes.is_async || function.is_generator,
            return_mask: if function.attributes.is_async { TypeMask::ANY } else { function.result },
        }
    }

    pub fn optimizes(&self) -> bool {
        !self.flags.contains(LanguageFlags::DISABLE_OPTIMIZER)
    }

    pub fn sees_type_methods(&self) -> bool {
        !self.flags.contains(LanguageFlags::FORBID_IMPLICIT_TYPE_METHODS)
    }

    #[inline]
    pub fn allocate(&mut self, at: Offset) -> Checked<Reg> {
        let register = Reg::try_from(self.top).map_err(|_| complaint::out_of_registers(at))?;
        self.top += 1;
        self.output.frame_size = self.output.frame_size.max(self.top);
        Ok(register)
    }

    /// Frees every register above `register`.
    pub fn free_above(&mut self, register: Reg) {
        self.top = u16::from(register) + 1;
    }

    /// A topmost register for work that ends in `to`: `to` itself, if nothing can see it early.
    pub fn scratch(&mut self, to: Reg, at: Offset) -> Checked<Reg> {
        let is_top_temporary = u16::from(to) + 1 == self.top && u16::from(to) >= self.pinned;
        if is_top_temporary { Ok(to) } else { self.allocate(at) }
    }

    pub fn spare_registers(&self) -> usize {
        (REGISTER_COUNT - REGISTER_MARGIN).saturating_sub(self.top).into()
    }

    pub fn here(&self) -> u32 {
        self.output.ops.len() as u32
    }

    #[inline]
    pub fn emit(&mut self, op: Op, at: Offset) {
        if self.here() - self.after_toll >= LONGEST_FREE_RUN {
            self.toll(at);
        }
        self.append(op, at);
    }

    /// Spends a unit of fuel, so that long code without loops or calls is not free.
    #[cold]
    fn toll(&mut self, at: Offset) {
        self.after_toll = self.here() + 1;
        self.append(Op::Loop { target: self.after_toll }, at);
    }

    #[inline]
    fn append(&mut self, op: Op, at: Offset) {
        self.output.ops.push(op);
        self.output.offsets.push(at);
    }

    pub fn copy(&mut self, to: Reg, from: Reg, at: Offset) {
        if to != from {
            self.emit(Op::Move { to, from }, at);
        }
    }

    pub fn check_type(&mut self, value: Reg, mask: TypeMask, at: Offset) {
        if mask != TypeMask::ANY {
            self.emit(Op::CheckType { value, mask }, at);
        }
    }

    pub fn constant(&mut self, constant: &Constant) -> u32 {
        *self.output.constant_indexes.entry(ConstantKey::new(constant)).or_insert_with(|| {
            self.output.constants.push(constant.clone());
            self.output.constants.len() as u32 - 1
        })
    }

    pub fn load(&mut self, to: Reg, constant: &Constant, at: Offset) {
        let op = match (constant, small_int(constant)) {
            (Constant::Null, _) => Op::LoadNull { to },
            (&Constant::Bool(value), _) => Op::LoadBool { to, value },
            (_, Some(value)) => Op::LoadInt { to, value },
            _ => Op::LoadConstant { to, index: self.constant(constant) },
        };
        self.emit(op, at);
    }

    pub fn operate(&mut self, op: BinaryOp, to: Reg, left: Reg, right: Right, at: Offset) {
        let instruction = match right {
            Right::Register(right) => match op {
                BinaryOp::Add => Op::Add { to, left, right },
                BinaryOp::Sub => Op::Sub { to, left, right },
                BinaryOp::Mul => Op::Mul { to, left, right },
                BinaryOp::Div => Op::Div { to, left, right },
                BinaryOp::Mod => Op::Mod { to, left, right },
                _ => Op::Binary { op, to, left, right },
            },
            Right::Int(right) => match op {
                BinaryOp::Add => Op::AddInt { to, left, is_swapped: false, right },
                BinaryOp::Sub => Op::SubInt { to, left, may_add: false, right },
                BinaryOp::Mul => Op::MulInt { to, left, right },
                BinaryOp::Div => Op::DivInt { to, left, right },
                BinaryOp::Mod => Op::ModInt { to, left, right },
                _ => Op::BinaryInt { op, to, left, right },
            },
        };
        self.emit(instruction, at);
    }

    /// Emits the forward jump that `op` makes of a target.
    pub fn jump_with(&mut self, label: &mut Label, at: Offset, op: impl FnOnce(u32) -> Op) {
        self.emit(op(label.latest), at);
        label.latest = self.here();
    }

    pub fn jump(&mut self, label: &mut Label, at: Offset) {
        self.jump_with(label, at, |target| Op::Jump { target });
    }

    /// Jumps if the truth of `test` is `when`.
    pub fn jump_on(&mut self, test: Reg, when: bool, label: &mut Label, at: Offset) {
        self.jump_with(label, at, |target| match when {
            true => Op::JumpIf { test, target },
            false => Op::JumpIfNot { test, target },
        });
    }

    /// Points the label's jumps at the next instruction.
    pub fn place(&mut self, label: Label) {
        let (mut link, here, mut skips_toll) = (label.latest, self.here(), false);
        while let Some(position) = link.checked_sub(1)
            && let Some(target) = forward_target(&mut self.output.ops[position as usize])
        {
            skips_toll |= link < self.after_toll;
            link = std::mem::replace(target, here);
        }
        if skips_toll {
            self.toll(self.output.offsets.last().copied().unwrap_or_default());
        }
    }

    pub fn open_exit(&mut self, kind: ExitKind) {
        self.exits.push(Exit { kind, end: Label::default(), next_turn: Label::default() });
    }

    /// Places the target of `continue` here, and gives the label that `break` jumps to.
    pub fn close_exit(&mut self) -> Label {
        let Some(exit) = self.exits.pop() else { return Label::default() };
        self.place(exit.next_turn);
        exit.end
    }
}

/// The value of an integer constant that fits an immediate operand.
pub(super) fn small_int<T: TryFrom<i64>>(constant: &Constant) -> Option<T> {
    match *constant {
        Constant::Int(value) => T::try_from(value).ok(),
        _ => None,
    }
}

fn forward_target(op: &mut Op) -> Option<&mut u32> {
    match op {
        Op::LoadStatic { target, .. }
        | Op::Jump { target }
        | Op::JumpIf { target, .. }
        | Op::JumpIfNot { target, .. }
        | Op::JumpIfNull { target, .. }
        | Op::JumpIfNotNull { target, .. }
        | Op::JumpEq { target, .. }
        | Op::JumpNe { target, .. }
        | Op::JumpLt { target, .. }
        | Op::JumpLe { target, .. }
        | Op::JumpGt { target, .. }
        | Op::JumpGe { target, .. }
        | Op::JumpEqInt { target, .. }
        | Op::JumpNeInt { target, .. }
        | Op::JumpLtInt { target, .. }
        | Op::JumpLeInt { target, .. }
        | Op::JumpGtInt { target, .. }
        | Op::JumpGeInt { target, .. }
        | Op::JumpEqConstant { target, .. }
        | Op::JumpNeConstant { target, .. }
        | Op::ForStart { target, .. } => Some(target),
        _ => None,
    }
}
