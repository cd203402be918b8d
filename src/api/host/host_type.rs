//! How a Rust type describes itself to scripts.

use std::any::Any;

use super::{Tracer, TypeBuilder};

/// A Rust type that scripts can hold and use.
///
/// It can then be returned from host functions, passed to scripts, and taken by host functions
/// as `&T`, as `&mut T`, or by value if it is `Clone`. [`Vm::create_object`](crate::Vm::create_object) gives the host a
/// handle to one, and [`Vm::register_type`](crate::Vm::register_type) gives scripts the constructor.
///
/// Two of its userdata are `==` only if they are the same object, whatever `_cmp` says. Scripts
/// cannot derive a class from it.
///
/// A panic in its `Drop`, [`trace`](Self::trace) or [`owned_bytes`](Self::owned_bytes) is reported
/// by the panic hook and goes no further, since the collector has no caller to tell.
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
    /// shared with other code may later give [`ErrorKind::Collected`](crate::ErrorKind::Collected).
    ///
    /// ```
    /// use quirrel::{Function, HostType, Tracer, TypeBuilder};
    ///
    /// struct Button {
    ///     on_click: Vec<Function>,
    /// }
    ///
    /// impl HostType for Button {
    ///     const NAME: &str = "Button";
    ///
    ///     fn declare(t: &mut TypeBuilder<Self>) {
    ///         t.method("on_click", |button: &mut Self, f: Function| button.on_click.push(f));
    ///     }
    ///
    ///     fn trace(&self, tracer: &mut Tracer) {
    ///         tracer.visit(&self.on_click);
    ///     }
    /// }
    /// ```
    fn trace(&self, _tracer: &mut Tracer<'_>) {}

    /// The bytes that this value owns beyond its own size, to count against the memory limit.
    fn owned_bytes(&self) -> usize {
        0
    }
}
