//! Declares a Rust type to scripts, by building the delegate that its userdata share.

use std::any::Any;
use std::marker::PhantomData;

use super::parameter::{Arity, Invocation, Outcome};
use super::register::host_function;
use super::{HostFn, HostMethod, Tracer};
use crate::api::convert::value_from_raw;
use crate::api::userdata::Reports;
use crate::api::{Error, ErrorKind, FromValue, IntoValue, Result, Table, Unrooted, ValueRef};
use crate::heap::{Fault, Payload, Raw, Throw};
use crate::vm::{Call, HostFunction, Vm};

/// A Rust type that scripts can hold and use.
///
/// It can then be returned from host functions, passed to scripts, and taken by host functions
/// as `&T`. Two of its userdata are `==` only if they are the same object, whatever `_cmp` says.
///
/// # Examples
///
/// ```
/// use quirrel::{HostType, TypeBuilder};
///
/// struct Basket {
///     cents: i64,
/// }
///
/// impl HostType for Basket {
///     const NAME: &str = "Basket";
///
///     fn declare(t: &mut TypeBuilder<Self>) {
///         t.constructor(|| Basket { cents: 0 })
///             .getter("cents", |basket| basket.cents)
///             .method("add", |basket: &mut Self, cents: i64| basket.cents += cents)
///             .method("_add", |a: &Self, b: &Self| Basket { cents: a.cents + b.cents });
///     }
/// }
///
/// let mut vm = quirrel::Vm::new();
/// vm.register_type::<Basket>()?;
/// assert_eq!(vm.eval::<i64>("let b = Basket(); b.add(250); (b + b).cents")?, 500);
/// assert!(vm.eval::<()>("freeze(Basket()).add(1)").is_err());
/// # Ok::<(), quirrel::Error>(())
/// ```
pub trait HostType: Any + Send + Sized {
    /// What `typeof` says, and the name of the constructor.
    const NAME: &'static str;

    /// Lists the constructor, methods and fields. It runs once for each VM.
    fn declare(t: &mut TypeBuilder<Self>);

    /// Reports the handles that this value owns, so that cycles through it are collected and a
    /// deep freeze reaches them.
    ///
    /// A handle that is not reported just keeps its object alive. One that is reported but is
    /// shared with other code may later give [`ErrorKind::Collected`].
    fn trace(&self, _tracer: &mut Tracer<'_>) {}

    /// The bytes that this value owns beyond its own size, to count against the memory limit.
    fn owned_bytes(&self) -> usize {
        0
    }
}

impl<T: HostType> IntoValue for T {
    value_from_raw!();

    fn into_raw(self, vm: &mut Vm) -> Result<Unrooted> {
        if vm.find_state::<Declared<T>>().is_none_or(|declared| declared.0.is_none()) {
            vm.declare::<T>()?;
        }
        vm.new_hosted(self).map(Unrooted)
    }
}

/// Collects the members of a [`HostType`].
pub struct TypeBuilder<T> {
    constructor: Option<HostFunction>,
    methods: Vec<(String, HostFunction)>,
    getters: Accessors,
    setters: Accessors,
    host_type: PhantomData<fn(T)>,
}

/// The functions behind `_get` or `_set`.
#[derive(Default)]
struct Accessors {
    fields: Vec<(String, HostFunction)>,
    fallback: Option<HostFunction>,
}

impl<T: HostType> TypeBuilder<T> {
    /// Sets the function that [`Vm::register_type`] gives to scripts under the type's name.
    pub fn constructor<M, F: HostFn<M>>(&mut self, constructor: F) -> &mut Self {
        let invoke =
            move |vm: &mut Vm, invocation: Invocation<'_>| constructor.invoke(vm, invocation);
        self.constructor = Some(host_function(T::NAME, F::ARITY, invoke));
        self
    }

    /// Adds a method, or a metamethod such as `_add`, `_cmp`, `_call` or `_tostring`.
    ///
    /// A `_get` or `_set` is asked only about names that are not methods or fields. It says that
    /// there is no such key with `Error::throw(Value::Null)`.
    pub fn method<M>(&mut self, name: &str, method: impl HostMethod<T, M>) -> &mut Self {
        match name {
            "_get" => self.getters.fallback = Some(member(name, method, true)),
            "_set" => self.setters.fallback = Some(member(name, method, false)),
            _ => self.methods.push((name.into(), member(name, method, false))),
        }
        self
    }

    /// Adds a field that scripts can read.
    ///
    /// A result that is a copy, such as a `Vec` or another host type, is frozen: writing to it
    /// would otherwise seem to work and be lost.
    pub fn getter<R: Outcome>(
        &mut self,
        name: &str,
        get: impl Fn(&T) -> R + Send + Sync + 'static,
    ) -> &mut Self {
        self.getters.fields.push((name.into(), member(name, move |this: &T| get(this), true)));
        self
    }

    /// Adds a field that scripts can write, unless the userdata is frozen.
    pub fn setter<V: FromValue + 'static, R: Outcome>(
        &mut self,
        name: &str,
        set: impl Fn(&mut T, V) -> R + Send + Sync + 'static,
    ) -> &mut Self {
        let set = member::<T, (super::method::Exclusive, R, (V, super::parameter::Owned)), _>(
            name, set, false,
        );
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

    /// Answers reads of keys that are not methods or fields. `None` means that there is no such key.
    pub fn fallback<V: IntoValue>(
        &mut self,
        get: impl Fn(&T, ValueRef<'_>) -> Option<V> + Send + Sync + 'static,
    ) -> &mut Self {
        self.method("_get", move |this: &T, key: ValueRef<'_>| {
            get(this, key).ok_or_else(|| Error::throw(crate::Value::Null))
        })
    }

    /// Lets `foreach` visit the value. `next_key` gives the key after `previous`, which is `None`
    /// at the start. Each key is then read as `object[key]`, from a field or the
    /// [`fallback`](Self::fallback).
    pub fn iterate<K: IntoValue + FromValue + 'static>(
        &mut self,
        next_key: impl Fn(&T, Option<K>) -> Option<K> + Send + Sync + 'static,
    ) -> &mut Self {
        self.method::<(super::method::Shared, Option<K>, (Option<K>, super::parameter::Owned))>(
            "_nexti", next_key,
        )
    }

    fn into_members(mut self) -> Vec<(String, HostFunction)> {
        let is_settable = |name: &str| self.setters.fields.iter().any(|(field, _)| field == name);
        let names = self.getters.fields.iter().map(|(name, _)| name.clone());
        let read_only: Vec<String> = names.filter(|name| !is_settable(name)).collect();
        for name in read_only {
            let message = format!("the field `{name}` of `{}` is read-only", T::NAME);
            let refuse = move |_: &mut Vm, _: Invocation<'_>| {
                Err(ErrorKind::Runtime { message: message.clone() }.into())
            };
            self.setters
                .fields
                .push((name, host_function("_set", Arity { least: 1, most: Some(1) }, refuse)));
        }
        let type_of = member("_typeof", |_: &T| T::NAME, false);
        let accessors = [self.getters.dispatcher("_get", 1), self.setters.dispatcher("_set", 2)];
        [("_typeof".into(), type_of)]
            .into_iter()
            .chain(accessors.into_iter().flatten())
            .chain(self.methods)
            .collect()
    }
}

impl<T: HostType> std::fmt::Debug for TypeBuilder<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TypeBuilder").field("name", &T::NAME).finish_non_exhaustive()
    }
}

fn member<T: HostType, M, F: HostMethod<T, M>>(
    name: &str,
    method: F,
    is_field: bool,
) -> HostFunction {
    host_function(&format!("{}.{name}", T::NAME), F::ARITY, move |vm, invocation| {
        let result = method.invoke(vm, invocation)?;
        Ok(if is_field && F::GIVES_COPY { Unrooted(result.0.frozen()) } else { result })
    })
}

impl Accessors {
    fn dispatcher(self, name: &str, required: usize) -> Option<(String, HostFunction)> {
        let is_needed = !self.fields.is_empty() || self.fallback.is_some();
        let body = Box::new(move |vm: &mut Vm, call| self.dispatch(vm, call));
        is_needed.then(|| {
            (name.into(), HostFunction { name: name.into(), required, takes_more: false, body })
        })
    }

    fn dispatch(&self, vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
        let key = vm.heap.string(call.get(vm, 0));
        match self.fields.iter().rfind(|(name, _)| Some(name.as_bytes()) == key) {
            Some((_, field)) => {
                // The field's function takes no key, so `this` moves up into its place.
                vm.fiber.stack[call.base + 2] = call.this(vm);
                (field.body)(vm, Call { base: call.base + 1, count: call.count - 1 })
            }
            None => self
                .fallback
                .as_ref()
                .map_or_else(|| Err(Fault::Value(Raw::NULL).into()), |it| (it.body)(vm, call)),
        }
    }
}

/// The delegate of a host type, once it has been declared.
struct Declared<T>(Option<(Table, fn() -> Reports<T>)>);

impl<T: Any> Payload for Declared<T> {}

impl<T> Default for Declared<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl Vm {
    /// Declares a [`HostType`], and gives scripts its constructor if it has one.
    ///
    /// # Errors
    ///
    /// Those of [`register`](Self::register).
    pub fn register_type<T: HostType>(&mut self) -> Result<()> {
        let Some(constructor) = self.declare::<T>()? else { return Ok(()) };
        let constructor = self.function_of(constructor)?;
        self.expose_value(T::NAME, constructor)
    }

    /// Builds the delegate, and gives the constructor.
    fn declare<T: HostType>(&mut self) -> Result<Option<HostFunction>> {
        let (getters, setters) = Default::default();
        let mut builder = TypeBuilder {
            constructor: None,
            methods: Vec::new(),
            getters,
            setters,
            host_type: PhantomData,
        };
        T::declare(&mut builder);
        let (constructor, delegate) = (builder.constructor.take(), self.create_table()?);
        for (name, member) in builder.into_members() {
            let function = self.function_of(member)?;
            delegate.raw_set(self, name, function)?;
        }
        delegate.freeze_in_place(self)?;
        let reports = || Reports { trace: T::trace, owned_bytes: T::owned_bytes };
        self.state::<Declared<T>>().0 = Some((delegate.freeze(), reports));
        Ok(constructor)
    }

    pub(in crate::api) fn declared<T: Any>(&self) -> Option<(Raw, Reports<T>)> {
        let (delegate, reports) = self.find_state::<Declared<T>>()?.0.as_ref()?;
        Some((delegate.0.root.value, reports()))
    }
}
