//! Assignment in all its forms, and `delete`.
//!
//! The order is: receiver, key, value, then the read of a compound assignment, then the write.
//! A variable keeps its old value if the new one fails its annotation.

use super::builder::Right;
use super::expression::Pending;
use super::names::{Meaning, Storage};
use super::{Compiler, complaint};
use crate::bytecode::{Field, Op, Reg, THIS};
use crate::syntax::ast::{Access, AccessKind, AssignOp, ExprId, ExprKind, VariableId};
use crate::syntax::{BinaryOp, Checked, Complaint, Offset, TypeMask};

/// Something to write to, whose operands are registers of type `R`.
#[derive(Clone, Copy)]
enum Place<R> {
    Variable(Storage),
    Field { object: R, key: u32, sees_methods: bool },
    Index { object: R, key: R },
}

impl Compiler<'_> {
    /// Compiles an `Assign` or a `Step`, and leaves its value in `to` if that is wanted.
    pub(super) fn assignment(&mut self, id: ExprId, to: Option<Reg>) -> Checked {
        let at = self.tree[id].at;
        let result = match self.tree[id].kind {
            ExprKind::Assign { op: AssignOp::Set, target, value } => self.set(target, value),
            ExprKind::Assign { op: AssignOp::NewSlot, target, value } => self.create(target, value),
            ExprKind::Assign { op: AssignOp::Compound(op), target, value } => {
                self.compound(op, target, value, at)
            }
            ExprKind::Step { target, by, is_postfix } => {
                self.step(target, by, is_postfix && to.is_some(), at)
            }
            _ => self.operand(id),
        }?;
        if let Some(to) = to {
            self.code.copy(to, result, at);
        }
        Ok(())
    }

    fn set(&mut self, target: ExprId, value: ExprId) -> Checked<Reg> {
        let at = self.tree[target].at;
        let forward = self.forward_declaration(target)?;
        let (place, mask) = match forward {
            Some(id) => (Place::Variable(self.storage(id, at)?), self.tree[id].mask),
            None if self.is_base_member(target) => {
                return Err(complaint::not_assignable(self.start(target)));
            }
            None => self.place(target, None)?,
        };
        let result = match place {
            Place::Variable(Storage::Register(to)) if mask == TypeMask::ANY => {
                self.compute(value, to).map(|()| to)
            }
            _ => self.operand(value),
        }?;
        self.check_value(value, result, mask, at)?;
        let place = self.settle(place, at);
        self.store(place, result, at);
        if let Some(id) = forward {
            self.variables[id.index()].initializer = Some(value);
        }
        Ok(result)
    }

    fn create(&mut self, target: ExprId, value: ExprId) -> Checked<Reg> {
        if !matches!(self.tree[target].kind, ExprKind::Access(_)) {
            self.variable_of(target)?;
            return Err(complaint::not_creatable(self.start(target)));
        }
        let at = self.tree[target].at;
        let (place, _) = self.place(target, Some(complaint::not_creatable))?;
        let value = self.operand(value)?;
        let op = match self.settle(place, at) {
            Place::Field { object, key, .. } => Op::NewField(Field::new(value, object, key)),
            Place::Index { object, key } => Op::NewSlot { object, key, value },
            Place::Variable(_) => return Err(complaint::not_creatable(self.start(target))),
        };
        self.code.emit(op, at);
        Ok(value)
    }

    fn compound(
        &mut self,
        op: BinaryOp,
        target: ExprId,
        value: ExprId,
        at: Offset,
    ) -> Checked<Reg> {
        let (place, mask) = self.place(target, None)?;
        let right = self.right_operand(value, None)?;
        let target_at = self.tree[target].at;
        let place = self.settle(place, target_at);
        let old = self.fetch(place, target_at)?;
        let new = if mask == TypeMask::ANY { old } else { self.code.allocate(at)? };
        self.code.operate(op, new, old, right, at);
        self.code.check_type(new, mask, at);
        self.store(place, new, target_at);
        Ok(new)
    }

    fn step(&mut self, target: ExprId, by: i8, gives_old: bool, at: Offset) -> Checked<Reg> {
        if self.is_base_member(target) {
            return Err(complaint::not_steppable(self.start(target)));
        }
        let (place, _) = self.place(target, Some(complaint::not_steppable))?;
        let target_at = self.tree[target].at;
        let place = self.settle(place, target_at);
        let value = self.fetch(place, target_at)?;
        let result = if gives_old { self.code.allocate(at)? } else { value };
        self.code.copy(result, value, at);
        let mut amount = Right::Int(by.into());
        if !self.code.optimizes() {
            let to = self.code.allocate(at)?;
            self.code.emit(Op::LoadInt { to, value: by.into() }, at);
            amount = Right::Register(to);
        }
        self.code.operate(BinaryOp::Add, value, value, amount, at);
        self.store(place, value, target_at);
        Ok(result)
    }

    pub(super) fn delete(&mut self, target: ExprId, to: Reg, at: Offset) -> Checked {
        let node = &self.tree[target];
        let access = match node.kind {
            ExprKind::Access(access)
                if access.kind != AccessKind::TypeMethod && !node.is_parenthesized =>
            {
                access
            }
            ExprKind::Base => return Err(complaint::not_deletable(at, "'base'")),
            ExprKind::Name(_) | ExprKind::This => {
                self.variable_of(target)?;
                return Err(complaint::not_deletable(at, "an (outer) local"));
            }
            _ => return Err(complaint::not_deletable(at, "an expression")),
        };
        let object = self.begin_operand(access.object, Some(to))?;
        let key = self.operand(access.key)?;
        let object = self.finish_operand(object, at);
        self.code.emit(Op::Delete { to, object, key }, at);
        Ok(())
    }

    fn is_base_member(&self, target: ExprId) -> bool {
        matches!(self.tree[target].kind, ExprKind::Access(access)
            if matches!(self.tree[access.object].kind, ExprKind::Base))
    }

    /// The `let` that an assignment to `target` defines, if it is one that waits for a value.
    fn forward_declaration(&mut self, target: ExprId) -> Checked<Option<VariableId>> {
        let node = &self.tree[target];
        let ExprKind::Name(name) = node.kind else { return Ok(None) };
        let Some(id) = name.variable.filter(|_| !node.is_parenthesized) else { return Ok(None) };
        let state = &self.variables[id.index()];
        let Some(depth) = state.forward_depth else { return Ok(None) };
        if state.initializer.is_some() {
            Err(complaint::defined_twice(node.at, self.text(name.symbol)))
        } else if !self.is_local(id) || depth != self.code.scope_depth {
            Err(complaint::defined_elsewhere(node.at, self.text(name.symbol)))
        } else {
            Ok(Some(id))
        }
    }

    /// Evaluates the receiver and the key, and gives the type that the place accepts.
    /// `refusal` replaces the messages of a plain assignment.
    fn place(
        &mut self,
        target: ExprId,
        refusal: Option<Complaint>,
    ) -> Checked<(Place<Pending>, TypeMask)> {
        let node = &self.tree[target];
        let refused =
            |this: &Self| refusal.unwrap_or(complaint::not_assignable)(this.start(target));
        match node.kind {
            _ if node.is_parenthesized => Err(refused(self)),
            ExprKind::This => Ok((Place::Variable(Storage::Register(THIS)), TypeMask::ANY)),
            ExprKind::Access(Access { kind: AccessKind::TypeMethod, .. }) => {
                Err(refused(self).explained("`.$` names a type method, which cannot be assigned"))
            }
            ExprKind::Access(access) => Ok((self.slot(access)?, TypeMask::ANY)),
            ExprKind::Name(name) => match name.variable {
                Some(id) if self.tree[id].is_assignable => {
                    Ok((Place::Variable(self.storage(id, node.at)?), self.tree[id].mask))
                }
                Some(_) if refusal.is_none() => {
                    Err(complaint::assigned_binding(node.at, self.text(name.symbol)))
                }
                Some(_) => Err(refused(self)),
                None => Err(match self.meaning(name, node.at)? {
                    Meaning::Host { .. } => refused(self).explained(format!(
                        "`{}` belongs to the host, so a script cannot assign to it",
                        self.tree.symbols.text(name.symbol)
                    )),
                    _ => refused(self)
                        .advising(&format!("`{}` is a constant", self.text(name.symbol))),
                }),
            },
            _ => Err(refused(self)),
        }
    }

    fn slot(&mut self, access: Access) -> Checked<Place<Pending>> {
        let object = self.begin_operand(access.object, None)?;
        let sees_methods = access.kind == AccessKind::Field && self.code.sees_type_methods();
        Ok(match self.string_key(access.key)? {
            Some(key) => Place::Field { object, key, sees_methods },
            None => Place::Index { object, key: self.begin_operand(access.key, None)? },
        })
    }

    fn settle(&mut self, place: Place<Pending>, at: Offset) -> Place<Reg> {
        match place {
            Place::Variable(storage) => Place::Variable(storage),
            Place::Field { object, key, sees_methods } => {
                Place::Field { object: self.finish_operand(object, at), key, sees_methods }
            }
            Place::Index { object, key } => Place::Index {
                object: self.finish_operand(object, at),
                key: self.finish_operand(key, at),
            },
        }
    }

    /// Gives a register with the current value, which is either the place itself or a copy.
    fn fetch(&mut self, place: Place<Reg>, at: Offset) -> Checked<Reg> {
        if let Place::Variable(Storage::Register(register)) = place {
            return Ok(register);
        }
        let to = self.code.allocate(at)?;
        match place {
            Place::Variable(storage) => self.load_variable(to, storage, at),
            Place::Field { object, key, sees_methods } => {
                let read = if sees_methods { Op::GetField } else { Op::GetKey };
                self.code.emit(read(Field::new(to, object, key)), at);
            }
            Place::Index { object, key } => self.code.emit(Op::GetIndex { to, object, key }, at),
        }
        Ok(to)
    }

    fn store(&mut self, place: Place<Reg>, from: Reg, at: Offset) {
        let op = match place {
            Place::Variable(Storage::Register(to)) => return self.code.copy(to, from, at),
            Place::Variable(Storage::Cell(cell)) => Op::SetCell { cell, from },
            // A captured variable that is assigned anywhere is always a cell.
            Place::Variable(Storage::Capture(index) | Storage::CapturedCell(index)) => {
                Op::SetCapturedCell { from, index }
            }
            Place::Field { object, key, .. } => Op::SetField(Field::new(from, object, key)),
            Place::Index { object, key } => Op::SetIndex { object, key, value: from },
        };
        self.code.emit(op, at);
    }
}
