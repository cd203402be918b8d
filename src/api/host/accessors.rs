//! The `_get` and `_set` of a host type, which find the field or the fallback for a key.

use super::body::{Body, body, host_function_of};
use super::invocation::{Arity, Invocation, Name};
use crate::api::{Error, Result, Str};
use crate::heap::{Fault, Kind, Raw};
use crate::vm::{Call, HostFunction, Vm};

#[derive(Default)]
pub(super) struct Accessors {
    pub fields: Vec<(String, Body)>,
    /// Each answers for a key that is no field, or gives `None` to pass it on.
    fallbacks: Vec<Body<Option<Raw>>>,
}

struct Field {
    id: u32,
    body: Body,
    /// Keeps `id` from going to another string.
    _name: Str,
}

/// Freezes a result that was made by the call, and so is not a handle that the value holds.
#[inline(always)]
pub(super) fn frozen_if_copy(result: Raw, is_copy: bool) -> Raw {
    if is_copy && result.kind().is_freezable() { result.frozen() } else { result }
}

impl Accessors {
    pub fn fall_back_on(
        &mut self,
        name: &str,
        answer: impl Fn(&mut Vm, Invocation<'_>) -> Result<Option<Raw>> + Send + Sync + 'static,
    ) {
        self.fallbacks.push(body(name, move |vm, call| answer(vm, call).map_err(Error::of_field)));
    }

    /// Adds a `_get` or a `_set` as the host wrote it, which declines by throwing null.
    pub fn fall_back_on_metamethod(&mut self, body: Body, gives_copy: bool) {
        self.fallbacks.push(Box::new(move |vm, call| match body(vm, call) {
            Ok(value) => Ok(Some(frozen_if_copy(value, gives_copy))),
            Err(throw) if throw.is_null() => Ok(None),
            Err(throw) => Err(throw),
        }));
    }

    pub fn has_field(&self, name: &str) -> bool {
        self.fields.iter().any(|(field, _)| field == name)
    }

    /// The metamethod, if it would have anything to do. It takes `count` arguments.
    pub fn into_metamethod(
        self,
        vm: &mut Vm,
        name: &str,
        count: usize,
    ) -> Result<Option<HostFunction>> {
        if self.fields.is_empty() && self.fallbacks.is_empty() {
            return Ok(None);
        }
        // Strings are interned, so a key is compared by identity. A later field hides an earlier.
        let field = |(name, body)| {
            let name = vm.create_string(name)?;
            Ok(Field { id: name.0.root.value.id(), body, _name: name })
        };
        let fields: Vec<Field> = self.fields.into_iter().rev().map(field).collect::<Result<_>>()?;
        let (function, arity) = (Name(name.into()), Arity { least: count, most: Some(count) });
        let body = Box::new(move |vm: &mut Vm, call: Call| {
            let slots = vm.fiber.stack[call.base..].first_chunk_mut();
            let (Some([_, this, key]), true) = (slots, call.count == count) else {
                return Err(vm.throw(function.wrong_count(count, Some(count), call.count)));
            };
            if key.is(Kind::String)
                && let Some(field) = fields.iter().find(|field| field.id == key.id())
            {
                // The field's function takes no key, so `this` moves up into its place.
                *key = *this;
                return (field.body)(vm, Call { base: call.base + 1, count: count - 1 });
            }
            let answer = self.fallbacks.iter().find_map(|fallback| fallback(vm, call).transpose());
            answer.unwrap_or_else(|| Err(Fault::Value(Raw::NULL).into()))
        });
        Ok(Some(host_function_of(name, arity, body)))
    }
}

impl Invocation<'_> {
    /// Turns a fallback's refusal of the key's type into "no such key".
    #[cold]
    pub(super) fn decline_key<T>(self, error: Error) -> Result<Option<T>> {
        match error.kind() {
            crate::ErrorKind::BadArgument { function, position: 1, .. }
                if **function == *self.function.0 && error.stack().is_empty() =>
            {
                Ok(None)
            }
            _ => Err(error),
        }
    }
}
