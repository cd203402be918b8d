//! Calls a closure with a script's arguments, whatever its parameters.
//!
//! It takes two steps, so that the compiler's error names the type at fault. [`Shape`] only infers
//! the closure's result and parameters, as a tuple. A signature trait then checks each of them,
//! and names the parameters again with the lifetime of one call.

use super::invocation::{Arity, Invocation};
use super::outcome::Outcome;
use super::parameter::{DetachedParameter, Parameter};
use super::room::Loans;
use crate::api::{IntoValue, Result};
use crate::vm::Vm;

#[diagnostic::on_unimplemented(
    message = "this cannot be called from a script",
    label = "expected a `Fn` closure or a function, with at most 10 parameters",
    note = "a closure that changes what it captured needs `register_mut`, or a `State<T>` parameter"
)]
pub trait Shape<Types> {}

#[diagnostic::on_unimplemented(
    message = "this cannot be called from a script",
    label = "expected a `FnMut` closure or a function, with at most 10 parameters"
)]
pub trait ShapeMut<Types> {}

#[diagnostic::on_unimplemented(
    message = "the first parameter of a method must be `&{T}` or `&mut {T}`, not `{Self}`"
)]
pub trait Receiver<T> {}

impl<T> Receiver<T> for T {}

impl<T> Receiver<T> for &T {}

impl<T> Receiver<T> for &mut T {}

macro_rules! signature_traits {
    ($($name:ident<$($receiver:ident)?>($function:ty);)+) => {$(
        #[diagnostic::on_unimplemented(
            message = "this cannot be called from a script",
            label = "check the parameters and the result of this function",
            note = "a method takes `&Self` or `&mut Self` first, and may take `&mut Vm` second",
            note = "beside `&mut Vm`, a parameter is a `FromValue` type, `&str`, `&[u8]`, `Rest<T>`, `This<T>`, `&mut T` for a `HostType`, or `&T` for one that is `Sync`",
            note = "the result is an owned `IntoValue` type, or a `Result` of one; wrap a struct in `Serde`"
        )]
        pub trait $name<F, Marker $(, $receiver)?> {
            /// The result, without its `Result`.
            type Value: IntoValue;
            const ARITY: Arity;

            fn invoke(function: $function, vm: &mut Vm, call: Invocation<'_>) -> Result<Self::Value>;
        }
    )+};
}
signature_traits! {
    Signature<>(&F);
    SignatureMut<>(&mut F);
    MethodSignature<T>(&F);
}

/// Marks the forms that take `&mut Vm`.
#[derive(Debug)]
pub struct WithVm;

/// `(a, (b, ()))`, as an expression or a pattern.
macro_rules! nested {
    () => { () };
    ($first:tt $($rest:tt)*) => { ($first, nested!($($rest)*)) };
}

/// Binds the value of each parameter to the name of its type, from the argument `$next` on. The
/// name of its marker is its room.
macro_rules! read {
    (Parameter, $vm:ident, $next:ident, $($type:ident $room:ident)*) => {
        $(let $type = $next.assign($type::TAKES);)*
        $($type::prepare($vm, $type, $room)?;)*
        $(let $type = $type::read($vm, $type, $room)?;)*
    };
    (DetachedParameter, $vm:ident, $next:ident, $($type:ident $room:ident)*) => {
        $(let $type = $type::detach($vm, $next.assign($type::TAKES), $room)?;)*
    };
}

/// Implements a signature trait for a list of types and their markers. A method's `$this` is
/// apart, since it takes no argument and `&mut Vm` comes after it.
macro_rules! signature {
    ($trait:ident, $call:ident $($mut:ident)?, $($parameters:tt)*) => {
        signature!(@ $trait, $call $($mut)?, (), Parameter, _vm, [], $($parameters)*);
        signature!(@ $trait, $call $($mut)?, WithVm, DetachedParameter, vm, [vm: &mut Vm], $($parameters)*);
    };
    (
        @ $trait:ident, $call:ident $($mut:ident)?, $form:ty, $kind:ident,
        $vm:ident, [$($passed_vm:ident: $vm_type:ty)?],
        [$($host:ident $this:ident $this_marker:ident)?] $($type:ident $marker:ident)*
    ) => {
        impl<F, MR, R, $($host, $this, $this_marker,)? $($type, $marker,)*>
            $trait<F, ($form, MR, $($this_marker,)? $($marker,)*) $(, $host)?>
            for (R, $($this,)? $($vm_type,)? $($type,)*)
        where
            $($this: Receiver<$host> + $kind<$this_marker>,)?
            $($type: $kind<$marker>,)*
            R: Outcome<MR>,
            F: $call($($this::Item<'_>,)? $($vm_type,)? $($type::Item<'_>),*) -> R,
        {
            type Value = R::Value;
            const ARITY: Arity = Arity::of(&[$($type::TAKES),*]);

            #[inline(always)]
            #[allow(non_snake_case)]
            fn invoke(function: &$($mut)? F, vm: &mut Vm, call: Invocation<'_>) -> Result<R::Value> {
                $(let $this_marker = Default::default();)?
                $(let $marker = Default::default();)*
                let mut loans = Loans(vm, nested!($($this_marker)? $($marker)*));
                let Loans($vm, nested!($($this_marker)? $($marker)*)) = &mut loans;
                let _next = &mut call.argument(1 $(- [stringify!($this)].len())?);
                read!($kind, $vm, _next, $($this $this_marker)? $($type $marker)*);
                let outcome = function($($this,)? $($passed_vm,)? $($type),*);
                loans.settle();
                outcome.into_result()
            }
        }
    };
}

macro_rules! for_each_arity {
    ($($first:ident $first_marker:ident $($type:ident $marker:ident)*)?) => {
        impl<F: Fn($($first, $($type),*)?) -> R, R, $($first, $($type),*)?>
            Shape<(R, $($first, $($type,)*)?)> for F {}

        impl<F: FnMut($($first, $($type),*)?) -> R, R, $($first, $($type),*)?>
            ShapeMut<(R, $($first, $($type,)*)?)> for F {}

        signature!(Signature, Fn, [] $($first $first_marker $($type $marker)*)?);
        signature!(SignatureMut, FnMut mut, [] $($first $first_marker $($type $marker)*)?);
        $(
            signature!(MethodSignature, Fn, [T $first $first_marker] $($type $marker)*);
            for_each_arity!($($type $marker)*);
        )?
    };
}
for_each_arity!(A MA B MB C MC D MD E ME G MG H MH I MI J MJ K MK);
