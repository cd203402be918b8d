//! Classes, and the lookup of their members.
//!
//! A subclass starts as a copy of its base and members are never removed, so a member has the
//! same position throughout a hierarchy and one hint serves a polymorphic call site.

use super::slots::{Slots, Supply};
use super::{Heap, Hint, Kind, Metamethod, Object, Raw, Throw, body, buffer_bytes};

const NEW_CLASS_FUEL: usize = 8;

#[derive(Clone)]
pub(super) struct Class {
    /// The members that each instance copies, with their defaults.
    pub fields: Slots,
    /// Methods and static members.
    pub shared: Slots,
    pub metamethods: [Raw; Metamethod::COUNT],
    pub constructor: Raw,
    pub base: Raw,
    pub doc: Raw,
    pub ancestors: usize,
    /// For the class of a built-in type, that type.
    pub builtin: Option<Kind>,
    pub locked: bool,
    pub frozen: bool,
}

impl Class {
    pub fn bytes(&self) -> usize {
        buffer_bytes::<Self>(1) + self.fields.bytes() + self.shared.bytes()
    }
}

impl Heap {
    /// A class with no members, or with those of `base`, which the caller has locked.
    pub fn new_class(&mut self, base: Option<Raw>) -> Result<Raw, Throw> {
        self.meter.owe(NEW_CLASS_FUEL);
        let class = match base.and_then(|base| body!(self, base, Class).zip(Some(base))) {
            Some((inherited, base)) => {
                self.meter.request(inherited.bytes())?;
                self.meter.spend_on_bytes(inherited.bytes())?;
                Class {
                    base,
                    ancestors: inherited.ancestors + 1,
                    doc: Raw::NULL,
                    locked: false,
                    frozen: false,
                    ..(**inherited).clone()
                }
            }
            None => {
                self.meter.add_bytes(size_of::<Class>());
                Class {
                    fields: Slots::default(),
                    shared: Slots::default(),
                    metamethods: [Raw::NULL; Metamethod::COUNT],
                    constructor: Raw::NULL,
                    base: Raw::NULL,
                    doc: Raw::NULL,
                    ancestors: 0,
                    builtin: None,
                    locked: false,
                    frozen: false,
                }
            }
        };
        Ok(self.allocate(Kind::Class, Object::Class(Box::new(class)), 0))
    }

    pub fn set_builtin_type(&mut self, class: Raw, kind: Kind) {
        if let Some(class) = body!(mut self, class, Class) {
            class.builtin = Some(kind);
        }
    }

    pub fn builtin_type(&self, class: Raw) -> Option<Kind> {
        body!(self, class, Class)?.builtin
    }

    /// Stops the class from gaining fields, and tells whether it could until now.
    pub fn lock_class(&mut self, class: Raw) -> bool {
        body!(mut self, class, Class)
            .is_some_and(|class| !std::mem::replace(&mut class.locked, true))
    }

    pub fn is_locked(&self, class: Raw) -> bool {
        body!(self, class, Class).is_some_and(|class| class.locked)
    }

    pub fn add_member(
        &mut self,
        class: Raw,
        key: Raw,
        value: Raw,
        is_static: bool,
    ) -> Result<(), Throw> {
        self.check_writable(class, Some(key))?;
        let base = body!(self, class, Class).map_or(Raw::NULL, |class| class.base);
        let value = self.with_base_class(value, base);
        let name = self.string(key).unwrap_or_default();
        let metamethod = Metamethod::from_name(name).filter(|_| value.is_function());
        let is_constructor = name == b"constructor";
        let is_shared = is_static || value.is_function();
        let class =
            body!(mut self, class, Class).ok_or_else(|| Throw::expected(Kind::Class, class))?;
        let supply =
            Supply { meter: &mut self.meter, pool: &mut self.entry_pool, hasher: &self.hasher };
        if class.locked && !is_shared {
            return Err(Throw::message(
                "the class cannot gain a field once it has an instance or a subclass, or is locked",
            )
            .reworded(
                "trying to modify a class that has already been instantiated, inherited or is \
                 locked manually",
            ));
        }
        if !is_shared || class.fields.position(key).is_some() {
            class.fields.insert(key, value, supply)?;
            class.shared.remove(key);
        } else if let Some(metamethod) = metamethod {
            class.metamethods[metamethod as usize] = value;
        } else {
            class.shared.insert(key, value, supply)?;
            if is_constructor {
                class.constructor = value;
            }
        }
        Ok(())
    }

    /// The base of a class, or null.
    pub fn base_class(&self, class: Raw) -> Raw {
        body!(self, class, Class).map_or(Raw::NULL, |body| body.base.seen_through(class))
    }

    /// A member of a class or of an instance.
    pub fn member(&self, object: Raw, key: Raw) -> Option<Raw> {
        let class = self.class_of(object).unwrap_or(object);
        let body = body!(self, class, Class)?;
        let stored = match (body.fields.position(key), body!(self, object, Instance)) {
            (Some(position), Some(instance)) => instance.fields.get(position)?.value(),
            (Some(position), None) => body.fields.at(position)?.value(),
            (None, _) => body.shared.get(key)?,
        };
        Some(self.reveal(stored, class))
    }

    /// A method of an instance that is still where `hint` says.
    #[inline(always)]
    pub fn hinted_method(&self, instance: Raw, name: u32, hint: &Hint) -> Option<Raw> {
        let class = self.class_of(instance)?;
        let entry = body!(self, class, Class)?.shared.at(hint.get().into())?;
        (entry.name == name).then(|| self.reveal(entry.value(), class))
    }

    /// A method or a static member of a class or of an instance, by its name.
    #[inline(always)]
    pub fn shared_member(
        &self,
        object: Raw,
        name: u32,
        hint: &Hint,
        key: impl Fn() -> Raw,
    ) -> Option<Raw> {
        let class = self.class_of(object).unwrap_or(object);
        let shared = &body!(self, class, Class)?.shared;
        Some(self.reveal(shared.at(shared.position_hinted(name, hint, key)?)?.value(), class))
    }
}
