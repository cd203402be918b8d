//! Conditions to jumps, with no boolean in between.
//!
//! A comparison may be negated, because ordering is total, but its operands never swap.

use super::Compiler;
use super::builder::{Label, small_int};
use super::constant::is_truthy;
use super::expression::Pending;
use crate::bytecode::{Constant, Op, Reg};
use crate::syntax::ast::{ExprId, ExprKind, LogicalOp};
use crate::syntax::{BinaryOp, Checked, Offset, UnaryOp};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Comparison {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Comparison {
    pub fn of(op: BinaryOp) -> Option<Self> {
        Some(match op {
            BinaryOp::Equal => Self::Eq,
            BinaryOp::NotEqual => Self::Ne,
            BinaryOp::Less => Self::Lt,
            BinaryOp::LessEqual => Self::Le,
            BinaryOp::Greater => Self::Gt,
            BinaryOp::GreaterEqual => Self::Ge,
            _ => return None,
        })
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Lt => Self::Ge,
            Self::Le => Self::Gt,
            Self::Gt => Self::Le,
            Self::Ge => Self::Lt,
        }
    }

    pub fn jump(self, left: Reg, right: Reg, target: u32) -> Op {
        match self {
            Self::Eq => Op::JumpEq { left, right, target },
            Self::Ne => Op::JumpNe { left, right, target },
            Self::Lt => Op::JumpLt { left, right, target },
            Self::Le => Op::JumpLe { left, right, target },
            Self::Gt => Op::JumpGt { left, right, target },
            Self::Ge => Op::JumpGe { left, right, target },
        }
    }

    fn jump_immediate(self, left: Reg, right: Immediate, target: u32) -> Op {
        match (right, self) {
            (Immediate::Int(right), Self::Eq) => Op::JumpEqInt { left, right, target },
            (Immediate::Int(right), Self::Ne) => Op::JumpNeInt { left, right, target },
            (Immediate::Int(right), Self::Lt) => Op::JumpLtInt { left, right, target },
            (Immediate::Int(right), Self::Le) => Op::JumpLeInt { left, right, target },
            (Immediate::Int(right), Self::Gt) => Op::JumpGtInt { left, right, target },
            (Immediate::Int(right), Self::Ge) => Op::JumpGeInt { left, right, target },
            (Immediate::Null, Self::Eq) => Op::JumpIfNull { test: left, target },
            (Immediate::Null, _) => Op::JumpIfNotNull { test: left, target },
            (Immediate::Constant(right), Self::Eq) => Op::JumpEqConstant { left, right, target },
            (Immediate::Constant(right), _) => Op::JumpNeConstant { left, right, target },
        }
    }
}

/// A right operand that fits in a jump. Only an integer can be ordered.
#[derive(Clone, Copy)]
enum Immediate {
    Int(i16),
    Null,
    Constant(u16),
}

impl Compiler<'_> {
    /// Jumps to `label` if the truth of the expression is `when`, and otherwise falls through.
    pub(super) fn branch(&mut self, id: ExprId, when: bool, label: &mut Label) -> Checked {
        let (at, top) = (self.tree[id].at, self.code.top);
        if let Some(constant) = self.immediate(id)? {
            if is_truthy(&constant) == when {
                self.code.jump(label, at);
            }
            return Ok(());
        }
        self.enter(at)?;
        match self.tree[id].kind {
            _ if !self.code.optimizes() => self.test(id, when, label),
            ExprKind::Unary(UnaryOp::Not, operand) => self.branch(operand, !when, label),
            ExprKind::Logical(op @ (LogicalOp::And | LogicalOp::Or), left, right) => {
                self.short_circuit(op == LogicalOp::Or, [left, right], when, label)
            }
            ExprKind::Binary(op, left, right) if let Some(comparison) = Comparison::of(op) => {
                let comparison = if when { comparison } else { comparison.negated() };
                let left = self.begin_operand(left, None)?;
                self.compare(comparison, left, right, label, at)
            }
            _ => self.test(id, when, label),
        }?;
        self.code.top = top;
        self.nesting.leave();
        Ok(())
    }

    fn test(&mut self, id: ExprId, when: bool, label: &mut Label) -> Checked {
        let test = self.operand(id)?;
        self.code.jump_on(test, when, label, self.tree[id].at);
        Ok(())
    }

    /// `decisive` is the truth of the left operand that settles the whole.
    fn short_circuit(
        &mut self,
        decisive: bool,
        [left, right]: [ExprId; 2],
        when: bool,
        label: &mut Label,
    ) -> Checked {
        let mut past = Label::default();
        self.branch(left, decisive, if decisive == when { &mut *label } else { &mut past })?;
        self.branch(right, when, label)?;
        self.code.place(past);
        Ok(())
    }

    /// Jumps to `label` if the comparison holds.
    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        left: Pending,
        right: ExprId,
        label: &mut Label,
        at: Offset,
    ) -> Checked {
        if let Some(right) = self.jump_immediate(comparison, right)? {
            let left = self.finish_operand(left, at);
            self.code.jump_with(label, at, |to| comparison.jump_immediate(left, right, to));
        } else {
            let right = self.operand(right)?;
            let left = self.finish_operand(left, at);
            self.code.jump_with(label, at, |to| comparison.jump(left, right, to));
        }
        Ok(())
    }

    fn jump_immediate(&mut self, comparison: Comparison, id: ExprId) -> Checked<Option<Immediate>> {
        let is_equality = matches!(comparison, Comparison::Eq | Comparison::Ne);
        Ok(self.immediate(id)?.and_then(|constant| match constant {
            Constant::Null if is_equality => Some(Immediate::Null),
            Constant::Bool(_) | Constant::String(_) if is_equality => {
                self.code.constant(&constant).try_into().ok().map(Immediate::Constant)
            }
            _ => small_int(&constant).map(Immediate::Int),
        }))
    }
}
