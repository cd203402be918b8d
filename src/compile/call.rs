//! Calls.
//!
//! A method is looked up before its arguments are evaluated; a local callee is read after them.

use super::builder::Label;
use super::expression::keyed_read;
use super::names::{Meaning, Storage};
use super::{Compiler, complaint};
use crate::bytecode::{Field, Op, Reg, THIS};
use crate::syntax::ast::{Access, AccessKind, Call, ExprId, ExprKind};
use crate::syntax::{Checked, Offset};

/// What is left to do for the callee once the arguments are in place.
#[derive(Clone, Copy)]
enum Callee {
    /// The callee and `this` are both in place.
    Method,
    /// The callee is in place.
    Loaded,
    Variable(Storage),
    Constant(u32),
    Host {
        slot: u32,
    },
}

impl Compiler<'_> {
    /// Leaves the result in `base`, which must be the topmost register.
    pub(super) fn call(&mut self, call: &Call, base: Reg, is_tail: bool, at: Offset) -> Checked {
        let is_fused = self.code.optimizes() && !is_tail && !call.is_null_safe;
        let callee = self.callee(call, base, is_fused)?;
        self.code.free_above(base);
        let (this, arguments) = (self.code.allocate(at)?, &self.tree[call.arguments]);
        for &argument in arguments {
            self.push(argument)?;
        }
        let count = u8::try_from(arguments.len()).map_err(|_| complaint::out_of_registers(at))?;
        let op = match callee {
            Callee::Variable(Storage::Register(callee)) if is_fused => {
                Op::CallLocal { base, count, callee }
            }
            Callee::Variable(Storage::Capture(callee)) if is_fused => {
                Op::CallCapture { base, count, callee }
            }
            Callee::Constant(callee) => Op::CallConstant { base, count, callee },
            Callee::Host { slot } => Op::CallGlobal { base, count, slot },
            _ => {
                if let Callee::Variable(storage) = callee {
                    self.load_variable(base, storage, at);
                }
                if !matches!(callee, Callee::Method) {
                    self.code.copy(this, THIS, at);
                }
                if is_tail { Op::TailCall { base, count } } else { Op::Call { base, count } }
            }
        };
        let mut end = Label::default();
        if call.is_null_safe {
            self.code.jump_with(&mut end, at, |target| Op::JumpIfNull { test: base, target });
        }
        self.code.emit(op, at);
        self.code.place(end);
        Ok(())
    }

    fn callee(&mut self, call: &Call, base: Reg, is_fused: bool) -> Checked<Callee> {
        let (id, at) = (call.callee, self.tree[call.callee].at);
        let storage = match self.tree[id].kind {
            ExprKind::Access(access)
                if !matches!(self.tree[access.object].kind, ExprKind::Base) =>
            {
                self.enum_member(id, access)?;
                self.method(Access { is_null_safe: call.is_null_safe, ..access }, base, at)?;
                return Ok(Callee::Method);
            }
            // In a call, and only there, an outer variable wins over the function's own name.
            ExprKind::Name(name)
                if let Some(outer) = name.variable.filter(|&v| !self.is_local(v)) =>
            {
                Some(self.storage(outer, at)?)
            }
            _ => self.variable_of(id)?,
        };
        match storage {
            Some(shared @ Storage::CapturedCell(_)) => self.load_variable(base, shared, at),
            Some(storage) => return Ok(Callee::Variable(storage)),
            None => return self.computed_callee(id, base, is_fused),
        }
        Ok(Callee::Loaded)
    }

    fn computed_callee(&mut self, id: ExprId, base: Reg, is_fused: bool) -> Checked<Callee> {
        if let ExprKind::Name(name) = self.tree[id].kind
            && is_fused
            && let Meaning::Host { slot } = self.meaning(name, self.tree[id].at)?
        {
            return Ok(Callee::Host { slot });
        }
        match self.known(id)? {
            Some(constant) if is_fused => Ok(Callee::Constant(self.code.constant(&constant))),
            _ => self.compute(id, base).map(|()| Callee::Loaded),
        }
    }

    /// Puts the method in `base` and its receiver in the register after it.
    fn method(&mut self, access: Access, base: Reg, at: Offset) -> Checked {
        let sees_methods = self.code.sees_type_methods();
        if sees_methods
            && access.kind != AccessKind::TypeMethod
            && let Some(key) = self.string_key(access.key)?
        {
            if access.is_null_safe {
                let this = self.push(access.object)?;
                self.code.emit(Op::GetFieldOrNull(Field::new(base, this, key)), at);
            } else {
                let object = self.operand_near(access.object, Some(base))?;
                self.code.emit(Op::GetMethod(Field::new(base, object, key)), at);
            }
            return Ok(());
        }
        let this = self.code.allocate(at)?;
        let object = self.begin_operand(access.object, Some(this))?;
        let key = self.operand(access.key)?;
        let object = self.finish_operand(object, at);
        self.code.copy(this, object, at);
        self.code.emit(keyed_read(access, sees_methods, base, this, key), at);
        Ok(())
    }
}
