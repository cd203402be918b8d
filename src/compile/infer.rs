//! The types that an expression can have, checked against annotations.
//!
//! `TypeMask::ANY` means "not known", and leaves the check to run time. Inference never fails.

use super::{Compiler, complaint};
use crate::bytecode::Reg;
use crate::syntax::ast::{Call, ExprId, ExprKind, LogicalOp, Name};
use crate::syntax::{BinaryOp, Checked, Offset, TypeMask, UnaryOp};

const UNKNOWN: TypeMask = TypeMask::ANY;

/// What is known of a callee.
#[derive(Clone, Copy)]
struct Callee {
    is_async: bool,
    result: TypeMask,
}

impl Compiler<'_> {
    /// Checks the value of `id`, which is in `value`, now if possible and otherwise when it runs.
    pub(super) fn check_value(
        &mut self,
        id: ExprId,
        value: Reg,
        mask: TypeMask,
        at: Offset,
    ) -> Checked {
        if !self.proves_type(id, mask, at)? {
            self.code.check_type(value, mask, at);
        }
        Ok(())
    }

    /// Whether the expression is known to fit `mask`. Being known not to fit is an error.
    pub(super) fn proves_type(&mut self, id: ExprId, mask: TypeMask, at: Offset) -> Checked<bool> {
        if mask == TypeMask::ANY {
            return Ok(true);
        }
        if let ExprKind::Call(call) = &self.tree[id].kind
            && !mask.contains(TypeMask::INSTANCE)
            && self.known_callee(call).is_some_and(|callee| callee.is_async)
        {
            let name = match self.tree[call.callee].kind {
                ExprKind::Name(name) => self.tree.symbols.text(name.symbol),
                _ => "the function".into(),
            };
            return Err(complaint::missing_await(at, mask, name));
        }
        let found = self.infer(id);
        if found != UNKNOWN && !mask.contains(found) {
            return Err(complaint::wrong_type(at, found, mask));
        }
        // An empty set, as for the negation of a string, proves nothing about what runs.
        Ok(found != UNKNOWN && !found.is_empty())
    }

    fn infer(&mut self, id: ExprId) -> TypeMask {
        if let Some(&mask) = self.inferred.get(&id) {
            return mask;
        }
        if self.nesting.enter(self.tree[id].at).is_err() {
            return UNKNOWN;
        }
        let mask = self.infer_afresh(id);
        self.nesting.leave();
        self.inferred.insert(id, mask);
        mask
    }

    fn infer_afresh(&mut self, id: ExprId) -> TypeMask {
        let tree = self.tree;
        match tree[id].kind {
            ExprKind::Null => TypeMask::NULL,
            ExprKind::Bool(_) | ExprKind::Unary(UnaryOp::Not, _) => TypeMask::BOOL,
            ExprKind::Int(_) | ExprKind::Unary(UnaryOp::BitNot, _) => TypeMask::INT,
            ExprKind::Float(_) => TypeMask::FLOAT,
            ExprKind::String(_) | ExprKind::Unary(UnaryOp::TypeOf, _) => TypeMask::STRING,
            ExprKind::Array(_) => TypeMask::ARRAY,
            ExprKind::Table(_) | ExprKind::Root => TypeMask::TABLE,
            ExprKind::Class { .. } => TypeMask::CLASS,
            ExprKind::Function(_) => TypeMask::FUNCTION,
            ExprKind::Name(name) => self.infer_name(name),
            ExprKind::Unary(UnaryOp::Clone, operand)
            | ExprKind::Static(operand)
            | ExprKind::Const(operand) => self.infer(operand),
            ExprKind::Unary(UnaryOp::Negate, operand) | ExprKind::Step { target: operand, .. } => {
                let mask = self.infer(operand);
                if mask.contains(TypeMask::INSTANCE) { UNKNOWN } else { mask & TypeMask::NUMBER }
            }
            ExprKind::Binary(op, left, right) => self.infer_binary(op, left, right),
            ExprKind::Logical(op, left, right) => {
                without_null(self.infer(left), op == LogicalOp::Coalesce) | self.infer(right)
            }
            ExprKind::Conditional { test, then, otherwise } => {
                without_null(self.infer(then), self.tests_null(test, BinaryOp::NotEqual))
                    | without_null(self.infer(otherwise), self.tests_null(test, BinaryOp::Equal))
            }
            ExprKind::Call(ref call) => self.infer_call(call),
            ExprKind::Await(future) if let ExprKind::Call(call) = &tree[future].kind => {
                let callee = self.known_callee(call).filter(|callee| callee.is_async);
                callee.map_or(UNKNOWN, |callee| callee.result)
            }
            _ => UNKNOWN,
        }
    }

    fn tests_null(&self, test: ExprId, wanted: BinaryOp) -> bool {
        let is_null = |id: ExprId| matches!(self.tree[id].kind, ExprKind::Null);
        matches!(self.tree[test].kind, ExprKind::Binary(op, left, right)
            if op == wanted && (is_null(left) || is_null(right)))
    }

    fn infer_name(&mut self, name: Name) -> TypeMask {
        let Some(id) = name.variable.filter(|_| !self.is_own_name(name)) else {
            let constant = self.visible_constant(name);
            return constant.map_or(UNKNOWN, |value| self.environment.describe(&value).mask);
        };
        let variable = &self.tree[id];
        let initializer = self.variables[id.index()].initializer;
        (initializer.filter(|_| !variable.is_assignable))
            .map(|value| self.infer(value))
            .filter(|&mask| mask != UNKNOWN)
            .unwrap_or(variable.mask)
    }

    fn infer_binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> TypeMask {
        use BinaryOp::*;
        match op {
            Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual | In | InstanceOf => {
                return TypeMask::BOOL;
            }
            Compare | BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight | ShiftRightUnsigned => {
                return TypeMask::INT;
            }
            Add | Sub | Mul | Div | Mod => {}
        }
        let (left, right) = (self.infer(left), self.infer(right));
        let both = left | right;
        if both.contains(TypeMask::INSTANCE) {
            UNKNOWN
        } else if op == Add && (left == TypeMask::STRING || right == TypeMask::STRING) {
            TypeMask::STRING
        } else if !TypeMask::NUMBER.contains(both) {
            UNKNOWN
        } else if both.contains(TypeMask::FLOAT) {
            TypeMask::FLOAT
        } else {
            TypeMask::INT
        }
    }

    fn infer_call(&mut self, call: &Call) -> TypeMask {
        if let (ExprKind::Name(name), &[argument]) =
            (&self.tree[call.callee].kind, &self.tree[call.arguments])
            && name.variable.is_none()
            && self.tree.symbols.text(name.symbol) == "freeze"
        {
            return self.infer(argument);
        }
        let result = match self.known_callee(call) {
            Some(callee) if callee.is_async => TypeMask::INSTANCE,
            Some(callee) => callee.result,
            None => UNKNOWN,
        };
        if call.is_null_safe { result | TypeMask::NULL } else { result }
    }

    fn known_callee(&mut self, call: &Call) -> Option<Callee> {
        let definition = match self.tree[call.callee].kind {
            ExprKind::Name(Name { variable: Some(id), .. }) => {
                self.variables[id.index()].initializer?
            }
            ExprKind::Name(name) => {
                let constant = self.visible_constant(name)?;
                let info = self.environment.describe(&constant);
                return Some(Callee { is_async: info.is_async, result: info.result });
            }
            _ => call.callee,
        };
        match &self.tree[definition].kind {
            &ExprKind::Function(function) => {
                let function = &self.tree[function];
                Some(Callee { is_async: function.attributes.is_async, result: function.result })
            }
            ExprKind::Class { .. } => Some(Callee { is_async: false, result: TypeMask::INSTANCE }),
            _ => None,
        }
    }
}

fn without_null(mask: TypeMask, is_excluded: bool) -> TypeMask {
    if is_excluded && mask != UNKNOWN { mask - TypeMask::NULL } else { mask }
}
