//! Constant expressions: which ones are folded, and what they come to.
//!
//! Every operator runs in the environment, so a folded result is the one that the VM would give.

use std::sync::Arc;

use super::literal::spell;
use super::{Compiler, Evaluated, complaint};
use crate::bytecode::Constant;
use crate::syntax::ast::{
    Access, AccessKind, AssignOp, Call, ExprId, ExprKind, LogicalOp, Members, Name,
};
use crate::syntax::{BinaryOp, Checked, Diagnostic, Offset, Symbol, TypeMask, UnaryOp};

pub(super) fn is_truthy(constant: &Constant) -> bool {
    match *constant {
        Constant::Null => false,
        Constant::Bool(value) => value,
        Constant::Int(value) => value != 0,
        Constant::Float(value) => value != 0.0,
        Constant::String(_) | Constant::Object(_) => true,
    }
}

impl Compiler<'_> {
    pub(super) fn string(&self, text: Symbol) -> Constant {
        Constant::String(Arc::clone(self.tree.symbols.bytes(text)))
    }

    pub(super) fn literal(&self, id: ExprId) -> Option<Constant> {
        Some(match self.tree[id].kind {
            ExprKind::Null => Constant::Null,
            ExprKind::Bool(value) => Constant::Bool(value),
            ExprKind::Int(value) => Constant::Int(value),
            ExprKind::Float(value) => Constant::Float(value),
            ExprKind::String(text) => self.string(text),
            _ => return None,
        })
    }

    /// The value of an expression that the language evaluates when compiling.
    #[inline(always)]
    pub(super) fn known(&mut self, id: ExprId) -> Checked<Option<Constant>> {
        match self.tree[id].kind {
            ExprKind::Name(Name { variable: Some(_), .. }) | ExprKind::Call(_) => Ok(None),
            ExprKind::Int(value) => Ok(Some(Constant::Int(value))),
            _ => self.fold(id),
        }
    }

    fn fold(&mut self, id: ExprId) -> Checked<Option<Constant>> {
        let node = &self.tree[id];
        match node.kind {
            ExprKind::Name(name) => return Ok(self.visible_constant(name)),
            ExprKind::Access(access) if node.is_deferred => return self.enum_member(id, access),
            ExprKind::Const(_) => {}
            ExprKind::Unary(..)
            | ExprKind::Binary(..)
            | ExprKind::Logical(..)
            | ExprKind::Conditional { .. }
            | ExprKind::Access(_)
                if !node.is_deferred && self.is_foldable(id)? => {}
            _ => return Ok(self.literal(id)),
        }
        if let Some(value) = self.folded.get(&id) {
            return Ok(Some(value.clone()));
        }
        let value = self.evaluate(id)?;
        self.folded.insert(id, value.clone());
        Ok(Some(value))
    }

    /// Whether this is an operator on constants that no script can tell from its folded result.
    pub(super) fn operates_on_scalars(&mut self, id: ExprId) -> Checked<bool> {
        let (ExprKind::Unary(_, left @ right) | ExprKind::Binary(_, left, right)) =
            self.tree[id].kind
        else {
            return Ok(false);
        };
        let is_scalar = |value| !matches!(value, None | Some(Constant::Object(_)));
        Ok(is_scalar(self.known(left)?) && is_scalar(self.known(right)?))
    }

    /// A field of a frozen constant table is checked, and folded if it is data, in any position.
    pub(super) fn enum_member(&mut self, id: ExprId, access: Access) -> Checked<Option<Constant>> {
        let ExprKind::Name(name) = self.tree[access.object].kind else { return Ok(None) };
        if access.kind != AccessKind::Field || access.is_null_safe {
            return Ok(None);
        }
        let Some(table) = self.visible_constant(name) else { return Ok(None) };
        let info = self.environment.describe(&table);
        if info.mask != TypeMask::TABLE || !info.is_frozen {
            return Ok(None);
        }
        let key = self.evaluate(access.key)?;
        let member = self.environment.get(&table, &key);
        let Some(member) = self.located(member, id)? else {
            let error = complaint::missing_enum_member(self.start(id), spell(&key));
            return Err(self.suggest_member(error, &table, &key));
        };
        let active =
            TypeMask::FUNCTION | TypeMask::GENERATOR | TypeMask::CLASS | TypeMask::INSTANCE;
        Ok((!self.environment.describe(&member).mask.intersects(active)).then_some(member))
    }

    fn is_foldable(&mut self, id: ExprId) -> Checked<bool> {
        if let Some(answer) = self.foldable[id.index()] {
            return Ok(answer);
        }
        self.nesting.enter(self.tree[id].at)?;
        let answer = match self.tree[id].kind {
            ExprKind::Name(name) => self.visible_constant(name).is_some(),
            ExprKind::Unary(UnaryOp::Clone, _) => false,
            ExprKind::Unary(_, operand) | ExprKind::Const(operand) => self.is_foldable(operand)?,
            ExprKind::Binary(_, left, right)
            | ExprKind::Logical(_, left, right)
            | ExprKind::Access(Access { object: left, key: right, .. }) => {
                self.is_foldable(left)? && self.is_foldable(right)?
            }
            ExprKind::Conditional { test, then, otherwise } => {
                self.is_foldable(test)? && self.is_foldable(then)? && self.is_foldable(otherwise)?
            }
            _ => self.literal(id).is_some(),
        };
        self.nesting.leave();
        self.foldable[id.index()] = Some(answer);
        Ok(answer)
    }

    fn located<T>(&self, result: Evaluated<T>, id: ExprId) -> Checked<T> {
        result.map_err(|cause| complaint::failed_operation(self.start(id), cause))
    }

    /// The value of an expression that has to be constant.
    pub(super) fn evaluate(&mut self, id: ExprId) -> Checked<Constant> {
        let tree = self.tree;
        self.enter(tree[id].at)?;
        let value = match &tree[id].kind {
            &ExprKind::Name(name) => self.evaluate_name(name, tree[id].at),
            &ExprKind::Const(operand) => self.evaluate(operand),
            &ExprKind::Unary(op, operand) if op != UnaryOp::Clone => {
                self.evaluate_unary(op, operand)
            }
            &ExprKind::Binary(op, left, right) => self.evaluate_binary(id, op, left, right),
            &ExprKind::Logical(op, left, right) => self.evaluate_logical(op, left, right),
            &ExprKind::Conditional { test, then, otherwise } => self
                .evaluate(test)
                .and_then(|test| self.evaluate(if is_truthy(&test) { then } else { otherwise })),
            &ExprKind::Access(access) => self.evaluate_access(id, access).map(|(_, value)| value),
            ExprKind::Call(call) => self.evaluate_call(id, call),
            &ExprKind::Interpolation(parts) => self.evaluate_interpolation(&tree[parts]),
            &ExprKind::Array(items) => self.evaluate_array(id, &tree[items]),
            &ExprKind::Table(members) => self.constant_table(tree[members], tree[id].at),
            &ExprKind::Function(function) => self.constant_function(&tree[function]),
            _ => self.literal(id).ok_or_else(|| self.not_constant(id)),
        };
        self.nesting.leave();
        value
    }

    fn not_constant(&self, id: ExprId) -> Box<Diagnostic> {
        let what = match self.tree[id].kind {
            ExprKind::This => return complaint::name_not_constant(self.start(id), "this"),
            ExprKind::Base => "base expression",
            ExprKind::Root => "root table access expression",
            ExprKind::Step { .. } => "increment expression",
            ExprKind::Assign { op: AssignOp::Set, .. } => "assignment expression",
            ExprKind::Assign { op: AssignOp::NewSlot, .. } => "new slot expression",
            ExprKind::Assign { .. } => "compound arithmetic expression",
            ExprKind::Class { .. } => "class declaration",
            ExprKind::Block(_) => "code block expression",
            _ => "this unary expression",
        };
        complaint::not_constant(self.start(id), what)
    }

    fn evaluate_name(&mut self, name: Name, at: Offset) -> Checked<Constant> {
        self.named_constant(name.symbol).ok_or_else(|| {
            let text = self.tree.symbols.text(name.symbol);
            let error = complaint::name_not_constant(at, &text);
            match self.outer_name(name.symbol) {
                _ if name.variable.is_some() => error.advising("declare it with `const`"),
                Some(_) => error.advising("the host may replace it, so use `let` or `static`"),
                None => self.suggest_name(error, &text),
            }
        })
    }

    fn evaluate_unary(&mut self, op: UnaryOp, operand: ExprId) -> Checked<Constant> {
        let value = self.evaluate(operand)?;
        let result = match op {
            UnaryOp::BitNot if !matches!(value, Constant::Int(_)) => {
                Err("attempt to perform a bitwise op on a non-integer".into())
            }
            _ => self.environment.unary(op, &value),
        };
        self.located(result, operand)
    }

    fn evaluate_binary(
        &mut self,
        id: ExprId,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
    ) -> Checked<Constant> {
        let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
        let result = match op {
            BinaryOp::InstanceOf if self.environment.describe(&right).mask != TypeMask::CLASS => {
                Err("checking instance with non-class".into())
            }
            _ => self.environment.binary(op, &left, &right),
        };
        self.located(result, id)
    }

    /// Both operands must be constant, so neither is skipped.
    fn evaluate_logical(
        &mut self,
        op: LogicalOp,
        left: ExprId,
        right: ExprId,
    ) -> Checked<Constant> {
        let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
        let is_settled = match op {
            LogicalOp::And => !is_truthy(&left),
            LogicalOp::Or => is_truthy(&left),
            LogicalOp::Coalesce => !matches!(left, Constant::Null),
        };
        Ok(if is_settled { left } else { right })
    }

    /// Gives the receiver and the value.
    fn evaluate_access(&mut self, id: ExprId, access: Access) -> Checked<(Constant, Constant)> {
        let (object, key) = (self.evaluate(access.object)?, self.evaluate(access.key)?);
        let found = match (access.kind, &key) {
            (AccessKind::TypeMethod, Constant::String(name)) => {
                Ok(self.environment.type_method(&object, name))
            }
            _ => self.environment.get(&object, &key),
        };
        match self.located(found, id)? {
            Some(value) => Ok((object, value)),
            None if access.is_null_safe => Ok((object, Constant::Null)),
            None => {
                let error = self.missing_member(id, access, &key);
                Err(self.suggest_member(error, &object, &key))
            }
        }
    }

    fn missing_member(&mut self, id: ExprId, access: Access, key: &Constant) -> Box<Diagnostic> {
        let name = spell(key);
        if access.kind != AccessKind::Index {
            return complaint::missing_field(self.start(id), name);
        }
        let kind = match key {
            Constant::Int(_) => "integer".to_owned(),
            _ => self.environment.describe(key).mask.to_string(),
        };
        complaint::missing_slot(self.start(access.key), kind, name)
    }

    fn suggest_member(
        &mut self,
        error: Box<Diagnostic>,
        object: &Constant,
        key: &Constant,
    ) -> Box<Diagnostic> {
        let members = self.environment.members(object).unwrap_or_default();
        error.suggesting(&spell(key), members.iter().map(|(name, _)| String::from_utf8_lossy(name)))
    }

    fn evaluate_call(&mut self, id: ExprId, call: &Call) -> Checked<Constant> {
        if call.is_null_safe {
            return Err(complaint::null_safe_call(self.start(id)));
        }
        let (this, callee) = match self.tree[call.callee].kind {
            ExprKind::Access(access) => self.evaluate_access(call.callee, access)?,
            _ => (Constant::Null, self.evaluate(call.callee)?),
        };
        if !self.environment.describe(&callee).is_pure {
            return Err(complaint::impure_call(self.start(id)));
        }
        let arguments = self.evaluate_all(&self.tree[call.arguments])?;
        let result = self.environment.call(&callee, &this, &arguments);
        result.map_err(|cause| complaint::failed_call(self.start(id), cause))
    }

    fn evaluate_all(&mut self, items: &[ExprId]) -> Checked<Vec<Constant>> {
        items.iter().map(|&item| self.evaluate(item)).collect()
    }

    fn evaluate_array(&mut self, id: ExprId, items: &[ExprId]) -> Checked<Constant> {
        let items = self.evaluate_all(items)?;
        let array = self.environment.array(&items);
        self.located(array, id)
    }

    fn evaluate_interpolation(&mut self, parts: &[ExprId]) -> Checked<Constant> {
        let (empty, mut joined) = (Constant::String(Arc::default()), Vec::new());
        for &part in parts {
            let value = self.evaluate(part)?;
            let text = self.environment.binary(BinaryOp::Add, &empty, &value);
            if let Constant::String(text) = self.located(text, part)? {
                self.spend(1, text.len(), self.tree[part].at)?;
                joined.extend_from_slice(&text);
            }
        }
        Ok(Constant::String(joined.into()))
    }

    pub(super) fn constant_table(&mut self, members: Members, at: Offset) -> Checked<Constant> {
        let mut slots = Vec::with_capacity(self.tree[members.list].len());
        for member in &self.tree[members.list] {
            slots.push((self.evaluate(member.key)?, self.evaluate(member.value)?));
        }
        self.environment.table(&slots).map_err(|message| Diagnostic::new(at, message))
    }
}
