//! The `_get` and `_set` of a host type, which find the field or the fallback for a key.

use super::invocation::{Arity, Invocation, Name};
use super::register::{Body, body, host_function_of};
use crate::api::{Error, Result, Str};
use crate::heap::{Fault, Raw};
use crate::vm::{Call, HostFunction, Vm};

#[derive(Default)]
pub(super) struct Accessors {
    pub fields: Vec<(String, Body)>,
    /// Each answers for a key that is no field, or gives `None` to pass it on.
    fallbacks: Vec<Body<Option<Raw>>>,
}

impl Accessors {
    pub fn fall_back_on(
        &mut self,
        name: &str,
        answer: impl Fn(&mut Vm, Invocation<'_>) -> Result<Option<Raw>> + Send + Sync + 'static,
    ) {
        self.fallbacks.push(body(name, move |vm, call| answer(vm, call).map_err(Error::of_field)));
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
        let intern = |(name, body)| Ok((vm.create_string(name)?, body));
        let fields: Vec<(Str, Body)> =
            self.fields.into_iter().rev().map(intern).collect::<Result<_>>()?;
        let (function, arity) = (Name(name.into()), Arity { least: count, most: Some(count) });
        let body = Box::new(move |vm: &mut Vm, call: Call| {
            Invocation { function: &function, call }.check(arity).map_err(|it| vm.throw(it))?;
            let key = call.get(vm, 0);
            if let Some((_, field)) = fields.iter().find(|it| it.0.0.root.value.is_identical(key)) {
                // The field's function takes no key, so `this` moves up into its place.
                vm.fiber.stack[call.base + 2] = call.this(vm);
                return field(vm, Call { base: call.base + 1, count: call.count - 1 });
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
