//! Bytecode that has been linked to a heap.
//!
//! It is kept apart from the arena so that the VM can run it while changing objects, but it is
//! collected with them: code lives while a closure, a frame or its parent refers to it.

use std::cell::Cell;
use std::sync::Arc;

use super::{CallSite, Closure, Heap, Raw, buffer_bytes};
use crate::bytecode::{CaptureSource, Constant, Field, Op, Proto, mark_array_calls};

pub(crate) type CodeId = u32;

/// Marks a key of `?.` that is also the name of a type method.
const TYPE_METHOD: u32 = 1 << 31;

pub(crate) struct Code {
    pub ops: Box<[Op]>,
    pub constants: Box<[Raw]>,
    /// For each instruction that names a field, the index of its key among the constants.
    keys: Box<[u32]>,
    pub children: Box<[CodeId]>,
    pub memos: Box<[Cell<Raw>]>,
    pub plain_arity: u16,
    pub base_capture: Option<u16>,
    /// All that running does not need: its `ops`, `constants` and `children` are empty.
    pub proto: Box<Proto>,
}

impl Code {
    /// The key of the field instruction before `pc`.
    #[inline]
    pub fn key_before(&self, pc: usize) -> Raw {
        self.constants[(self.keys[pc - 1] & !TYPE_METHOD) as usize]
    }

    /// Whether the field instruction before `pc` might mean a type method.
    #[inline]
    pub fn names_type_method(&self, pc: usize) -> bool {
        self.keys[pc - 1] & TYPE_METHOD != 0
    }

    #[inline(always)]
    pub fn is_variadic(&self) -> bool {
        self.plain_arity == Closure::NEVER_PLAIN
    }

    /// Where the instruction before `pc` came from.
    pub fn site(&self, pc: u32) -> CallSite {
        let offset = self.proto.offsets.get((pc as usize).wrapping_sub(1));
        CallSite {
            function: Arc::clone(&self.proto.signature.name),
            source: Arc::clone(&self.proto.source),
            offset: offset.copied().unwrap_or(self.proto.offset),
        }
    }

    pub fn closure(&self, id: CodeId, captures: Box<[Raw]>) -> Closure {
        let Self { plain_arity, base_capture, .. } = *self;
        Closure { captures, code: id, plain_arity, is_bound: false, base_capture }
    }

    fn bytes(&self) -> usize {
        // Names, handlers and captures, and the allocations of the shorter lists.
        const PER_NAME: usize = 64;
        let Proto { source, locals, captures, handlers, signature, .. } = &*self.proto;
        let names = locals.len() + captures.len() + handlers.len() + signature.parameters.len();
        buffer_bytes::<(Self, Proto)>(1)
            + buffer_bytes::<(Op, u32, u32)>(self.ops.len())
            + buffer_bytes::<Raw>(self.constants.len() + self.memos.len() + self.children.len())
            + (names + 2) * PER_NAME
            + super::fault::share_of(source)
    }
}

#[derive(Default)]
pub(crate) struct Program {
    codes: Vec<Option<Code>>,
    free: Vec<CodeId>,
}

impl Program {
    #[inline(always)]
    pub fn get(&self, id: CodeId) -> Option<&Code> {
        self.codes.get(id as usize)?.as_ref()
    }

    /// Links a function and its children. `objects` are what [`Constant::Object`] refers to.
    pub fn link(
        &mut self,
        heap: &mut Heap,
        mut proto: Proto,
        objects: &[Raw],
        is_type_method: &impl Fn(&[u8]) -> bool,
    ) -> CodeId {
        let children = std::mem::take(&mut proto.children);
        let children = children
            .into_iter()
            .map(|child| self.link(heap, child, objects, is_type_method))
            .collect();
        let constants = std::mem::take(&mut proto.constants);
        let constants: Box<[Raw]> =
            constants.iter().map(|constant| heap.constant(constant, objects)).collect();
        let mut ops = std::mem::take(&mut proto.ops).into_boxed_slice();
        mark_array_calls(&mut ops, |index| heap.bytes(constants[index as usize]));
        let link_field = |op: &mut Op| {
            let is_null_safe = matches!(op, Op::GetFieldOrNull(_));
            let Some(field) = op.field_mut() else { return 0 };
            let (index, key) = (field.key(), constants[field.key() as usize]);
            *field = Field::new(field.value, field.object, key.id());
            if is_null_safe && is_type_method(heap.bytes(key)) {
                index | TYPE_METHOD
            } else {
                index
            }
        };
        let keys = ops.iter_mut().map(link_field).collect();
        let base = proto.captures.iter().position(|it| it.source == CaptureSource::BaseClass);
        let code = Code {
            ops,
            keys,
            constants,
            children,
            memos: vec![Cell::new(Raw::VACANT); proto.memo_count.into()].into(),
            plain_arity: match proto.signature.variadic {
                None => proto.signature.parameters.len() as u16,
                Some(_) => Closure::NEVER_PLAIN,
            },
            base_capture: base.map(|position| position as u16),
            proto: Box::new(proto),
        };
        heap.meter.add_bytes(code.bytes());
        let id = self.free.pop().unwrap_or_else(|| {
            self.codes.push(None);
            self.codes.len() as CodeId - 1
        });
        self.codes[id as usize] = Some(code);
        id
    }

    /// Makes every `static` expression evaluate again.
    pub fn reset_memos(&self) {
        let memos = self.codes.iter().flatten().flat_map(|code| &code.memos);
        memos.for_each(|memo| memo.set(Raw::VACANT));
    }

    pub fn len(&self) -> usize {
        self.codes.len()
    }

    /// Frees the code that was not reached, and gives the bytes of the rest.
    pub(super) fn sweep(&mut self, reached: &[bool]) -> usize {
        for ((code, id), &reached) in self.codes.iter_mut().zip(0..).zip(reached) {
            if !reached && code.take().is_some() {
                self.free.push(id);
            }
        }
        self.codes.iter().flatten().map(|code| code.bytes()).sum()
    }
}

impl Heap {
    pub fn constant(&mut self, constant: &Constant, objects: &[Raw]) -> Raw {
        match *constant {
            Constant::Null => Raw::NULL,
            Constant::Bool(value) => Raw::bool(value),
            Constant::Int(value) => Raw::int(value),
            Constant::Float(value) => Raw::float(value),
            Constant::String(ref bytes) => self.intern(bytes),
            Constant::Object(index) => objects[index as usize],
        }
    }
}
