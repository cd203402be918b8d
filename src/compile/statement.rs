//! Statements that sequence, choose, leave or catch.
//!
//! Between statements, `top` is just above the last live variable.

use super::builder::{ExitKind, Label};
use super::condition::Comparison;
use super::expression::Pending;
use super::{Compiler, complaint};
use crate::bytecode::{Constant, Handler, Op, Reg};
use crate::syntax::ast::{Arm, Catch, ExprId, ExprKind, StmtId, StmtKind, Switch};
use crate::syntax::{Checked, Offset, TypeMask};

/// Unwinding tries the clauses in turn, so the language bounds how many cover one instruction.
const MOST_ACTIVE_CLAUSES: usize = 255;

impl Compiler<'_> {
    pub(super) fn block(&mut self, statements: &[StmtId]) -> Checked {
        let scope = self.open_scope();
        for &statement in statements {
            self.statement(statement)?;
        }
        self.close_scope(scope)
    }

    pub(super) fn statement(&mut self, id: StmtId) -> Checked {
        let tree = self.tree;
        let at = tree[id].at;
        self.enter(at)?;
        match &tree[id].kind {
            StmtKind::Empty => Ok(()),
            StmtKind::Directive(directive) => {
                directive.apply(&mut self.code.flags);
                Ok(())
            }
            StmtKind::Expression(expression) => self.effect(*expression),
            StmtKind::Block(statements) => self.block(&tree[*statements]),
            StmtKind::Declare(bindings) => {
                tree[*bindings].iter().try_for_each(|&b| self.declare(b))
            }
            StmtKind::Destructure { pattern, source } => self.destructure(pattern, *source),
            StmtKind::Const { name, value, is_global } => {
                self.declare_constant("Constant", *name, *is_global, at, |c| c.evaluate(*value))
            }
            StmtKind::Enum { name, members, is_global } => {
                self.declare_constant("Enum", *name, *is_global, at, |c| {
                    c.constant_table(tree[*members], at)
                })
            }
            StmtKind::If { arms, otherwise } => self.if_chain(&tree[*arms], *otherwise, at),
            StmtKind::Loop(parts) => self.repeat(parts, at),
            StmtKind::Foreach(parts) => self.foreach(parts, at),
            StmtKind::Switch(parts) => self.switch(parts, at),
            StmtKind::Try { body, clauses } => self.try_catch(*body, clauses, at),
            StmtKind::Break | StmtKind::Continue => self.leave(id, None),
            StmtKind::Return(value) => self.freeing(|c| c.return_statement(*value, at)),
            StmtKind::Yield(value) => self.freeing(|c| c.yield_statement(*value, at)),
            StmtKind::Throw(value) => {
                self.freeing(|c| c.operand(*value).map(|from| c.code.emit(Op::Throw { from }, at)))
            }
        }?;
        self.nesting.leave();
        Ok(())
    }

    /// Frees the temporaries that `work` takes.
    pub(super) fn freeing(&mut self, work: impl FnOnce(&mut Self) -> Checked) -> Checked {
        let top = self.code.top;
        work(self)?;
        self.code.top = top;
        Ok(())
    }

    fn if_chain(&mut self, arms: &[Arm], otherwise: Option<StmtId>, at: Offset) -> Checked {
        let scope = self.open_scope();
        let mut end = Label::default();
        for (position, arm) in arms.iter().enumerate() {
            if let Some(binding) = arm.declaration {
                self.declare(binding)?;
            }
            if let Some(jump) = self.lone_jump(arm.body) {
                self.leave(jump, Some(arm.test))?;
                continue;
            }
            let mut next = Label::default();
            self.branch(arm.test, false, &mut next)?;
            self.statement(arm.body)?;
            if otherwise.is_some() || position + 1 < arms.len() {
                self.code.jump(&mut end, at);
            }
            self.code.place(next);
        }
        if let Some(otherwise) = otherwise {
            self.statement(otherwise)?;
        }
        self.code.place(end);
        self.close_scope(scope)
    }

    /// The `break` or `continue` that is the whole of a body.
    fn lone_jump(&self, body: StmtId) -> Option<StmtId> {
        let StmtKind::Block(statements) = &self.tree[body].kind else { return None };
        let [only] = self.tree[*statements] else { return None };
        let is_jump = matches!(self.tree[only].kind, StmtKind::Break | StmtKind::Continue);
        (is_jump && self.code.optimizes()).then_some(only)
    }

    /// Compiles a `break` or a `continue`, which happens only if `test` holds.
    fn leave(&mut self, jump: StmtId, test: Option<ExprId>) -> Checked {
        let (is_break, at) = (matches!(self.tree[jump].kind, StmtKind::Break), self.tree[jump].at);
        let exits = &self.code.exits;
        let Some(index) =
            (exits.iter().rposition(|exit| is_break || exit.kind != ExitKind::Switch))
                .filter(|&index| is_break || exits[index].kind == ExitKind::Loop)
        else {
            let word = if is_break { "break" } else { "continue" };
            return Err(complaint::outside_loop(at, word));
        };
        let mut label = if is_break { exits[index].end } else { exits[index].next_turn };
        match test {
            Some(test) => self.branch(test, true, &mut label)?,
            None => self.code.jump(&mut label, at),
        }
        let exit = &mut self.code.exits[index];
        *(if is_break { &mut exit.end } else { &mut exit.next_turn }) = label;
        Ok(())
    }

    fn switch(&mut self, parts: &Switch, at: Offset) -> Checked {
        let &Switch { subject, ref cases, default } = parts;
        let top = self.code.top;
        let subject = Pending::ready(self.operand(subject)?);
        let mut entries = vec![Label::default(); cases.len()];
        for (case, entry) in cases.iter().zip(&mut entries) {
            self.freeing(|c| c.compare(Comparison::Eq, subject, case.value, entry, at))?;
        }
        self.code.top = top;
        let mut unmatched = Label::default();
        self.code.jump(&mut unmatched, at);
        self.code.open_exit(ExitKind::Switch);
        for (case, entry) in cases.iter().zip(entries) {
            self.code.place(entry);
            self.statement(case.body)?;
        }
        self.code.place(unmatched);
        if let Some(default) = default {
            self.statement(default)?;
        }
        let end = self.code.close_exit();
        self.code.place(end);
        Ok(())
    }

    fn try_catch(&mut self, body: StmtId, clauses: &[Catch], at: Offset) -> Checked {
        if self.code.active_clauses + clauses.len() > MOST_ACTIVE_CLAUSES {
            return Err(complaint::too_many_clauses(at, MOST_ACTIVE_CLAUSES));
        }
        let top = self.code.top;
        let classes = clauses.iter().map(|clause| self.catch_class(clause));
        let classes = classes.collect::<Checked<Vec<_>>>()?;
        let start = self.code.here();
        self.code.active_clauses += clauses.len();
        self.block(&[body])?;
        self.code.active_clauses -= clauses.len();
        let covers = start..self.code.here();
        let mut end = Label::default();
        for (clause, class) in clauses.iter().zip(classes) {
            self.code.jump(&mut end, at);
            let scope = self.open_scope();
            let (caught, target) = (self.code.allocate(at)?, self.code.here());
            self.code.output.handlers.push(Handler {
                covers: covers.clone(),
                target,
                caught,
                class,
            });
            self.bind(clause.variable, caught);
            self.statement(clause.body)?;
            self.close_scope(scope)?;
        }
        self.code.place(end);
        self.code.top = top;
        Ok(())
    }

    fn catch_class(&mut self, clause: &Catch) -> Checked<Option<Reg>> {
        let Some(class) = clause.class else { return Ok(None) };
        let register = match self.tree[class].kind {
            // A variable that never changes already is a register that holds the class.
            ExprKind::Name(name)
                if name.variable.is_some_and(|id| !self.tree[id].is_reassigned) =>
            {
                self.operand(class)
            }
            _ => self.push(class),
        }?;
        self.code.check_type(register, TypeMask::CLASS, self.tree[class].at);
        Ok(Some(register))
    }

    fn return_statement(&mut self, value: Option<ExprId>, at: Offset) -> Checked {
        let block =
            self.code.exits.iter().enumerate().rev().find_map(|(index, exit)| match exit.kind {
                ExitKind::BlockExpression { result } => Some((index, result)),
                _ => None,
            });
        match (block, value) {
            (Some((index, result)), _) => {
                match value {
                    Some(value) => self.compute(value, result)?,
                    None => self.code.load(result, &Constant::Null, at),
                }
                let mut end = self.code.exits[index].end;
                self.code.jump(&mut end, at);
                self.code.exits[index].end = end;
            }
            (None, Some(value)) => self.return_value(value, at)?,
            (None, None) if self.code.return_mask.contains(TypeMask::NULL) => {
                self.code.emit(Op::ReturnNull, at);
            }
            (None, None) => {
                return Err(complaint::missing_value(at, "Return", self.code.return_mask));
            }
        }
        Ok(())
    }

    fn return_value(&mut self, value: ExprId, at: Offset) -> Checked {
        let (node, mask) = (&self.tree[value], self.code.return_mask);
        let is_direct = mask == TypeMask::ANY && self.known(value)?.is_none();
        let keeps_frame = self.code.can_suspend || self.code.active_clauses > 0;
        let from = match node.kind {
            ExprKind::Conditional { test, then, otherwise } if is_direct => {
                let mut other = Label::default();
                self.enter(node.at)?;
                self.branch(test, false, &mut other)?;
                self.freeing(|c| c.return_value(then, at))?;
                self.code.place(other);
                self.return_value(otherwise, at)?;
                self.nesting.leave();
                return Ok(());
            }
            ExprKind::Call(ref call) if is_direct && !keeps_frame && !call.is_null_safe => {
                let base = self.code.allocate(at)?;
                self.call(call, base, true, node.at)?;
                base
            }
            _ => self.operand(value)?,
        };
        self.check_value(value, from, mask, at)?;
        self.code.emit(Op::Return { from }, at);
        Ok(())
    }

    fn yield_statement(&mut self, value: Option<ExprId>, at: Offset) -> Checked {
        let function = self.code.function;
        if function.attributes.is_async {
            return Err(complaint::yield_inside_async(at));
        }
        if value.is_none() && !function.result.contains(TypeMask::NULL) {
            return Err(complaint::missing_value(at, "Yield", function.result));
        }
        self.code.return_mask = TypeMask::ANY;
        let live = u8::try_from(self.code.top).map_err(|_| complaint::out_of_registers(at))?;
        let from = match value {
            Some(value) => {
                let from = self.operand(value)?;
                self.check_value(value, from, self.code.function.result, at)?;
                from
            }
            None => self.push_null(at)?,
        };
        self.code.emit(Op::Yield { from, live }, at);
        Ok(())
    }

    pub(super) fn push_null(&mut self, at: Offset) -> Checked<Reg> {
        let to = self.code.allocate(at)?;
        self.code.emit(Op::LoadNull { to }, at);
        Ok(to)
    }
}
