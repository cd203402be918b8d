//! Expressions to registers.
//!
//! The destination may be a live variable, so only the last instruction of each path writes it;
//! earlier work goes to `Builder::scratch`. A local used as an operand is read when the operator
//! runs, after the side effects of the other operand, even if it lives in a cell.

use super::builder::{ExitKind, Label, Right, small_int};
use super::names::{Meaning, Storage};
use super::{Compiler, complaint};
use crate::bytecode::{Constant, Field, Lookup, Op, Reg, THIS};
use crate::syntax::ast::{Access, AccessKind, AssignOp, ExprId, ExprKind, LogicalOp, Name, StmtId};
use crate::syntax::{BinaryOp, Checked, LanguageFlags, Offset, UnaryOp};

/// An operand that is evaluated, except for a read of its cell.
#[derive(Clone, Copy)]
pub(super) struct Pending {
    register: Reg,
    cell: Option<Reg>,
}

impl Pending {
    pub fn ready(register: Reg) -> Self {
        Self { register, cell: None }
    }
}

impl Compiler<'_> {
    /// Evaluates into a new topmost register.
    pub(super) fn push(&mut self, id: ExprId) -> Checked<Reg> {
        let to = self.code.allocate(self.tree[id].at)?;
        self.compute(id, to)?;
        Ok(to)
    }

    /// Gives a register that holds the value, and must not be written.
    pub(super) fn operand(&mut self, id: ExprId) -> Checked<Reg> {
        self.operand_near(id, None)
    }

    /// As `operand`, reusing the destination of the whole operation where that is safe.
    pub(super) fn operand_near(&mut self, id: ExprId, near: Option<Reg>) -> Checked<Reg> {
        let pending = self.begin_operand(id, near)?;
        Ok(self.finish_operand(pending, self.tree[id].at))
    }

    pub(super) fn begin_operand(&mut self, id: ExprId, near: Option<Reg>) -> Checked<Pending> {
        let at = self.tree[id].at;
        if let Some(local) = self.updated_local(id) {
            self.enter(at)?;
            self.effect(id)?;
            self.nesting.leave();
            return self.begin_operand(local, near);
        }
        let cell = match self.variable_of(id)? {
            Some(Storage::Register(register)) => return Ok(Pending::ready(register)),
            Some(Storage::Cell(cell)) => Some(cell),
            _ => None,
        };
        let register = match near {
            Some(to) => self.code.scratch(to, at),
            None => self.code.allocate(at),
        }?;
        if cell.is_none() {
            self.compute(id, register)?;
        }
        Ok(Pending { register, cell })
    }

    /// As an operand, `++local` or `local += n` stands for the variable itself.
    fn updated_local(&self, id: ExprId) -> Option<ExprId> {
        let (ExprKind::Assign { op: AssignOp::Compound(_), target, .. }
        | ExprKind::Step { is_postfix: false, target, .. }) = self.tree[id].kind
        else {
            return None;
        };
        let ExprKind::Name(name) = self.tree[target].kind else { return None };
        self.is_local(name.variable?).then_some(target)
    }

    pub(super) fn finish_operand(&mut self, pending: Pending, at: Offset) -> Reg {
        if let Some(cell) = pending.cell {
            self.code.emit(Op::GetCell { to: pending.register, cell }, at);
        }
        pending.register
    }

    /// Where the expression is stored, if it is just a variable.
    #[inline]
    pub(super) fn variable_of(&mut self, id: ExprId) -> Checked<Option<Storage>> {
        Ok(match self.tree[id].kind {
            ExprKind::This => Some(Storage::Register(THIS)),
            ExprKind::Name(name) if let Some(register) = self.plain_local(name) => {
                Some(Storage::Register(register))
            }
            ExprKind::Name(name) => match self.meaning(name, self.tree[id].at)? {
                Meaning::Variable(storage) => Some(storage),
                _ => None,
            },
            _ => None,
        })
    }

    /// The value of a constant expression, if instructions may take it as an immediate.
    pub(super) fn immediate(&mut self, id: ExprId) -> Checked<Option<Constant>> {
        if self.code.optimizes() { self.known(id) } else { Ok(None) }
    }

    pub(super) fn right_operand(&mut self, id: ExprId, near: Option<Reg>) -> Checked<Right> {
        match self.immediate(id)?.as_ref().and_then(small_int) {
            Some(value) => Ok(Right::Int(value)),
            None => self.operand_near(id, near).map(Right::Register),
        }
    }

    /// The index of the constant, if the expression is a string constant.
    pub(super) fn string_key(&mut self, id: ExprId) -> Checked<Option<u32>> {
        let key = self.known(id)?.filter(|key| matches!(key, Constant::String(_)));
        Ok(key.map(|key| self.code.constant(&key)))
    }

    /// Evaluates for the side effects alone.
    pub(super) fn effect(&mut self, id: ExprId) -> Checked {
        let top = self.code.top;
        match self.tree[id].kind {
            ExprKind::Assign { .. } | ExprKind::Step { .. } => self.assignment(id, None)?,
            _ => self.push(id).map(drop)?,
        }
        self.code.top = top;
        Ok(())
    }

    /// Evaluates into `to`, and leaves `top` as it was.
    pub(super) fn compute(&mut self, id: ExprId, to: Reg) -> Checked {
        let at = self.tree[id].at;
        if let Some(constant) = self.known(id)?
            && (self.code.optimizes() || !self.operates_on_scalars(id)?)
        {
            self.code.load(to, &constant, at);
            return Ok(());
        }
        self.enter(at)?;
        let top = self.code.top;
        self.compute_unfolded(id, to, at)?;
        self.freeze_literal(id, to);
        self.code.top = top;
        self.nesting.leave();
        Ok(())
    }

    fn compute_unfolded(&mut self, id: ExprId, to: Reg, at: Offset) -> Checked {
        match self.tree[id].kind {
            ExprKind::Null
            | ExprKind::Bool(_)
            | ExprKind::Int(_)
            | ExprKind::Float(_)
            | ExprKind::String(_)
            | ExprKind::Const(_) => self.evaluate(id).map(|value| self.code.load(to, &value, at)),
            ExprKind::Name(name) => self.read_name(name, to, at),
            ExprKind::This => {
                self.code.copy(to, THIS, at);
                Ok(())
            }
            ExprKind::Root => {
                self.code.emit(Op::LoadRoot { to }, at);
                Ok(())
            }
            ExprKind::Base => {
                self.capture_base(at).map(|index| self.code.emit(Op::GetCapture { to, index }, at))
            }
            ExprKind::Unary(op, operand) => self.unary(op, operand, to, at),
            ExprKind::Binary(op, left, right) => self.binary(op, left, right, to, at),
            ExprKind::Conditional { test, then, otherwise } => {
                self.conditional(test, [then, otherwise], to, at)
            }
            ExprKind::Assign { .. } | ExprKind::Step { .. } => self.assignment(id, Some(to)),
            ExprKind::Access(access) => self.read(access, to, at),
            ExprKind::Delete(target) => self.delete(target, to, at),
            _ => {
                let work = self.code.scratch(to, at)?;
                self.compute_on_top(id, work, at)?;
                self.code.copy(to, work, at);
                Ok(())
            }
        }
    }

    /// The expressions that write their register early, or need the ones after it.
    fn compute_on_top(&mut self, id: ExprId, to: Reg, at: Offset) -> Checked {
        let tree = self.tree;
        match tree[id].kind {
            ExprKind::Logical(op, left, right) => self.logical(op, left, right, to, at),
            ExprKind::Call(call) => self.call(&call, to, false, at),
            ExprKind::Interpolation(parts) => self.interpolation(&tree[parts], to, at),
            ExprKind::Array(items) => self.array(&tree[items], to, at),
            ExprKind::Table(members) => self.table(tree[members], to, at),
            ExprKind::Class { base, members } => self.class(base, tree[members], to, at),
            ExprKind::Function(function) => self.closure(&tree[function], to),
            ExprKind::Block(statements) => self.block_expression(&tree[statements], to, at),
            ExprKind::Static(value) => self.static_memo(value, to, at),
            ExprKind::Await(future) => self.await_future(future, to, at),
            ExprKind::Resume(generator) => {
                self.compute(generator, to).map(|()| self.code.emit(Op::Resume { base: to }, at))
            }
            _ => self.compute_unfolded(id, to, at),
        }
    }

    fn freeze_literal(&mut self, id: ExprId, value: Reg) {
        let node = &self.tree[id];
        if self.code.flags.contains(LanguageFlags::AUTO_FREEZE)
            && matches!(node.kind, ExprKind::Array(_) | ExprKind::Table(_) | ExprKind::Class { .. })
            && !(node.is_deferred || node.is_parenthesized)
        {
            self.code.emit(Op::Freeze { value }, node.at);
        }
    }

    fn read_name(&mut self, name: Name, to: Reg, at: Offset) -> Checked {
        match self.meaning(name, at)? {
            Meaning::Variable(storage) => self.load_variable(to, storage, at),
            Meaning::Constant(constant) => self.code.load(to, &constant, at),
            Meaning::Host { slot } => self.code.emit(Op::LoadGlobal { to, slot }, at),
        }
        Ok(())
    }

    fn unary(&mut self, op: UnaryOp, operand: ExprId, to: Reg, at: Offset) -> Checked {
        let from = self.operand_near(operand, Some(to))?;
        self.code.emit(Op::Unary { op, to, from }, at);
        Ok(())
    }

    fn binary(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        to: Reg,
        at: Offset,
    ) -> Checked {
        if op == BinaryOp::In
            && self.code.optimizes()
            && let Some(key) = self.string_key(left)?
        {
            let object = self.operand_near(right, Some(to))?;
            self.code.emit(Op::HasKey(Field::new(to, object, key)), at);
            return Ok(());
        }
        // Metamethods can tell these two forms, so they do not depend on the optimiser.
        match (op, self.written_int(left), self.written_int(right)) {
            (BinaryOp::Add, Some(addend), _) => {
                let left = self.operand_near(right, Some(to))?;
                self.code.emit(Op::AddInt { to, left, is_swapped: true, right: addend }, at);
            }
            (BinaryOp::Sub, _, Some(right)) => {
                let left = self.operand_near(left, Some(to))?;
                self.code.emit(Op::SubInt { to, left, may_add: true, right }, at);
            }
            _ => {
                let left = self.begin_operand(left, Some(to))?;
                let right = self.right_operand(right, (left.register != to).then_some(to))?;
                let left = self.finish_operand(left, at);
                self.code.operate(op, to, left, right, at);
            }
        }
        Ok(())
    }

    /// The value of a bare integer literal that fits an immediate operand.
    fn written_int(&self, id: ExprId) -> Option<i32> {
        self.literal(id).as_ref().and_then(small_int).filter(|_| !self.tree[id].is_parenthesized)
    }

    fn logical(
        &mut self,
        op: LogicalOp,
        left: ExprId,
        right: ExprId,
        to: Reg,
        at: Offset,
    ) -> Checked {
        let mut end = Label::default();
        self.compute(left, to)?;
        self.code.jump_with(&mut end, at, |target| match op {
            LogicalOp::And => Op::JumpIfNot { test: to, target },
            LogicalOp::Or => Op::JumpIf { test: to, target },
            LogicalOp::Coalesce => Op::JumpIfNotNull { test: to, target },
        });
        self.compute(right, to)?;
        self.code.place(end);
        Ok(())
    }

    fn conditional(&mut self, test: ExprId, results: [ExprId; 2], to: Reg, at: Offset) -> Checked {
        let (mut otherwise, mut end) = (Label::default(), Label::default());
        self.branch(test, false, &mut otherwise)?;
        self.compute(results[0], to)?;
        self.code.jump(&mut end, at);
        self.code.place(otherwise);
        self.compute(results[1], to)?;
        self.code.place(end);
        Ok(())
    }

    fn read(&mut self, access: Access, to: Reg, at: Offset) -> Checked {
        let object = self.begin_operand(access.object, Some(to))?;
        let is_strict = !access.is_null_safe;
        let sees_methods = access.kind == AccessKind::Field && self.code.sees_type_methods();
        if access.kind != AccessKind::TypeMethod
            && (sees_methods || is_strict)
            && let Some(key) = self.string_key(access.key)?
        {
            let field = Field::new(to, self.finish_operand(object, at), key);
            let op = match (sees_methods, is_strict) {
                (true, true) => Op::GetField(field),
                (true, false) => Op::GetFieldOrNull(field),
                (false, _) => Op::GetKey(field),
            };
            self.code.emit(op, at);
            return Ok(());
        }
        let key = match is_strict {
            true => self.right_operand(access.key, None)?,
            false => Right::Register(self.operand(access.key)?),
        };
        let object = self.finish_operand(object, at);
        let op = match key {
            Right::Int(key) => Op::GetIndexInt { to, object, key },
            Right::Register(key) => keyed_read(access, false, to, object, key),
        };
        self.code.emit(op, at);
        Ok(())
    }

    fn block_expression(&mut self, statements: &[StmtId], result: Reg, at: Offset) -> Checked {
        self.code.emit(Op::LoadNull { to: result }, at);
        self.code.open_exit(ExitKind::BlockExpression { result });
        self.block(statements)?;
        let end = self.code.close_exit();
        self.code.place(end);
        Ok(())
    }

    fn static_memo(&mut self, value: ExprId, to: Reg, at: Offset) -> Checked {
        let memo = self.code.output.memo_count;
        self.code.output.memo_count =
            (memo.checked_add(1)).ok_or_else(|| complaint::too_many_memos(at))?;
        let mut end = Label::default();
        self.code.jump_with(&mut end, at, |target| Op::LoadStatic { to, memo, target });
        self.compute(value, to)?;
        self.code.emit(Op::SaveStatic { from: to, memo }, at);
        self.code.place(end);
        Ok(())
    }

    fn await_future(&mut self, future: ExprId, value: Reg, at: Offset) -> Checked {
        if !self.code.function.attributes.is_async {
            return Err(complaint::await_outside_async(at));
        }
        self.compute(future, value)?;
        self.code.emit(Op::Await { value }, at);
        Ok(())
    }
}

/// The instruction that reads by a key in a register.
pub(super) fn keyed_read(access: Access, sees_methods: bool, to: Reg, object: Reg, key: Reg) -> Op {
    let how = match (access.kind, sees_methods, access.is_null_safe) {
        (AccessKind::TypeMethod, _, false) => Lookup::TypeMethod,
        (AccessKind::TypeMethod, _, true) => Lookup::TypeMethodOrNull,
        (_, true, false) => Lookup::Member,
        (_, true, true) => Lookup::MemberOrNull,
        (_, false, false) => return Op::GetIndex { to, object, key },
        (_, false, true) => return Op::GetIndexOrNull { to, object, key },
    };
    Op::Lookup { how, to, object, key }
}
