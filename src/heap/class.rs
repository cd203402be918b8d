//! Classes and their instances.
//!
//! A subclass starts as a copy of its base and members are never removed, so a member has the
//! same position throughout a hierarchy and one hint serves a polymorphic call site.

use super::raw::Tag;
use super::slots::{Slots, Supply};
use super::{Entry, Fault, Heap, Hint, Kind, Object, Raw, Throw, body, buffer_bytes};

const NEW_CLASS_FUEL: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Metamethod {
    Add, Sub, Mul, Div, Modulo, Negate, Compare, Get, Set, NewSlot, DeleteSlot, NextIndex, Call,
    Cloned, TypeOf, ToString, Lock,
}

impl Metamethod {
    pub const COUNT: usize = Self::Lock as usize + 1;

    #[rustfmt::skip]
    const ALL: [(Self, &str); Self::COUNT] = [
        (Self::Add, "_add"), (Self::Sub, "_sub"), (Self::Mul, "_mul"), (Self::Div, "_div"),
        (Self::Modulo, "_modulo"), (Self::Negate, "_unm"), (Self::Compare, "_cmp"),
        (Self::Get, "_get"), (Self::Set, "_set"), (Self::NewSlot, "_newslot"),
        (Self::DeleteSlot, "_delslot"), (Self::NextIndex, "_nexti"), (Self::Call, "_call"),
        (Self::Cloned, "_cloned"), (Self::TypeOf, "_typeof"), (Self::ToString, "_tostring"),
        (Self::Lock, "_lock"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn from_name(name: &[u8]) -> Option<Self> {
        Self::ALL.iter().find(|(_, known)| known.as_bytes() == name).map(|&(which, _)| which)
    }
}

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
    ancestors: usize,
    /// For the class of a built-in type, that type.
    builtin: Option<Kind>,
    locked: bool,
    pub frozen: bool,
}

impl Class {
    pub fn bytes(&self) -> usize {
        buffer_bytes::<Self>(1) + self.fields.bytes() + self.shared.bytes()
    }
}

/// Laid out so that `fields` lies where a table's entries do.
#[repr(C)]
pub(super) struct Instance {
    /// In the class's order. A last entry with no key holds the state of a native class.
    pub fields: Box<[Entry]>,
    class_key: u64,
    /// The link to the class is frozen in a frozen instance, and in a clone of one.
    class_tag: Tag,
    pub frozen: bool,
}

impl Instance {
    /// The fields without the state of a native class.
    fn declared(&self) -> &[Entry] {
        match &*self.fields {
            [declared @ .., last] if last.is_vacant() => declared,
            all => all,
        }
    }

    #[inline(always)]
    pub fn class(&self) -> Raw {
        Raw { tag: self.class_tag, bits: self.class_key }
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

    #[inline(always)]
    pub fn class_of(&self, instance: Raw) -> Option<Raw> {
        let body = body!(self, instance, Instance)?;
        Some(if body.frozen { body.class().frozen() } else { body.class().seen_through(instance) })
    }

    /// As [`Self::is_instance_of`], paying for the walk up a long line of classes.
    #[inline]
    pub fn test_instance_of(&mut self, value: Raw, class: Raw) -> bool {
        let own = self.class_of(value).and_then(|own| body!(self, own, Class));
        self.meter.owe(own.map_or(0, |own| own.ancestors / 4));
        self.is_instance_of(value, class)
    }

    #[inline]
    pub fn is_instance_of(&self, value: Raw, class: Raw) -> bool {
        let Some(mut ancestor) = self.class_of(value) else {
            return self.builtin_type(class) == Some(value.kind().family());
        };
        while !ancestor.is_null() && !ancestor.is_identical(class) {
            ancestor = self.base_class(ancestor);
        }
        !ancestor.is_null()
    }

    /// A metamethod of a class or of an instance, or an own slot of the object's delegate.
    #[inline]
    pub fn metamethod(&self, object: Raw, which: Metamethod) -> Option<Raw> {
        if object.is(Kind::Instance) || object.is(Kind::Class) {
            let class = self.class_of(object).unwrap_or(object);
            let found = body!(self, class, Class)?.metamethods[which as usize];
            return (!found.is_null()).then_some(found.seen_through(class));
        }
        let delegate = Some(self.delegate(object)).filter(|delegate| !delegate.is_null())?;
        self.table_get(delegate, self.find_metamethod_name(which)?)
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

    /// Whether a name that [`Self::field`] and [`Self::shared_member`] miss is sure to be absent.
    #[inline]
    pub fn is_plain_instance(&self, instance: Raw) -> bool {
        body!(self, instance, Instance).is_some_and(|body| u8::try_from(body.fields.len()).is_ok())
            && self.metamethod(instance, Metamethod::Get).is_none()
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

    /// The keys of the members of a class or of an instance, in an order that follows the seed.
    pub fn member_keys(&self, object: Raw) -> Vec<Raw> {
        let class = self.class_of(object).unwrap_or(object);
        let mut keys = Vec::new();
        for slots in
            body!(self, class, Class).into_iter().flat_map(|body| [&body.fields, &body.shared])
        {
            let mut cursor = super::TableCursor::start(slots, self.seed, class);
            keys.extend(std::iter::from_fn(|| Some(cursor.next(slots)?.key().seen_through(class))));
        }
        keys
    }

    /// Overwrites a field of an instance, and tells whether there was one.
    pub fn replace_member(&mut self, instance: Raw, key: Raw, value: Raw) -> Result<bool, Throw> {
        self.check_writable(instance, Some(key))?;
        let class = self.class_of(instance).unwrap_or(Raw::NULL);
        let position = body!(self, class, Class).and_then(|class| class.fields.position(key));
        let instance = body!(mut self, instance, Instance);
        let entry = position.zip(instance).and_then(|(at, instance)| instance.fields.get_mut(at));
        Ok(entry.map(|entry| entry.set_value(value)).is_some())
    }

    /// An instance with the default fields, and the constructor to run on it (or null).
    /// Gives `None` unless `class` is a locked class of scripts.
    #[inline]
    pub fn new_instance(&mut self, class: Raw) -> Option<(Raw, Raw)> {
        let body =
            body!(self, class, Class).filter(|body| body.locked && body.builtin.is_none())?;
        let mut fields = self.entry_pool.take(body.fields.len(), Entry::VACANT);
        match body.fields.small.get(..fields.len()) {
            Some(defaults) => fields.copy_from_slice(defaults),
            None => fields.iter_mut().zip(body.fields.entries()).for_each(|(to, from)| *to = *from),
        }
        let constructor = body.constructor;
        // Modules export their classes frozen, and what those make is the caller's own.
        Some((self.adopt_instance(Raw::new(Kind::Class, class.bits()), fields), constructor))
    }

    /// A shallow copy, without the state of a native class.
    pub fn instance_clone(&mut self, instance: Raw) -> Result<Raw, Throw> {
        let body = body!(self, instance, Instance)
            .ok_or_else(|| Throw::expected(Kind::Instance, instance))?;
        let mut fields = self.entry_pool.take(body.declared().len(), Entry::VACANT);
        fields.copy_from_slice(body.declared());
        if instance.has_frozen_bit() {
            fields.iter_mut().for_each(Entry::freeze);
        }
        let class = self.class_of(instance).unwrap_or(Raw::NULL);
        Ok(self.adopt_instance(class, fields))
    }

    #[inline(always)]
    fn adopt_instance(&mut self, class: Raw, fields: Box<[Entry]>) -> Raw {
        let bytes = super::bytes_of(&fields);
        let (class_key, class_tag) = (class.bits(), class.tag);
        let instance = || Instance { fields, class_key, class_tag, frozen: false };
        self.allocate_with(Kind::Instance, bytes, || Object::Instance(instance()))
    }

    /// The userdata in which an instance of a native class keeps its state.
    pub fn instance_state(&self, instance: Raw) -> Option<Raw> {
        let last = body!(self, instance, Instance)?.fields.last()?;
        last.is_vacant().then(|| last.value().seen_through(instance))
    }

    pub fn set_instance_state(&mut self, instance: Raw, state: Raw) -> Result<(), Throw> {
        self.check_writable(instance, None)?;
        let body = body!(mut self, instance, Instance)
            .ok_or_else(|| Throw::from(Fault::WrongType("invalid 'this'".into())))?;
        let declared = body.declared();
        let mut fields = self.entry_pool.take(declared.len() + 1, Entry::VACANT);
        fields[..declared.len()].copy_from_slice(declared);
        fields[declared.len()] = Entry::hidden(state);
        self.entry_pool.give(std::mem::replace(&mut body.fields, fields));
        self.meter.add_bytes(buffer_bytes::<Entry>(1));
        Ok(())
    }
}
