//! Reads a script's arguments into the parameters of a host function.
//!
//! The `Marker` of each trait only keeps its implementations apart.

use super::invocation::{Argument, Takes};
use super::room::{Room, Toll};
use crate::api::convert::{ELEMENT_BYTES, deref_to_field};
use crate::api::{FromValue, Rest, Result, ValueRef};
use crate::heap::Raw;
use crate::vm::Vm;

/// The `this` of a call, as a parameter of a host function. It takes up no argument.
///
/// # Examples
///
/// ```
/// use quirrel::{This, ValueRef};
///
/// let mut vm = quirrel::Vm::new();
/// vm.register("area", |This(shape): This<ValueRef>| -> quirrel::Result<f64> {
///     Ok(shape.get("w")?.to::<f64>()? * shape.get("h")?.to::<f64>()?)
/// })?;
/// assert_eq!(vm.eval::<f64>("let door = { w = 1, h = 2.5, area }; door.area()")?, 2.5);
/// # Ok::<(), quirrel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct This<T>(pub T);

deref_to_field!(This<T> => T);

/// A parameter of a host function that does not take `&mut Vm`, so it may borrow from the VM.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a parameter of a host function",
    note = "a reference must be `&str`, `&[u8]`, `&Vm` or one to a `HostType`; take an array as `Vec<T>`, and a handle by value",
    note = "`&mut Vm` must come first, or right after a method's `&Self` or `&mut Self`",
    note = "wrap a `serde::Deserialize` type in `quirrel::Serde`"
)]
pub trait Parameter<Marker> {
    type Item<'a>;
    /// Keeps what was moved out of the VM for the call.
    type Room: Room;
    const TAKES: Takes = Takes::One;

    /// Runs for every parameter before any is read.
    #[inline(always)]
    fn prepare(_: &mut Vm, _: Argument<'_>, _: &mut Self::Room) -> Result<()> {
        Ok(())
    }

    fn read<'a>(vm: &'a Vm, at: Argument<'_>, room: &'a mut Self::Room) -> Result<Self::Item<'a>>;
}

/// A parameter of a host function that takes `&mut Vm`, so it can borrow only from its room.
pub trait DetachedParameter<Marker>: Parameter<Marker> {
    type OwnRoom: Room;

    fn detach<'a>(
        vm: &mut Vm,
        at: Argument<'_>,
        room: &'a mut Self::OwnRoom,
    ) -> Result<Self::Item<'a>>;
}

#[derive(Debug)]
pub struct Owned;

#[derive(Debug)]
pub struct Special;

/// Implements both traits for a type that is read without borrowing.
macro_rules! owned {
    ($type:ty, $marker:ty, $takes:expr, |$vm:ident, $at:ident| $read:expr) => {
        impl<T: FromValue> Parameter<$marker> for $type {
            type Item<'a> = Self;
            type Room = Toll<Self>;
            const TAKES: Takes = $takes;

            #[inline(always)]
            fn prepare(vm: &mut Vm, _: Argument<'_>, toll: &mut Toll<Self>) -> Result<()> {
                toll.start(vm);
                Ok(())
            }

            #[inline(always)]
            fn read($vm: &Vm, $at: Argument<'_>, _: &mut Toll<Self>) -> Result<Self> {
                $read
            }
        }

        impl<T: FromValue> DetachedParameter<$marker> for $type {
            type OwnRoom = Toll<Self>;

            #[inline(always)]
            fn detach($vm: &mut Vm, $at: Argument<'_>, toll: &mut Toll<Self>) -> Result<Self> {
                toll.start($vm);
                $read
            }
        }
    };
}
owned!(T, Owned, if T::IS_OPTIONAL { Takes::OneOrNone } else { Takes::One }, |vm, at| {
    at.read(vm, T::from_value)
});
owned!(Rest<T>, Special, Takes::All, |vm, first| read_rest(vm, first));

fn read_rest<T: FromValue>(vm: &Vm, first: Argument<'_>) -> Result<Rest<T>> {
    let read = |position| first.invocation.argument(position).read(vm, T::from_value);
    let positions = first.position..=first.invocation.call.count;
    // A script can spread one long string over many arguments, so they share one bound.
    ValueRef::new(vm, Raw::NULL).descend(|| positions.map(read).collect()).map(Rest)
}

macro_rules! strings {
    ($($type:ty => $copy:ty),+) => {$(
        impl Parameter<Special> for &$type {
            type Item<'a> = &'a $type;
            type Room = Toll<$copy>;

            #[inline(always)]
            fn prepare(vm: &mut Vm, _: Argument<'_>, toll: &mut Self::Room) -> Result<()> {
                toll.start(vm);
                Ok(())
            }

            #[inline(always)]
            fn read<'a>(vm: &'a Vm, at: Argument<'_>, _: &mut Self::Room) -> Result<&'a $type> {
                at.read(vm, ValueRef::to)
            }
        }

        impl Room for $copy {}

        impl DetachedParameter<Special> for &$type {
            type OwnRoom = $copy;

            fn detach<'a>(vm: &mut Vm, at: Argument<'_>, room: &'a mut $copy) -> Result<&'a $type> {
                at.read(vm, ValueRef::to::<&$type>)?.clone_into(room);
                vm.heap.meter.owe(room.len() / ELEMENT_BYTES);
                Ok(room)
            }
        }
    )+};
}
strings!(str => String, [u8] => Vec<u8>);

impl Parameter<Special> for ValueRef<'_> {
    type Item<'a> = ValueRef<'a>;
    type Room = ();

    #[inline(always)]
    fn read<'a>(vm: &'a Vm, at: Argument<'_>, (): &mut ()) -> Result<ValueRef<'a>> {
        at.read(vm, Ok)
    }
}

impl Parameter<Special> for &Vm {
    type Item<'a> = &'a Vm;
    type Room = ();
    const TAKES: Takes = Takes::Nothing;

    #[inline(always)]
    fn read<'a>(vm: &'a Vm, _: Argument<'_>, (): &mut ()) -> Result<&'a Vm> {
        Ok(vm)
    }
}

/// An option of an owned type is a `FromValue` itself. This is one of a borrowed type.
impl<T: Parameter<Special>> Parameter<Option<Special>> for Option<T> {
    type Item<'a> = Option<T::Item<'a>>;
    type Room = T::Room;
    const TAKES: Takes = match T::TAKES {
        Takes::One => Takes::OneOrNone,
        _ => panic!("only a parameter that takes one argument can be an `Option`"),
    };

    #[inline(always)]
    fn prepare(vm: &mut Vm, at: Argument<'_>, room: &mut T::Room) -> Result<()> {
        if at.raw(vm).is_null() { Ok(()) } else { T::prepare(vm, at, room) }
    }

    #[inline(always)]
    fn read<'a>(vm: &'a Vm, at: Argument<'_>, room: &'a mut T::Room) -> Result<Self::Item<'a>> {
        if at.raw(vm).is_null() { Ok(None) } else { T::read(vm, at, room).map(Some) }
    }
}

impl<T: DetachedParameter<Special>> DetachedParameter<Option<Special>> for Option<T> {
    type OwnRoom = T::OwnRoom;

    #[inline(always)]
    fn detach<'a>(
        vm: &mut Vm,
        at: Argument<'_>,
        room: &'a mut T::OwnRoom,
    ) -> Result<Self::Item<'a>> {
        if at.raw(vm).is_null() { Ok(None) } else { T::detach(vm, at, room).map(Some) }
    }
}

impl<M, T: Parameter<M>> Parameter<This<M>> for This<T> {
    type Item<'a> = This<T::Item<'a>>;
    type Room = T::Room;
    const TAKES: Takes = Takes::Nothing;

    #[inline(always)]
    fn prepare(vm: &mut Vm, at: Argument<'_>, room: &mut T::Room) -> Result<()> {
        T::prepare(vm, at.invocation.argument(0), room)
    }

    #[inline(always)]
    fn read<'a>(vm: &'a Vm, at: Argument<'_>, room: &'a mut T::Room) -> Result<Self::Item<'a>> {
        T::read(vm, at.invocation.argument(0), room).map(This)
    }
}

impl<M, T: DetachedParameter<M>> DetachedParameter<This<M>> for This<T> {
    type OwnRoom = T::OwnRoom;

    #[inline(always)]
    fn detach<'a>(
        vm: &mut Vm,
        at: Argument<'_>,
        room: &'a mut T::OwnRoom,
    ) -> Result<Self::Item<'a>> {
        T::detach(vm, at.invocation.argument(0), room).map(This)
    }
}
