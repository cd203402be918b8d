//! Makes closures whose first parameter is a host type into its methods.

use super::closure::{WithVm, for_each_arity, with_arguments};
use super::invocation::{Arity, Invocation};
use super::outcome::Outcome;
use super::parameter::{DetachedParameter, Parameter};
use crate::api::{IntoValue, Result};
use crate::vm::Vm;

/// A [`HostFn`](crate::HostFn) with one more parameter at the front: `&T` or `&mut T`. If it takes
/// `&mut Vm`, that comes second.
///
/// Rust's rules of borrowing hold for each object, and breaking one is an error that scripts can
/// catch. While a `&mut T` method runs, nothing else can use the object; while a `&T` method runs,
/// nothing can change it. A frozen userdata refuses `&mut T`.
///
/// A method that takes `&T` and `&mut Vm` needs `T` to be `Sync`. For a type that is not,
/// [`TypeBuilder::function`](crate::TypeBuilder::function) can borrow between its calls.
#[diagnostic::on_unimplemented(
    message = "this cannot be a method of `{T}`",
    label = "check the parameters and the result of this function",
    note = "the first parameter must be written as `&Self` or `&mut Self`",
    note = "`&mut Vm` may come second; after `&Self` it needs `{T}` to be `Sync`",
    note = "write the type of every other parameter too; the documentation of `HostFn` lists those that work",
    note = "the result must be an owned `IntoValue` type or a `Result` of one"
)]
pub trait HostMethod<T, Marker>: Send + Sync + 'static {
    /// The result, without its `Result`.
    #[doc(hidden)]
    type Value: IntoValue;

    #[doc(hidden)]
    const ARITY: Arity;

    #[doc(hidden)]
    fn invoke(&self, vm: &mut Vm, invocation: Invocation<'_>) -> Result<Self::Value>;
}

pub trait Receiver<T> {}

impl<T> Receiver<T> for &T {}

impl<T> Receiver<T> for &mut T {}

macro_rules! methods {
    () => {};
    ($this:ident $this_marker:ident, $($parameter:ident $marker:ident,)*) => {
        methods!((), Parameter, borrowed, vm, [], $this $this_marker, $($parameter $marker,)*);
        methods!(WithVm, DetachedParameter, detached, vm, [vm: &mut Vm], $this $this_marker, $($parameter $marker,)*);
    };
    (
        $form:ty, $kind:ident, $reading:ident, $vm:ident, [$($passed_vm:ident: $vm_type:ty)?],
        $this:ident $this_marker:ident, $($parameter:ident $marker:ident,)*
    ) => {
        #[diagnostic::do_not_recommend]
        impl<T, F, MR, R: Outcome<MR>, $this_marker, $this, $($marker, $parameter: $kind<$marker>,)*>
            HostMethod<T, ($form, (R, MR), ($this, $this_marker), $(($parameter, $marker),)*)> for F
        where
            $this: Receiver<T> + $kind<$this_marker>,
            F: Fn($this, $($vm_type,)? $($parameter),*) -> R
                + Fn($this::Item<'_>, $($vm_type,)? $($parameter::Item<'_>),*) -> R
                + Send + Sync + 'static,
        {
            type Value = R::Value;
            const ARITY: Arity = Arity::of(&[$($parameter::TAKES),*]);

            #[inline(always)]
            #[allow(non_snake_case)]
            fn invoke(&self, $vm: &mut Vm, invocation: Invocation<'_>) -> Result<R::Value> {
                let method: &dyn Fn($this::Item<'_>, $($vm_type,)? $($parameter::Item<'_>),*) -> R = self;
                let next = &mut invocation.argument(0);
                with_arguments!(
                    $reading $vm, next, $this $this_marker $($parameter $marker)*
                        => method($this, $($passed_vm,)? $($parameter),*)
                )
            }
        }
    };
}
for_each_arity!(methods);
