//! Deriving from, locking and calling classes.

use super::message::named;
use super::native::try_leaf;
use super::{Args, Call, Vm};
use crate::heap::{BuiltinId, FrameKind, Kind, Metamethod, Raw, Throw, copy_values};

impl Vm {
    pub(crate) fn derive_class(&mut self, base: Raw) -> Result<Raw, Throw> {
        if !base.is(Kind::Class) {
            return Err(Throw::wrong_type(format!(
                "expected a class to derive from, found {}",
                named(base)
            ))
            .reworded(format!("trying to inherit from a {}", base.type_name())));
        }
        if let Some(kind) = self.heap.builtin_type(base) {
            return Err(Throw::message(format!(
                "Cannot inherit from built-in type '{}'",
                kind.name()
            )));
        }
        self.lock_class(base)?;
        self.with_room(&[base], |vm| vm.heap.new_class(Some(base)))
    }

    /// Runs `_lock`, during which the class can still gain fields, and locks the class.
    pub(crate) fn lock_class(&mut self, class: Raw) -> Result<(), Throw> {
        if self.heap.is_locked(class) {
            return Ok(());
        }
        let handler = self.heap.metamethod(class, Metamethod::Lock);
        let result = handler.map(|handler| {
            self.scoped(|vm| {
                vm.push(class);
                vm.call(handler, class, &[])
            })
        });
        self.heap.lock_class(class);
        result.transpose().map(drop)
    }

    /// An instance with the default fields, and its constructor or null.
    #[inline]
    pub(crate) fn instantiate(&mut self, class: Raw) -> Result<(Raw, Raw), Throw> {
        self.lock_class(class)?;
        self.heap.new_instance(class).ok_or_else(|| {
            let name = self.heap.builtin_type(class).map_or("unknown", Kind::name);
            Throw::message(format!("built-in type '{name}' has no constructor"))
        })
    }

    fn builtin_constructor(&self, class: Raw) -> Option<Raw> {
        self.heap.builtin_type(class)?;
        self.heap.member(class, self.heap.find_string(b"constructor")?)
    }

    /// As [`Self::begin_call`], with a class as the callee.
    pub(super) fn construct(&mut self, call: Call, kind: FrameKind) -> Result<Option<Raw>, Throw> {
        let class = self.fiber.stack[call.base];
        let (instance, constructor) = match self.heap.new_instance(class) {
            Some(made) => made,
            None => match self.builtin_constructor(class) {
                Some(constructor) => {
                    self.fiber.stack[call.base..][..2].copy_from_slice(&[constructor, Raw::NULL]);
                    return self.call_builtin(call);
                }
                None => self.instantiate(class)?,
            },
        };
        copy_values(&mut self.fiber.stack[call.base..][..2], &[constructor, instance]);
        let kind =
            if kind.is_entry() { FrameKind::EntryConstructor } else { FrameKind::Constructor };
        if let Some(code) = self.heap.plain_code(constructor, call.count) {
            return self.push_frame(code, call, kind).map(|()| None);
        }
        if let Some(id) = BuiltinId::of(constructor) {
            let args = Args { this: instance, all: &self.fiber.stack[call.slots()] };
            if try_leaf(self.library, &mut self.heap, id, args).is_some() {
                return Ok(Some(instance));
            }
        }
        match constructor.kind() {
            Kind::Null if call.count == 0 => Ok(Some(instance)),
            Kind::Null => {
                Err(Throw::message("the class has no constructor, so it takes no arguments")
                    .reworded("cannot call default constructor with arguments"))
            }
            Kind::Closure if self.heap.closure(constructor).is_some_and(|it| !it.is_bound) => {
                self.enter_closure(call, kind).map(|()| None)
            }
            Kind::Builtin | Kind::Native | Kind::Closure => {
                let base = self.fiber.top;
                for slot in call.base..call.slots().end {
                    self.push(self.fiber.stack[slot]);
                }
                self.call_pushed(base).map(|_| Some(instance))
            }
            _ => Err(Throw::wrong_type(format!(
                "invalid constructor type {}",
                constructor.type_name()
            ))),
        }
    }
}
