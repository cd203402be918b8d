//! Functions: their prologues, closures and finished prototypes.
//!
//! A generator or a task checks its arguments when it is called, and unpacks them when it starts.

use std::sync::Arc;

use super::builder::Builder;
use super::{Compiler, complaint};
use crate::bytecode::{CaptureSource, Constant, Op, Parameter, Proto, Reg, Signature};
use crate::syntax::ast::{Function, StmtKind};
use crate::syntax::{Checked, Diagnostic, Offset, TypeMask, UnaryOp};

/// Even an empty function has a prototype, and then linked code, as large as this many steps make.
const STEPS_PER_FUNCTION: usize = 56;

impl<'a> Compiler<'a> {
    /// Makes a closure in `to`, the topmost register.
    pub(super) fn closure(&mut self, function: &'a Function, to: Reg) -> Checked {
        let mut is_first = true;
        for parameter in &function.parameters {
            let Some(default) = parameter.default else { continue };
            let variable = &self.tree[parameter.variable];
            self.proves_type(default, variable.mask, variable.at)?;
            match std::mem::take(&mut is_first) {
                true => self.compute(default, to),
                false => self.push(default).map(drop),
            }?;
        }
        let child = self.code.output.children.len() as u32;
        self.child(function)?;
        self.code.emit(Op::NewClosure { to, defaults: to, child }, function.at);
        Ok(())
    }

    pub(super) fn constant_function(&mut self, function: &'a Function) -> Checked<Constant> {
        let defaults = function.parameters.iter().filter_map(|parameter| parameter.default);
        let defaults = defaults.map(|id| self.evaluate(id)).collect::<Checked<Vec<_>>>()?;
        self.enter_function(function);
        self.function_body(function, false)?;
        self.make_constant_function(&defaults, function.at)
    }

    fn make_constant_function(&mut self, defaults: &[Constant], at: Offset) -> Checked<Constant> {
        let proto = self.leave_function();

        if let Some(outer) = proto.captures.iter().find(|it| it.source != CaptureSource::BaseClass)
        {
            return Err(complaint::captures_variable(at, &outer.name));
        }
        self.environment.function(proto, defaults).map_err(|message| Diagnostic::new(at, message))
    }

    fn child(&mut self, function: &'a Function) -> Checked {
        self.enter_function(function);
        self.function_body(function, false)?;
        self.adopt_function();
        Ok(())
    }

    // These steps are functions of their own to keep large values out of the recursion's frames.

    fn enter_function(&mut self, function: &'a Function) {
        self.uncharged += STEPS_PER_FUNCTION;
        let buffers = self.spare_buffers.pop().unwrap_or_default();
        let inner = Builder::new(function, self.code.flags, buffers);
        self.enclosing.push(std::mem::replace(&mut self.code, inner));
    }

    pub(super) fn leave_function(&mut self) -> Proto {
        let proto = self.finish();
        if let Some(outer) = self.enclosing.pop() {
            let inner = std::mem::replace(&mut self.code, outer);
            self.spare_buffers.push(inner.output.recycled());
        }
        proto
    }

    fn adopt_function(&mut self) {
        let proto = self.leave_function();
        self.code.output.children.push(proto);
    }

    pub(super) fn function_body(&mut self, function: &Function, returns_last: bool) -> Checked {
        let scope = self.open_scope();
        self.prologue(function)?;
        let tree = self.tree;
        let last =
            tree[function.body].iter().rfind(|&&id| !matches!(tree[id].kind, StmtKind::Empty));
        for id in &tree[function.body] {
            match tree[*id].kind {
                StmtKind::Expression(result) if returns_last && Some(id) == last => {
                    let from = self.operand(result)?;
                    self.code.emit(Op::Return { from }, tree[*id].at);
                }
                _ => self.statement(*id)?,
            }
        }
        self.code.emit(Op::ReturnNull, function.end);
        self.close_scope(scope)
    }

    fn prologue(&mut self, function: &Function) -> Checked {
        let tree = self.tree;
        let named = function.parameters.iter().map(|p| (p.variable, tree[p.variable].mask));
        let all = named.chain(function.vargv.map(|vargv| (vargv.variable, vargv.element_mask)));
        for (id, mask) in all.clone() {
            let value = self.code.allocate(tree[id].at)?;
            self.variables[id.index()].register = value;
            if mask != TypeMask::ANY {
                self.code.emit(Op::CheckParameter { value, mask }, tree[id].at);
            }
        }
        for (id, _) in all {
            self.bind(id, self.variables[id.index()].register);
        }
        if self.code.can_suspend {
            let op = if function.attributes.is_async { Op::MakeTask } else { Op::MakeGenerator };
            self.code.emit(op, function.at);
        }
        for parameter in &function.parameters {
            if let Some(pattern) = &parameter.pattern {
                self.declare_fields(pattern)?;
                self.unpack(pattern, self.variables[parameter.variable.index()].register)?;
            }
        }

        Ok(())
    }

    fn finish(&mut self) -> Proto {
        let (function, output) = (self.code.function, &self.code.output);
        let is_effect_free = output.handlers.is_empty() && output.ops.iter().all(is_pure);
        let signature = self.signature(function, is_effect_free);
        let output = &mut self.code.output;
        // The variable behind a pattern has a name that no script can write.
        output.locals.retain(|local| !local.name.starts_with('@'));
        // An inner `try` ends before the one around it, so this keeps the innermost first.
        output.handlers.sort_by_key(|handler| handler.covers.end);
        Proto {
            signature,
            ops: drained(&mut output.ops),
            offsets: drained(&mut output.offsets),
            constants: drained(&mut output.constants),
            children: drained(&mut output.children),
            frame_size: output.frame_size,
            memo_count: output.memo_count,
            captures: drained(&mut output.captures),
            handlers: drained(&mut output.handlers),
            locals: drained(&mut output.locals),
            source: Arc::clone(self.source),
            offset: function.body_at,
        }
    }

    fn signature(&mut self, function: &Function, is_effect_free: bool) -> Signature {
        let tree = self.tree;
        let variables = function.parameters.iter().map(|parameter| &tree[parameter.variable]);
        Signature {
            name: self.shared_text(function.name),
            parameters: variables
                .map(|variable| Parameter {
                    name: self.shared_text(variable.name),
                    mask: variable.mask,
                })
                .collect(),
            default_count: function.parameters.iter().filter(|p| p.default.is_some()).count() as u8,
            variadic: function.vargv.map(|vargv| vargv.element_mask),
            result: function.result,
            is_pure: function.attributes.is_pure || is_effect_free,
            is_nodiscard: function.attributes.is_nodiscard,
            is_async: function.attributes.is_async,
            doc: function.doc.map(|doc| Arc::clone(tree.symbols.bytes(doc))),
        }
    }
}

/// Moves the items to a vector of just their size, and keeps the buffer.
fn drained<T>(buffer: &mut Vec<T>) -> Vec<T> {
    let mut exact = Vec::with_capacity(buffer.len());
    exact.append(buffer);
    exact
}

/// Whether a function may be pure, without saying so, and still contain this instruction.
fn is_pure(op: &Op) -> bool {
    use Op::*;
    #[rustfmt::skip]
    let has_effect = matches!(
        op,
        LoadGlobal { .. } | GetCapture { .. } | GetCapturedCell { .. } | SetCapturedCell { .. }
            | SetField(_) | NewField(_) | SetIndex { .. } | NewSlot { .. } | Delete { .. }
            | NewClosure { .. } | NewTable { .. } | NewRecord { .. } | NewArray { .. }
            | NewClass { .. } | Interpolate { .. }
            | Unary { op: UnaryOp::Clone, .. }
            | Call { .. } | CallLocal { .. } | CallCapture { .. } | CallConstant { .. }
            | CallGlobal { .. } | TailCall { .. } | Throw { .. }
            | MakeGenerator | MakeTask | Resume { .. }
    );
    !has_effect
}
