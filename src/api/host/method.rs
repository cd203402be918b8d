//! Makes closures whose first parameter is a host type into its methods.
//!
//! A method that changes its value, or that takes `&mut Vm`, moves the value out of the userdata
//! while it runs. That is what makes a conflicting borrow an error that scripts can catch.

use super::closure::{WithVm, for_each_arity};
use super::parameter::{Arguments, Arity, DetachedParameter, Invocation, Outcome, Parameter};
use crate::api::userdata::Hosted;
use crate::api::{HostType, IntoValue, Result, Unrooted, ValueRef};
use crate::heap::{Absence, Payload, Raw};
use crate::vm::Vm;

/// A [`HostFn`](crate::HostFn) with one more parameter at the front: `&T` or `&mut T`.
///
/// One that takes `&mut T` is refused on a frozen userdata. While a method that takes `&mut T`
/// or `&mut Vm` runs, any other use of the same value is an error that scripts can catch.
#[diagnostic::on_unimplemented(
    message = "this cannot be a method of `{T}`",
    label = "check the parameters and the result of this function",
    note = "the first parameter must be written as `&{T}` or `&mut {T}`; `&mut Vm` may come second",
    note = "write the type of every other parameter too; the documentation of `HostFn` lists those that work",
    note = "the result must be an owned `IntoValue` type or a `Result` of one"
)]
pub trait HostMethod<T, Marker>: Send + Sync + 'static {
    #[doc(hidden)]
    const ARITY: Arity;

    /// Whether the result is made by the call, and so is not a handle that the value holds.
    #[doc(hidden)]
    const GIVES_COPY: bool;

    #[doc(hidden)]
    fn invoke(&self, vm: &mut Vm, invocation: Invocation<'_>) -> Result<Unrooted>;
}

#[derive(Debug)]
pub struct Shared;

#[derive(Debug)]
pub struct Exclusive;

impl Invocation<'_> {
    #[inline(always)]
    fn receiver<T: HostType>(self, vm: &Vm) -> Result<&T> {
        ValueRef::new(vm, self.call.this(vm)).hosted().map_err(|error| self.bad_argument(0, error))
    }

    /// Runs `work` with the value of `this` moved out of the VM.
    #[inline(always)]
    fn lend<T: HostType, R>(
        self,
        vm: &mut Vm,
        changes_it: bool,
        work: impl FnOnce(&mut T, &mut Vm) -> Result<R>,
    ) -> Result<R> {
        let userdata = self.call.this(vm);
        self.receiver::<T>(vm)?;
        if changes_it {
            vm.enter(|vm| vm.heap.check_writable(userdata, None))?;
        }
        let mut loan =
            Loan { payload: vm.heap.take_payload(userdata, Absence::Lent), userdata, vm };
        let payload = loan.payload.as_deref_mut().map(|payload| payload as &mut dyn std::any::Any);
        let hosted = payload.and_then(|payload| payload.downcast_mut::<Hosted<T>>());
        let value = &mut hosted.ok_or_else(crate::api::registry::absent::<T>)?.value;
        let before = value.owned_bytes();
        let result = work(value, loan.vm);
        loan.vm.heap.meter.add_bytes(value.owned_bytes().saturating_sub(before));
        result
    }
}

/// Puts a value back when dropped, so that a panic in its method does not lose it.
struct Loan<'a> {
    vm: &'a mut Vm,
    userdata: Raw,
    payload: Option<Box<dyn Payload>>,
}

impl Drop for Loan<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(payload) = self.payload.take() {
            self.vm.heap.restore_payload(self.userdata, payload);
        }
    }
}

macro_rules! methods {
    ($($parameter:ident $marker:ident,)*) => {
        methods!(Shared, &T, Parameter, [], $($parameter $marker,)*; |method, vm, invocation| {
            let _arguments = &mut Arguments::new(vm, invocation);
            method(invocation.receiver(vm)?, $($parameter::read(_arguments)?),*)
        });
        methods!(Exclusive, &mut T, Parameter, [], $($parameter $marker,)*; |method, vm, invocation| {
            invocation.lend(vm, true, |this, vm| {
                let _arguments = &mut Arguments::new(vm, invocation);
                Ok(method(this, $($parameter::read(_arguments)?),*))
            })?
        });
        methods!(with_vm Shared, &T, false, $($parameter $marker,)*);
        methods!(with_vm Exclusive, &mut T, true, $($parameter $marker,)*);
    };
    (with_vm $access:ident, $receiver:ty, $changes_it:literal, $($parameter:ident $marker:ident,)*) => {
        methods!((WithVm, $access), $receiver, DetachedParameter, [&mut Vm], $($parameter $marker,)*; |method, vm, invocation| {
            let _arguments = &mut Arguments::new(vm, invocation);
            $(
                let $marker = &mut Vec::new();
                let $parameter = $parameter::copy(_arguments, $marker)?;
            )*
            invocation.lend(vm, $changes_it, |this, vm| Ok(method(this, vm, $($parameter),*)))?
        });
    };
    (
        $form:ty, $receiver:ty, $kind:ident, [$($vm_type:ty)?], $($parameter:ident $marker:ident,)*;
        |$method:ident, $vm:ident, $invocation:ident| $body:block
    ) => {
        #[diagnostic::do_not_recommend]
        impl<T: HostType, F, R: Outcome, $($marker, $parameter: $kind<$marker>,)*>
            HostMethod<T, ($form, R, $(($parameter, $marker),)*)> for F
        where
            F: Fn($receiver, $($vm_type,)? $($parameter),*) -> R
                + Fn($receiver, $($vm_type,)? $($parameter::Item<'_>),*) -> R
                + Send + Sync + 'static,
        {
            const ARITY: Arity = Arity::of(&[$($parameter::TAKES),*]);
            const GIVES_COPY: bool = R::Value::ALLOCATES;

            #[inline(always)]
            #[allow(non_snake_case)]
            fn invoke(&self, $vm: &mut Vm, $invocation: Invocation<'_>) -> Result<Unrooted> {
                let $method: &dyn Fn($receiver, $($vm_type,)? $($parameter::Item<'_>),*) -> R = self;
                let outcome: R = $body;
                outcome.deliver($vm)
            }
        }
    };
}
for_each_arity!(methods);
