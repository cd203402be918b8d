//! Loops.
//!
//! Every turn ends in an instruction that spends fuel, and a condition is compiled only once.

use super::Compiler;
use super::builder::{ExitKind, Label, small_int};
use super::condition::Comparison;
use super::names::Storage;
use crate::bytecode::{Op, Reg};
use crate::syntax::ast::{AssignOp, Element, ExprId, ExprKind, Foreach, Loop};
use crate::syntax::{BinaryOp, Checked, Offset, TypeMask};

/// A condition that one of the `Loop*` instructions can test.
#[derive(Clone, Copy)]
struct BottomTest {
    comparison: Comparison,
    left: ExprId,
    right: ExprId,
    at: Offset,
}

impl BottomTest {
    fn repeat(self, left: Reg, right: Reg, step: i8, target: u32) -> Op {
        match self.comparison {
            Comparison::Lt => Op::LoopLt { left, right, step, target },
            Comparison::Le => Op::LoopLe { left, right, step, target },
            Comparison::Gt => Op::LoopGt { left, right, step, target },
            Comparison::Ge => Op::LoopGe { left, right, step, target },
            Comparison::Eq | Comparison::Ne => Op::LoopNe { left, right, step, target },
        }
    }
}

impl Compiler<'_> {
    pub(super) fn repeat(&mut self, parts: &Loop, at: Offset) -> Checked {
        let scope = self.open_scope();
        for &statement in &self.tree[parts.setup] {
            self.statement(statement)?;
        }
        match parts.test.and_then(|test| self.bottom_test(test)) {
            Some(test) => self.inverted_loop(parts, test),
            None => self.plain_loop(parts, at),
        }?;
        self.close_scope(scope)
    }

    fn bottom_test(&self, test: ExprId) -> Option<BottomTest> {
        let ExprKind::Binary(op, left, right) = self.tree[test].kind else { return None };
        let comparison = Comparison::of(op).filter(|&comparison| comparison != Comparison::Eq)?;
        let is_worthwhile = self.code.optimizes() && self.code.spare_registers() > 0;
        is_worthwhile.then_some(BottomTest { comparison, left, right, at: self.tree[test].at })
    }

    /// Compiles the body up to the target of `continue`, and gives the label of `break`.
    fn turn(&mut self, parts: &Loop) -> Checked<Label> {
        self.code.open_exit(ExitKind::Loop);
        self.statement(parts.body)?;
        Ok(self.code.close_exit())
    }

    fn steps(&mut self, steps: &[ExprId]) -> Checked {
        steps.iter().try_for_each(|&step| self.effect(step))
    }

    fn plain_loop(&mut self, parts: &Loop, at: Offset) -> Checked {
        let (start, mut failed) = (self.code.here(), Label::default());
        if let Some(test) = parts.test.filter(|_| parts.tests_first) {
            self.branch(test, false, &mut failed)?;
        }
        let broken = self.turn(parts)?;
        self.steps(&self.tree[parts.steps])?;
        if let Some(test) = parts.test.filter(|_| !parts.tests_first) {
            self.branch(test, false, &mut failed)?;
        }
        self.code.emit(Op::Loop { target: start }, at);
        self.code.place(failed);
        self.code.place(broken);
        Ok(())
    }

    fn inverted_loop(&mut self, parts: &Loop, test: BottomTest) -> Checked {
        let counter = self.register_of(test.left)?;
        let limit = match self.known(test.right)? {
            Some(_) => Some(self.push(test.right)?),
            None => self.register_of(test.right)?,
        };
        let (mut skipped, mut first_test) = (Label::default(), Label::default());
        match counter.zip(limit) {
            _ if !parts.tests_first => {}
            Some((left, right)) => self.code.jump_with(&mut skipped, test.at, |target| {
                test.comparison.negated().jump(left, right, target)
            }),
            None => self.code.jump(&mut first_test, test.at),
        }
        let start = self.code.here();
        let broken = self.turn(parts)?;
        let steps = &self.tree[parts.steps];
        let step = match (counter.zip(limit), steps.split_last()) {
            (Some((counter, limit)), Some((&last, _))) if counter != limit => {
                self.constant_step(last, counter)?
            }
            _ => 0,
        };
        self.steps(&steps[..steps.len() - usize::from(step != 0)])?;
        self.code.place(first_test);
        let left = self.begin_operand(test.left, None)?;
        let right = limit.map_or_else(|| self.operand(test.right), Ok)?;
        let left = self.finish_operand(left, test.at);
        self.code.emit(test.repeat(left, right, step, start), test.at);
        self.code.place(skipped);
        self.code.place(broken);
        Ok(())
    }

    fn register_of(&mut self, id: ExprId) -> Checked<Option<Reg>> {
        Ok(match self.variable_of(id)? {
            Some(Storage::Register(register)) => Some(register),
            _ => None,
        })
    }

    /// What `step` adds to the variable in `counter`, or 0 if it does anything else.
    fn constant_step(&mut self, step: ExprId, counter: Reg) -> Checked<i8> {
        let tree = self.tree;
        let (ExprKind::Step { target, .. } | ExprKind::Assign { target, .. }) = tree[step].kind
        else {
            return Ok(0);
        };
        let ExprKind::Name(name) = tree[target].kind else { return Ok(0) };
        let Some(variable) = name.variable.map(|id| &tree[id]) else { return Ok(0) };
        if !variable.is_assignable
            || tree[target].is_parenthesized
            || self.register_of(target)? != Some(counter)
        {
            return Ok(0);
        }
        Ok(match tree[step].kind {
            ExprKind::Step { by, .. } => by,
            ExprKind::Assign { op: AssignOp::Compound(BinaryOp::Add), value, .. }
                if variable.mask == TypeMask::ANY =>
            {
                self.known(value)?.as_ref().and_then(small_int).unwrap_or(0)
            }
            _ => 0,
        })
    }

    pub(super) fn foreach(&mut self, parts: &Foreach, at: Offset) -> Checked {
        let scope = self.open_scope();
        let base = self.push(parts.container)?;
        let _cursor = self.code.allocate(at)?;
        let (key, value) = (self.code.allocate(at)?, self.code.allocate(at)?);
        let mut next = Label::default();
        self.code.jump_with(&mut next, at, |target| Op::ForStart { base, target });
        let start = self.code.here();
        if let Some(variable) = parts.key {
            self.bind(variable, key);
        }
        match &parts.value {
            Element::Variable(variable) => self.bind(*variable, value),
            Element::Pattern(pattern) => {
                self.declare_fields(pattern)?;
                self.unpack(pattern, value)?;
            }
        }
        self.code.open_exit(ExitKind::Loop);
        self.statement(parts.body)?;
        let broken = self.code.close_exit();
        self.code.place(next);
        self.code.emit(Op::ForNext { base, target: start }, at);
        self.code.place(broken);
        self.close_scope(scope)
    }
}
