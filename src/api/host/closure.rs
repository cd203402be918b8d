//! Makes plain closures callable, whatever their parameters.
//!
//! Each bound names the closure's parameters twice: as written, so that they can be inferred,
//! and with the lifetime of one call.

use super::invocation::{Arity, Invocation};
use super::outcome::Outcome;
use super::parameter::{DetachedParameter, Parameter};
use crate::api::{IntoValue, Result};
use crate::vm::Vm;

/// A closure or a function that scripts can call, with up to 10 parameters.
///
/// | Parameter | Receives | Beside `&mut Vm` |
/// |---|---|---|
/// | any [`FromValue`](crate::FromValue) type | the next argument | yes |
/// | `&str`, `&[u8]` | the next argument, borrowed | yes, from a copy |
/// | `&T` for a [`HostType`](crate::HostType) | likewise | if `T` is `Sync` |
/// | `&mut T` for a `HostType` | likewise, unless it is frozen | yes |
/// | [`ValueRef`](crate::ValueRef) | the next argument, whatever it is | no: use [`Value`](crate::Value) |
/// | an `Option` of any of those | the next argument, which may be `null` or left out | as without it |
/// | [`Rest<T>`](crate::Rest) | all the remaining arguments | yes |
/// | [`This<T>`](crate::This) | `this` | as `T` |
/// | [`State<T>`](crate::State) | the registry's `T` | no |
/// | `&Vm` | the VM, to read handles | no |
/// | `&mut Vm`, first | the VM, to make values and call scripts | |
///
/// It returns any [`IntoValue`], or a `Result` of one whose error is a
/// [`HostError`](crate::HostError).
///
/// `Marker` is inferred, and only tells the forms apart.
#[diagnostic::on_unimplemented(
    message = "this cannot be called from a script",
    label = "check the parameters and the result of this function",
    note = "write the type of each parameter: `i64`, `f64`, `bool`, `&str`, `String`, `Option<T>`, `Vec<T>`, a handle such as `Table`, `Serde<T>`, `&T` or `&mut T` for a `HostType`, `Rest<T>`, `This<T>` or `State<T>`",
    note = "`&mut Vm` must come first, and rules out `ValueRef`, `State<T>`, and `&T` unless `T` is `Sync`",
    note = "the result must be an owned `IntoValue` type, or a `Result` of one whose error is `Send + Sync`; wrap a struct in `Serde`",
    note = "what it captures must be `Send + Sync`; a closure that changes what it captured needs `register_mut`"
)]
pub trait HostFn<Marker>: Send + Sync + 'static {
    /// The result, without its `Result`.
    #[doc(hidden)]
    type Value: IntoValue;

    #[doc(hidden)]
    const ARITY: Arity;

    #[doc(hidden)]
    fn invoke(&self, vm: &mut Vm, invocation: Invocation<'_>) -> Result<Self::Value>;
}

/// As [`HostFn`], for a closure that changes what it captured.
#[diagnostic::on_unimplemented(
    message = "this cannot be called from a script",
    label = "check the parameters and the result of this function",
    note = "write the type of each parameter; the documentation of `HostFn` lists those that work",
    note = "what it captures must be `Send`"
)]
pub trait HostFnMut<Marker>: Send + 'static {
    #[doc(hidden)]
    type Value: IntoValue;

    #[doc(hidden)]
    const ARITY: Arity;

    #[doc(hidden)]
    fn invoke(&mut self, vm: &mut Vm, invocation: Invocation<'_>) -> Result<Self::Value>;
}

/// Marks the forms that take `&mut Vm`.
#[derive(Debug)]
pub struct WithVm;

/// Calls `$form!` with each number of parameters, given as pairs of a type and its marker.
macro_rules! for_each_arity {
    ($form:ident) => {
        $crate::api::host::closure::for_each_arity!(
            $form: A MA, B MB, C MC, D MD, E ME, G MG, H MH, I MI, J MJ, K MK,
        );
    };
    ($form:ident: $($first:ident $first_marker:ident, $($rest:ident $marker:ident,)*)?) => {
        $form!($($first $first_marker, $($rest $marker,)*)?);
        $($crate::api::host::closure::for_each_arity!($form: $($rest $marker,)*);)?
    };
}
pub(super) use for_each_arity;

/// `(a, (b, ()))`, as an expression or a pattern.
macro_rules! nested {
    () => { () };
    ($first:tt $($rest:tt)*) => { ($first, $crate::api::host::closure::nested!($($rest)*)) };
}
pub(super) use nested;

/// Binds each parameter's value to the name of its type, starting at the argument `$next`, and
/// gives the result of `$call`. The name of its marker is its room.
macro_rules! with_arguments {
    (@lending $vm:ident, $($room:ident)*, $body:block) => {{
        $(let $room = Default::default();)*
        let mut loans = $crate::api::host::loan::Loans($vm, $crate::api::host::closure::nested!($($room)*));
        let $crate::api::host::loan::Loans($vm, $crate::api::host::closure::nested!($($room)*)) = &mut loans;
        $body
    }};
    (borrowed $vm:ident, $next:ident, $($parameter:ident $room:ident)* => $call:expr) => {
        $crate::api::host::closure::with_arguments!(@lending $vm, $($room)*, {
            $(let $parameter = $next.assign($parameter::TAKES);)*
            $($parameter::prepare($vm, $parameter, $room)?;)*
            $(let $parameter = $parameter::read($vm, $parameter, $room)?;)*
            $call.into_result()
        })
    };
    (detached $vm:ident, $next:ident, $($parameter:ident $room:ident)* => $call:expr) => {
        $crate::api::host::closure::with_arguments!(@lending $vm, $($room)*, {
            $(let $parameter = $parameter::detach($vm, $next.assign($parameter::TAKES), $room)?;)*
            $call.into_result()
        })
    };
}
pub(super) use with_arguments;

macro_rules! functions {
    ($($parameter:ident $marker:ident,)*) => {
        functions!(HostFn, Fn, Sync, []; $($parameter $marker,)*);
        functions!(HostFnMut, FnMut, Send, [mut]; $($parameter $marker,)*);
    };
    ($trait:ident, $call:ident, $shared:ident, [$($mut:tt)?]; $($parameter:ident $marker:ident,)*) => {
        #[diagnostic::do_not_recommend]
        impl<F, MR, R: Outcome<MR>, $($marker, $parameter: Parameter<$marker>,)*>
            $trait<((R, MR), $(($parameter, $marker),)*)> for F
        where
            F: $call($($parameter),*) -> R + $call($($parameter::Item<'_>),*) -> R + Send + $shared + 'static,
        {
            type Value = R::Value;
            const ARITY: Arity = Arity::of(&[$($parameter::TAKES),*]);

            #[inline(always)]
            #[allow(non_snake_case)]
            fn invoke(&$($mut)? self, _vm: &mut Vm, invocation: Invocation<'_>) -> Result<R::Value> {
                let function: &$($mut)? dyn $call($($parameter::Item<'_>),*) -> R = self;
                let _next = &mut invocation.argument(1);
                with_arguments!(borrowed _vm, _next, $($parameter $marker)* => function($($parameter),*))
            }
        }

        #[diagnostic::do_not_recommend]
        impl<F, MR, R: Outcome<MR>, $($marker, $parameter: DetachedParameter<$marker>,)*>
            $trait<(WithVm, (R, MR), $(($parameter, $marker),)*)> for F
        where
            F: $call(&mut Vm, $($parameter),*) -> R + $call(&mut Vm, $($parameter::Item<'_>),*) -> R + Send + $shared + 'static,
        {
            type Value = R::Value;
            const ARITY: Arity = Arity::of(&[$($parameter::TAKES),*]);

            #[inline(always)]
            #[allow(non_snake_case)]
            fn invoke(&$($mut)? self, vm: &mut Vm, invocation: Invocation<'_>) -> Result<R::Value> {
                let function: &$($mut)? dyn $call(&mut Vm, $($parameter::Item<'_>),*) -> R = self;
                let _next = &mut invocation.argument(1);
                with_arguments!(detached vm, _next, $($parameter $marker)* => function(vm, $($parameter),*))
            }
        }
    };
}
for_each_arity!(functions);
