//! Mark-and-sweep collection of the object arena.
//!
//! Marking uses a work list, so data of any depth is safe. A stale key in a dead register is
//! harmless: its generation no longer matches, and it is skipped.

use slotmap::{DefaultKey, Key, SlotMap};

use super::{CodeId, Entry, Fiber, Heap, Object, Program, Raw, Root, RunState, arena_key};

/// One bit for each slot of the arena.
#[derive(Default)]
pub(super) struct Marks {
    words: Vec<u64>,
    slot_count: usize,
}

impl Marks {
    /// How many slots the arena was known to have at the last collection.
    pub fn slot_count(&self) -> usize {
        self.slot_count
    }

    #[inline(always)]
    fn get(&self, id: u32) -> bool {
        self.words.get(id as usize / 64).is_some_and(|word| word >> (id % 64) & 1 != 0)
    }

    #[inline(always)]
    fn set(&mut self, id: u32) {
        if let Some(word) = self.words.get_mut(id as usize / 64) {
            *word |= 1 << (id % 64);
        }
    }
}

/// Receives the values that a root or a userdata holds.
pub(crate) struct Tracer<'a> {
    marks: &'a mut Marks,
    pending: Vec<u64>,
    pending_code: Vec<CodeId>,
    held: &'a [Root],
}

impl Tracer<'_> {
    #[inline(always)]
    pub fn value(&mut self, value: Raw) {
        if value.is_object() && !self.marks.get(value.id()) {
            self.pending.push(value.bits());
        }
    }

    pub fn values(&mut self, values: impl IntoIterator<Item = Raw>) {
        values.into_iter().for_each(|value| self.value(value));
    }

    pub fn fiber(&mut self, fiber: &Fiber) {
        self.values(fiber.stack.iter().take(fiber.top).copied());
        self.pending_code.extend(fiber.frames.iter().map(|frame| frame.code));
    }

    /// Marks what the host holds, leaving out the handles that only userdata hold.
    fn handles(&mut self, objects: &SlotMap<DefaultKey, Object>, userdata: &[Raw]) {
        let mut counts = vec![0; self.held.len()];
        for value in userdata {
            if let Some(Object::UserData(userdata)) = objects.get(arena_key(value.bits())) {
                userdata.for_each_handle(|root| {
                    root.position_in(self.held).inspect(|&position| counts[position] += 1);
                });
            }
        }
        // Too many reports are a mistake, and keeping the object is the safe answer to it.
        let outside = self
            .held
            .iter()
            .zip(counts)
            .filter(|(root, seen)| root.holders() != *seen && root.holders() > 0);
        self.values(outside.map(|(root, _)| root.value));
    }

    /// Marks all that is reachable from the values reported so far, and gives its bytes.
    fn drain(
        &mut self,
        objects: &SlotMap<DefaultKey, Object>,
        program: &Program,
        reached: &mut [bool],
    ) -> usize {
        let mut bytes = 0;
        loop {
            while let Some(key) = self.pending.pop() {
                let Some(object) = objects.get(arena_key(key)) else { continue };
                if self.marks.get(key as u32) {
                    continue;
                }
                self.marks.set(key as u32);
                bytes += object.bytes();
                object.for_each_value(|value| self.value(value));
                let code = match object {
                    Object::Closure(closure) => closure.code,
                    Object::Generator(generator) => generator.code,
                    Object::Thread(thread) => {
                        self.fiber(&thread.fiber);
                        continue;
                    }
                    Object::UserData(userdata) => {
                        userdata.payload.iter().for_each(|payload| payload.trace(self));
                        userdata.for_each_handle(|root| {
                            root.position_in(self.held).inspect(|_| self.value(root.value));
                        });
                        continue;
                    }
                    _ => continue,
                };
                if !reached[code as usize] {
                    self.pending_code.push(code);
                }
            }
            let Some(id) = self.pending_code.pop() else { return bytes };
            if let (false, Some(code)) =
                (std::mem::replace(&mut reached[id as usize], true), program.get(id))
            {
                self.values(code.constants.iter().copied());
                self.values(code.memos.iter().map(|memo| memo.get()));
                self.pending_code.extend(&code.children);
            }
        }
    }
}

impl Object {
    /// Visits what this holds, apart from code, a thread's stack and a userdata's Rust value.
    #[inline(always)]
    pub(super) fn for_each_value(&self, mut visit: impl FnMut(Raw)) {
        let mut visit_entry = |entry: &Entry| {
            visit(entry.key());
            visit(entry.value());
        };
        match self {
            Self::Table(slots) => match &slots.extra {
                None => slots.small.iter().for_each(visit_entry),
                Some(extra) => {
                    slots.entries().for_each(visit_entry);
                    [extra.delegate, extra.doc].into_iter().for_each(visit);
                }
            },
            Self::Instance(instance) => {
                instance.fields.iter().for_each(|entry| visit(entry.value()));
                visit(instance.class());
            }
            Self::Class(class) => {
                class.fields.entries().chain(class.shared.entries()).for_each(&mut visit_entry);
                let others = [class.base, class.doc, class.constructor];
                class.metamethods.into_iter().chain(others).for_each(visit);
            }
            Self::Array(array) => array.items.iter().copied().for_each(visit),
            Self::Closure(closure) => closure.captures.iter().copied().for_each(visit),
            Self::Generator(generator) if generator.state == RunState::Suspended => {
                generator.registers.iter().take(generator.live.into()).copied().for_each(visit);
            }
            Self::Cell(value) => visit(*value),
            Self::Native(native) => native.this.into_iter().for_each(visit),
            Self::UserData(userdata) => visit(userdata.delegate),
            Self::Thread(thread) => visit(thread.function),
            Self::ShortString(_) | Self::LongString(..) | Self::Cursor(_) | Self::Generator(_) => {}
        }
    }
}

impl Heap {
    /// Frees all that neither a handle nor `roots` leads to, and gives the number of objects
    /// freed. `roots` returns the bytes that the VM holds outside the heap.
    pub fn collect(
        &mut self,
        program: &mut Program,
        roots: impl FnOnce(&mut Tracer<'_>) -> usize,
    ) -> usize {
        // A `SlotMap` only grows when it has no vacant slot, and its first slot is never used.
        self.marks.slot_count = self.marks.slot_count.max(self.objects.len());
        self.marks.words.clear();
        self.marks.words.resize(self.marks.slot_count / 64 + 1, 0);
        self.roots.list().trim();
        let mut reached = vec![false; program.len()];
        let mut tracer = Tracer {
            marks: &mut self.marks,
            pending: Vec::new(),
            pending_code: Vec::new(),
            held: self.roots.list().held(),
        };
        tracer.handles(&self.objects, &self.handle_holders);
        tracer.values(self.strings.type_names.iter().copied());
        let bytes = roots(&mut tracer) + tracer.drain(&self.objects, program, &mut reached);

        let before = self.objects.len();
        self.sweep((bytes / 2).min(self.meter.limit() / 16));
        self.meter.collected(bytes + program.sweep(&reached), self.marks.slot_count);
        before - self.objects.len()
    }

    fn sweep(&mut self, pool_budget: usize) {
        let Self { objects, marks, entry_pool, value_pool, .. } = self;
        self.strings.retain(|id| marks.get(id));
        self.handle_holders.retain(|userdata| marks.get(userdata.id()));
        super::pool::accustom_allocator();
        entry_pool.restock(pool_budget);
        value_pool.restock(pool_budget);
        objects.retain(|key, object| {
            if marks.get(key.data().as_ffi() as u32) {
                return true;
            }
            use std::mem::take;
            match object {
                Object::Table(slots) => entry_pool.give(take(&mut slots.small)),
                Object::Instance(instance) => entry_pool.give(take(&mut instance.fields)),
                Object::Array(array) => value_pool.give_vec(take(&mut array.items), Raw::NULL),
                Object::Closure(closure) => value_pool.give(take(&mut closure.captures)),
                Object::Generator(generator) => value_pool.give(take(&mut generator.registers)),
                _ => {}
            }
            false
        });
    }
}
