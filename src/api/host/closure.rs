//! Makes plain closures callable, whatever their parameters.
//!
//! Each bound names the closure's parameters twice: as written, so that they can be inferred,
//! and with the lifetime of one call.

use super::parameter::{Arguments, Arity, DetachedParameter, Invocation, Outcome, Parameter};
use crate::api::{Result, Unrooted};
use crate::vm::Vm;

/// A closure or a function that scripts can call, with up to 8 parameters.
///
/// | Parameter | Receives |
/// |---|---|
/// | any [`FromValue`](crate::FromValue) type | the next argument |
/// | `Option<T>`, `Option<&str>` | the next argument, which may be `null` or left out |
/// | `&str`, `&[u8]` | the next argument, borrowed |
/// | [`ValueRef`](crate::ValueRef), `&T` for a [`HostType`](crate::HostType) | likewise, unless the function takes `&mut Vm` |
/// | [`Rest<T>`](crate::Rest) | all the remaining arguments |
/// | [`This<T>`](crate::This) | `this` |
/// | `&mut Vm` or `&Vm`, first | the VM |
///
/// It returns any [`IntoValue`](crate::IntoValue), or a `Result` of one. The error may be a
/// [`quirrel::Error`](crate::Error), a string, an `anyhow::Error` or any other error type. A script
/// catches its message, and the host gets it back through
/// [`Error::downcast_ref`](crate::Error::downcast_ref).
///
/// `Marker` is inferred, and only tells the forms apart.
#[diagnostic::on_unimplemented(
    message = "this cannot be called from a script",
    label = "check the parameters and the result of this function",
    note = "write the type of each parameter: `i64`, `f64`, `bool`, `&str`, `String`, `Option<T>`, `Vec<T>`, a handle such as `Table`, `Serde<T>`, `&T` for a `HostType`, `Rest<T>` or `This<T>`",
    note = "`&mut Vm` must come first, and rules out `ValueRef` and `&T`",
    note = "the result must be an owned `IntoValue` type or a `Result` of one; wrap a struct in `Serde`",
    note = "a closure that changes what it captured needs `register_mut`"
)]
pub trait HostFn<Marker>: Send + Sync + 'static {
    #[doc(hidden)]
    const ARITY: Arity;

    #[doc(hidden)]
    fn invoke(&self, vm: &mut Vm, invocation: Invocation<'_>) -> Result<Unrooted>;
}

/// As [`HostFn`], for a closure that changes what it captured.
#[diagnostic::on_unimplemented(
    message = "this cannot be called from a script",
    label = "check the parameters and the result of this function",
    note = "write the type of each parameter; the documentation of `HostFn` lists those that work"
)]
pub trait HostFnMut<Marker>: Send + 'static {
    #[doc(hidden)]
    const ARITY: Arity;

    #[doc(hidden)]
    fn invoke(&mut self, vm: &mut Vm, invocation: Invocation<'_>) -> Result<Unrooted>;
}

/// Marks the forms that take `&mut Vm`.
#[derive(Debug)]
pub struct WithVm;

/// Calls `$form!` with each number of parameters, given as pairs of a type and its marker.
macro_rules! for_each_arity {
    ($form:ident) => {
        $crate::api::host::closure::for_each_arity!($form: A MA, B MB, C MC, D MD, E ME, G MG, H MH, I MI,);
    };
    ($form:ident: $($first:ident $first_marker:ident, $($rest:ident $marker:ident,)*)?) => {
        $form!($($first $first_marker, $($rest $marker,)*)?);
        $($crate::api::host::closure::for_each_arity!($form: $($rest $marker,)*);)?
    };
}
pub(super) use for_each_arity;

macro_rules! functions {
    ($($parameter:ident $marker:ident,)*) => {
        functions!(HostFn, Fn, Sync, []; $($parameter $marker,)*);
        functions!(HostFnMut, FnMut, Send, [mut]; $($parameter $marker,)*);
    };
    ($trait:ident, $call:ident, $shared:ident, [$($mut:tt)?]; $($parameter:ident $marker:ident,)*) => {
        #[diagnostic::do_not_recommend]
        impl<F, R: Outcome, $($marker, $parameter: Parameter<$marker>,)*> $trait<(R, $(($parameter, $marker),)*)> for F
        where
            F: $call($($parameter),*) -> R + $call($($parameter::Item<'_>),*) -> R + Send + $shared + 'static,
        {
            const ARITY: Arity = Arity::of(&[$($parameter::TAKES),*]);

            #[inline(always)]
            fn invoke(&$($mut)? self, vm: &mut Vm, invocation: Invocation<'_>) -> Result<Unrooted> {
                let _arguments = &mut Arguments::new(vm, invocation);
                let function: &$($mut)? dyn $call($($parameter::Item<'_>),*) -> R = self;
                let outcome = function($($parameter::read(_arguments)?),*);
                outcome.deliver(vm)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<F, R: Outcome, $($marker, $parameter: DetachedParameter<$marker>,)*> $trait<(WithVm, (R,), [($(($parameter, $marker),)*); 0])> for F
        where
            F: $call(&mut Vm, $($parameter),*) -> R + $call(&mut Vm, $($parameter::Item<'_>),*) -> R + Send + $shared + 'static,
        {
            const ARITY: Arity = Arity::of(&[$($parameter::TAKES),*]);

            #[inline(always)]
            #[allow(non_snake_case)]
            fn invoke(&$($mut)? self, vm: &mut Vm, invocation: Invocation<'_>) -> Result<Unrooted> {
                let _arguments = &mut Arguments::new(vm, invocation);
                $(
                    let $marker = &mut Vec::new();
                    let $parameter = $parameter::copy(_arguments, $marker)?;
                )*
                let function: &$($mut)? dyn $call(&mut Vm, $($parameter::Item<'_>),*) -> R = self;
                function(vm, $($parameter),*).deliver(vm)
            }
        }
    };
}
for_each_arity!(functions);
