//! Collects the members of a host type, and makes its delegate of them.

use std::marker::PhantomData;

use indexmap::IndexSet;

use super::accessors::{Accessors, frozen_if_copy};
use super::body::{Body, body, function_body, host_function, host_function_of};
use super::declaration::Declaration;
use super::invocation::{Arity, Invocation};
use super::outcome::Outcome;
use super::parameter::{Owned, Special};
use super::{HostFn, HostMethod, HostType};
use crate::api::{Error, ErrorKind, FromValue, IntoValue, Result};
use crate::heap::Raw;
use crate::vm::{HostFunction, Vm};

/// Collects the members of a [`HostType`].
///
/// A script's `object.key` finds a method, then a field, then asks each fallback in turn. A
/// `foreach` visits the fields in the order of their declaration, unless the type has
/// [`elements`](Self::elements) or [`iterate`](Self::iterate).
pub struct TypeBuilder<T> {
    constructor: Option<HostFunction>,
    methods: Vec<(String, HostFunction)>,
    getters: Accessors,
    setters: Accessors,
    host_type: PhantomData<fn(T)>,
}

impl<T: HostType> TypeBuilder<T> {
    /// Sets the function that [`Vm::register_type`] gives to scripts under the type's name.
    pub fn constructor<M, F: HostFn<M>>(&mut self, constructor: F) -> &mut Self {
        self.constructor = Some(host_function(T::NAME, constructor));
        self
    }

    /// Adds a method, or a metamethod such as `_add`, `_cmp`, `_call` or `_tostring`.
    ///
    /// A `_get` or a `_set` joins the fallbacks. It says that there is no such key with
    /// `Error::throw(Value::Null)`; [`fallback`](Self::fallback) is the shorter way.
    pub fn method<M, F: HostMethod<T, M>>(&mut self, name: &str, method: F) -> &mut Self {
        let body = body(&qualified::<T>(name), move |vm, call| {
            call.check(F::ARITY)?;
            Ok(method.invoke(vm, call)?.into_raw(vm)?.0)
        });
        self.member(name, F::ARITY, body, F::Value::ALLOCATES)
    }

    /// Adds a method that does not borrow the value while it runs. It can take
    /// [`This<UserData>`](crate::This), and borrow for a moment between calls into scripts.
    pub fn function<M, F: HostFn<M>>(&mut self, name: &str, function: F) -> &mut Self {
        let body = function_body(&qualified::<T>(name), function);
        self.member(name, F::ARITY, body, F::Value::ALLOCATES)
    }

    /// Adds a field that scripts can read.
    ///
    /// A result that is a copy, such as a `Vec` or another host type, is frozen: writing to it
    /// would otherwise seem to work and be lost.
    pub fn getter<M, R: Outcome<M>>(
        &mut self,
        name: &str,
        get: impl Fn(&T) -> R + Send + Sync + 'static,
    ) -> &mut Self {
        let get = field_body::<T>(name, move |vm, call| {
            let value = HostMethod::<T, _>::invoke(&get, vm, call)?;
            deliver_copy(vm, value)
        });
        self.getters.fields.push((name.into(), get));
        self
    }

    /// Adds a field that scripts can write, unless the userdata is frozen. `set` may refuse a
    /// value by returning an error.
    pub fn setter<V: FromValue + 'static, M, R: Outcome<M>>(
        &mut self,
        name: &str,
        set: impl Fn(&mut T, V) -> R + Send + Sync + 'static,
    ) -> &mut Self {
        let set = field_body::<T>(name, move |vm, call| {
            HostMethod::<T, (_, ((), M, Special, Owned))>::invoke(&set, vm, call)?;
            Ok(Raw::NULL)
        });
        self.setters.fields.push((name.into(), set));
        self
    }

    /// Adds a field that scripts can read and write: a [`getter`](Self::getter) and a
    /// [`setter`](Self::setter).
    pub fn field<V: IntoValue + FromValue + 'static>(
        &mut self,
        name: &str,
        get: impl Fn(&T) -> V + Send + Sync + 'static,
        set: impl Fn(&mut T, V) + Send + Sync + 'static,
    ) -> &mut Self {
        self.getter(name, get).setter(name, set)
    }

    /// Answers reads of keys that are not methods or fields, as in
    /// `|map: &Self, key: &str| map.0.get(key).cloned()`.
    ///
    /// `None` means that there is no such key, and so does a key of another type than `get`
    /// takes. A copy is frozen, as for a [`getter`](Self::getter).
    pub fn fallback<M, V: IntoValue, F>(&mut self, get: F) -> &mut Self
    where
        F: HostMethod<T, M, Value = Option<V>>,
    {
        self.getters.fall_back_on(&qualified::<T>("_get"), move |vm, call| {
            call.check(F::ARITY)?;
            let found = get.invoke(vm, call).or_else(|error| call.decline_key(error))?;
            found.map(|value| deliver_copy(vm, value)).transpose()
        });
        self
    }

    /// Takes writes of keys that are not methods or fields, as in
    /// `|map: &mut Self, key: &str, value: i64| map.store(key, value)`.
    ///
    /// A key of another type than `set` takes is the usual error for a missing key. Scripts write
    /// with `=`, also for a new key: a userdata refuses `<-`.
    pub fn fallback_setter<M, F: HostMethod<T, M>>(&mut self, set: F) -> &mut Self {
        self.setters.fall_back_on(&qualified::<T>("_set"), move |vm, call| {
            call.check(F::ARITY)?;
            set.invoke(vm, call).map(|_| Some(Raw::NULL)).or_else(|error| call.decline_key(error))
        });
        self
    }

    /// Lets scripts read a slice of the value with `object[i]`, and visit it with `foreach`.
    ///
    /// An index outside it is a missing key.
    pub fn elements<V: IntoValue + Clone + 'static>(&mut self, slice: fn(&T) -> &[V]) -> &mut Self {
        self.fallback(move |this: &T, index: usize| slice(this).get(index).cloned());
        self.iterate(move |this, previous: Option<usize>| {
            let next = previous.map_or(0, |index| index.saturating_add(1));
            (next < slice(this).len()).then_some(next)
        })
    }

    /// Lets `foreach` visit the value. `next_key` gives the key after `previous`, which is `None`
    /// at the start. Each key is then read as `object[key]`, from a field or a
    /// [`fallback`](Self::fallback).
    pub fn iterate<K: IntoValue + FromValue + 'static>(
        &mut self,
        next_key: impl Fn(&T, Option<K>) -> Option<K> + Send + Sync + 'static,
    ) -> &mut Self {
        self.method::<(_, ((), (), Special, Owned)), _>("_nexti", next_key)
    }

    fn member(&mut self, name: &str, arity: Arity, body: Body, gives_copy: bool) -> &mut Self {
        match name {
            "_get" => self.getters.fall_back_on_metamethod(body, gives_copy),
            "_set" => self.setters.fall_back_on_metamethod(body, gives_copy),
            _ => {
                let function = host_function_of(&qualified::<T>(name), arity, body);
                self.methods.push((name.into(), function));
            }
        }
        self
    }

    pub(super) fn build(vm: &mut Vm) -> Result<Declaration> {
        let (constructor, methods, getters, setters, host_type) = Default::default();
        let mut builder = Self { constructor, methods, getters, setters, host_type };
        builder.function("_typeof", || T::NAME);
        T::declare(&mut builder);
        builder.iterate_fields_by_default();
        builder.refuse_other_writes();

        let Self { constructor, methods, getters, setters, .. } = builder;
        let fields = getters.fields.iter().chain(&setters.fields).map(|it| it.0.clone()).collect();
        let get = getters.into_metamethod(vm, "_get", 1)?.map(|get| ("_get".into(), get));
        let set = setters.into_metamethod(vm, "_set", 2)?.map(|set| ("_set".into(), set));
        let delegate = vm.create_table()?;
        for (name, member) in methods.into_iter().chain(get).chain(set) {
            let function = vm.function_of(member)?;
            delegate.raw_set(vm, name, function)?;
        }
        delegate.freeze_in_place(vm)?;
        let constructor = constructor.map(|it| vm.function_of(it)).transpose()?;
        Ok(Declaration { delegate: delegate.freeze(), constructor, fields })
    }

    /// Without a `_nexti`, a `foreach` would visit the slots of the delegate.
    fn iterate_fields_by_default(&mut self) {
        if self.methods.iter().all(|(name, _)| name != "_nexti") {
            let names: IndexSet<String> =
                self.getters.fields.iter().map(|it| it.0.clone()).collect();
            self.iterate(move |_, previous: Option<String>| {
                let next = previous.map_or(Some(0), |name| Some(names.get_index_of(&name)? + 1));
                names.get_index(next?).cloned()
            });
        }
    }

    /// Without this, a write to a method or a getter would reach a fallback, and never be seen.
    fn refuse_other_writes(&mut self) {
        let fields = self.getters.fields.iter().map(|(name, _)| ("field", name));
        for (what, name) in fields.chain(self.methods.iter().map(|(name, _)| ("method", name))) {
            if !self.setters.has_field(name) {
                let message = format!("the {what} `{name}` of `{}` is read-only", T::NAME);
                let refuse = field_body::<T>(name, move |_, _| {
                    Err(ErrorKind::Runtime { message: message.clone() }.into())
                });
                // The search starts from the end, so the real setters are found first.
                self.setters.fields.insert(0, (name.clone(), refuse));
            }
        }
    }
}

impl<T: HostType> std::fmt::Debug for TypeBuilder<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TypeBuilder").field("name", &T::NAME).finish_non_exhaustive()
    }
}

fn qualified<T: HostType>(member: &str) -> String {
    format!("{}.{member}", T::NAME)
}

#[inline(always)]
fn field_body<T: HostType>(
    name: &str,
    access: impl Fn(&mut Vm, Invocation<'_>) -> Result<Raw> + Send + Sync + 'static,
) -> Body {
    body(&qualified::<T>(name), move |vm, call| access(vm, call).map_err(Error::of_field))
}

#[inline(always)]
fn deliver_copy<V: IntoValue>(vm: &mut Vm, value: V) -> Result<Raw> {
    Ok(frozen_if_copy(value.into_raw(vm)?.0, V::ALLOCATES))
}
