//! The traits of the closures that scripts can call.

use super::invocation::{Arity, Invocation};
use super::signature::{MethodSignature, Shape, ShapeMut, Signature, SignatureMut};
use crate::api::{IntoValue, Result};
use crate::vm::Vm;

macro_rules! callable {
    (
        $(#[$attribute:meta])*
        $name:ident<$($host:ident)?>: Send $(+ $sync:ident)?, $shape:ident, $signature:ident $(, $mut:ident)?
    ) => {
        $(#[$attribute])*
        pub trait $name<$($host,)? Marker>: Send $(+ $sync)? + 'static {
            #[doc(hidden)]
            type Value: IntoValue;

            #[doc(hidden)]
            const ARITY: Arity;

            #[doc(hidden)]
            fn invoke(&$($mut)? self, vm: &mut Vm, call: Invocation<'_>) -> Result<Self::Value>;
        }

        impl<F, Types, Marker $(, $host)?> $name<$($host,)? (Types, Marker)> for F
        where
            F: $shape<Types> + Send $(+ $sync)? + 'static,
            Types: $signature<F, Marker $(, $host)?>,
        {
            type Value = Types::Value;
            const ARITY: Arity = Types::ARITY;

            #[inline(always)]
            fn invoke(&$($mut)? self, vm: &mut Vm, call: Invocation<'_>) -> Result<Self::Value> {
                Types::invoke(self, vm, call)
            }
        }
    };
}

callable! {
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
    /// [`HostError`](super::HostError).
    ///
    /// | The compiler says | About | Write |
    /// |---|---|---|
    /// | lifetime may not live long enough | `\|s: &str\| s.trim()` | `s.trim().to_owned()`, since Rust infers no closure whose result borrows from its argument |
    /// | `FnOnce` is not general enough | `str::trim` | the same closure |
    /// | type annotations needed | `\|n: i64\| Ok(n)` | `\|n: i64\| -> quirrel::Result<_> { Ok(n) }` |
    ///
    /// A function that leaves another VM in the place of its `&mut Vm` ends the script with
    /// [`ErrorKind::Panic`](crate::ErrorKind::Panic), since the script is part of the old one.
    ///
    /// `Marker` is inferred, and only tells the forms apart.
    ///
    /// # Examples
    ///
    /// ```
    /// use quirrel::{Function, Vm};
    ///
    /// let mut vm = Vm::new();
    /// vm.register("trim", |text: &str| text.trim().to_owned())?;
    /// vm.register("sum_of", |vm: &mut Vm, f: Function, up_to: u8| -> quirrel::Result<i64> {
    ///     (1..=up_to).map(|n| f.call::<i64>(vm, (n,))).sum()
    /// })?;
    /// assert_eq!(vm.eval::<i64>(r#"sum_of(@(n) n * trim(" ab ").len(), 3)"#)?, 12);
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    ///
    /// A function that can run scripts cannot keep a borrow of the VM meanwhile.
    ///
    /// ```compile_fail,E0277
    /// use quirrel::{ValueRef, Vm};
    ///
    /// Vm::new().register("peek", |_: &mut Vm, value: ValueRef| value.is_null());
    /// ```
    HostFn<>: Send + Sync, Shape, Signature
}

callable! {
    /// As [`HostFn`], for a closure that changes what it captured.
    HostFnMut<>: Send, ShapeMut, SignatureMut, mut
}

callable! {
    /// A [`HostFn`] with one more parameter at the front: `&T`, `&mut T`, or `T` if that is
    /// `Clone`. If it takes `&mut Vm`, that comes second.
    ///
    /// Rust's rules of borrowing hold for each object, and breaking one is an error that scripts can
    /// catch. While a `&mut T` method runs, nothing else can use the object; while a `&T` method runs,
    /// nothing can change it. A frozen userdata refuses `&mut T`.
    ///
    /// A method that takes `&T` and `&mut Vm` needs `T` to be `Sync`. For a type that is not,
    /// [`TypeBuilder::function`](crate::TypeBuilder::function) can borrow between its calls.
    HostMethod<T>: Send + Sync, Shape, MethodSignature
}
