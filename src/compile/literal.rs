//! Arrays, tables, classes and interpolated strings.
//!
//! Each is built in the topmost register, and needs only a few more when registers are scarce.

use ahash::AHashSet;

use super::Compiler;
use super::builder::ConstantKey;
use crate::bytecode::{Constant, Field, MAX_RECORD_FIELDS, Op, Reg};
use crate::syntax::ast::{Expr, ExprId, ExprKind, Member, Members};
use crate::syntax::{Checked, Offset, Symbol, complaint};

const LONGEST_CHUNK: usize = 32;

/// A key that is visibly the same each time that it is written.
#[derive(PartialEq, Eq, Hash)]
enum WrittenKey {
    Name(Symbol),
    Literal(ConstantKey),
}

impl Compiler<'_> {
    /// Evaluates a run of expressions into `first`, the topmost register, and those after it.
    fn fill(&mut self, first: Reg, items: impl IntoIterator<Item = ExprId>) -> Checked<u8> {
        let mut count = 0;
        for item in items {
            match count {
                0 => self.compute(item, first),
                _ => self.push(item).map(drop),
            }?;
            count += 1;
        }
        self.code.free_above(first);
        Ok(count)
    }

    fn chunks<'i>(&self, items: &'i [ExprId]) -> std::slice::Chunks<'i, ExprId> {
        // Taking a quarter leaves room for the literals inside this one.
        items.chunks((self.code.spare_registers() / 4).clamp(1, LONGEST_CHUNK))
    }

    pub(super) fn array(&mut self, items: &[ExprId], to: Reg, at: Offset) -> Checked {
        let mut chunks = self.chunks(items);
        let count = self.fill(to, chunks.next().into_iter().flatten().copied())?;
        self.code.emit(Op::NewArray { to, first: to, count }, at);
        for chunk in chunks {
            let first = self.code.allocate(at)?;
            let count = self.fill(first, chunk.iter().copied())?;
            self.code.emit(Op::ExtendArray { array: to, first, count }, at);
            self.code.free_above(to);
        }
        Ok(())
    }

    pub(super) fn interpolation(&mut self, parts: &[ExprId], to: Reg, at: Offset) -> Checked {
        // Each chunk copies the text so far, which would make a very long string quadratic.
        if parts.len() > LONGEST_CHUNK.pow(2) && self.code.spare_registers() > 0 {
            let (front, back) = parts.split_at(parts.len() / 2);
            self.interpolation(front, to, at)?;
            let next = self.code.allocate(at)?;
            self.interpolation(back, next, at)?;
            self.code.emit(Op::Interpolate { to, first: to, count: 2 }, at);
            self.code.free_above(to);
            return Ok(());
        }
        let mut chunks = self.chunks(parts);
        let count = self.fill(to, chunks.next().into_iter().flatten().copied())?;
        self.code.emit(Op::Interpolate { to, first: to, count }, at);
        for chunk in chunks {
            let next = self.code.allocate(at)?;
            let count = 1 + self.fill(next, chunk.iter().copied())?;
            self.code.emit(Op::Interpolate { to, first: to, count }, at);
            self.code.free_above(to);
        }
        Ok(())
    }

    pub(super) fn table(&mut self, members: Members, to: Reg, at: Offset) -> Checked {
        let list = &self.tree[members.list];
        self.check_keys(list)?;
        if self.is_record(list) {
            let count = self.fill(to, list.iter().map(|member| member.value))?;
            let keys = self.code.output.constants.len() as u32;
            for member in list {
                let key = self.evaluate(member.key)?;
                self.code.output.constants.push(key);
            }
            self.code.emit(Op::NewRecord { to, first: to, count, keys }, at);
        } else {
            self.code.emit(Op::NewTable { to, capacity: list.len() as u32 }, at);
            for member in list {
                let op = match self.string_key(member.key)? {
                    Some(key) => Op::NewField(Field::new(self.operand(member.value)?, to, key)),
                    None => {
                        let (key, value) = self.key_and_value(member.key, member.value)?;
                        Op::NewSlot { object: to, key, value }
                    }
                };
                self.code.emit(op, self.tree[member.key].at);
                self.code.free_above(to);
            }
        }
        self.document(members, to, at);
        Ok(())
    }

    fn is_record(&self, list: &[Member]) -> bool {
        let most_fields = MAX_RECORD_FIELDS.min(self.code.spare_registers());
        let is_string = |key: ExprId| {
            matches!(
                self.tree[key],
                Expr { kind: ExprKind::String(_), is_parenthesized: false, .. }
            )
        };
        self.code.optimizes()
            && (1..=most_fields).contains(&list.len())
            && list.iter().all(|member| is_string(member.key))
    }

    pub(super) fn class(
        &mut self,
        base: Option<ExprId>,
        members: Members,
        class: Reg,
        at: Offset,
    ) -> Checked {
        let base = base.map(|base| self.operand_near(base, Some(class))).transpose()?;
        self.code.emit(Op::NewClass { to: class, base }, at);
        self.document(members, class, at);
        let list = &self.tree[members.list];
        self.check_keys(list)?;
        for member in list {
            let (key, value) = self.key_and_value(member.key, member.value)?;
            let op = Op::NewMember { class, key, value, is_static: member.is_static };
            self.code.emit(op, self.tree[member.key].at);
            self.code.free_above(class);
        }
        Ok(())
    }

    fn key_and_value(&mut self, key: ExprId, value: ExprId) -> Checked<(Reg, Reg)> {
        let pending = self.begin_operand(key, None)?;
        let value = self.operand(value)?;
        Ok((self.finish_operand(pending, self.tree[key].at), value))
    }

    fn document(&mut self, members: Members, object: Reg, at: Offset) {
        if let Some(doc) = members.doc {
            let index = self.code.constant(&self.string(doc));
            self.code.emit(Op::Document { object, index }, at);
        }
    }

    fn check_keys(&self, list: &[Member]) -> Checked {
        let mut seen = AHashSet::with_capacity(list.len());
        for member in list {
            let (key, shown) = match (&self.tree[member.key].kind, self.literal(member.key)) {
                _ if self.tree[member.key].is_parenthesized => continue,
                (ExprKind::Name(name), _) => {
                    (WrittenKey::Name(name.symbol), self.string(name.symbol))
                }
                (_, Some(value)) => (WrittenKey::Literal(ConstantKey::new(&value)), value),
                _ => continue,
            };
            if !seen.insert(key) {
                return Err(complaint::duplicate_key(self.start(member.key), spell(&shown)));
            }
        }
        Ok(())
    }
}

/// How an error message shows a key.
pub(super) fn spell(key: &Constant) -> String {
    match key {
        Constant::Null => "null".to_owned(),
        Constant::Bool(value) => value.to_string(),
        Constant::Int(value) => value.to_string(),
        Constant::Float(value) => value.to_string(),
        Constant::String(text) => String::from_utf8_lossy(text).into_owned(),
        Constant::Object(_) => "(object)".to_owned(),
    }
}
