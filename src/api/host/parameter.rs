//! Reads a script's arguments into the parameters of a host function.
//!
//! The `Marker` of each trait only keeps its implementations apart.

use crate::api::{
    Error, ErrorKind, FromValue, HostType, IntoValue, Rest, Result, Unrooted, ValueRef,
};
use crate::heap::Raw;
use crate::vm::{Call, Vm};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct This<T>(pub T);

/// How many arguments a parameter takes.
#[derive(Clone, Copy, Debug)]
pub enum Takes {
    Nothing,
    One,
    OneOrNone,
    All,
}

#[derive(Clone, Copy, Debug)]
pub struct Arity {
    pub least: usize,
    pub most: Option<usize>,
}

impl Arity {
    pub const fn of(mut parameters: &[Takes]) -> Self {
        let (mut least, mut most, mut is_variadic) = (0, 0, false);
        while let [first, rest @ ..] = parameters {
            match first {
                Takes::Nothing => {}
                Takes::One => (least, most) = (most + 1, most + 1),
                Takes::OneOrNone => most += 1,
                Takes::All => is_variadic = true,
            }
            parameters = rest;
        }
        Self { least, most: if is_variadic { None } else { Some(most) } }
    }
}

/// One call of a host function.
#[derive(Clone, Copy, Debug)]
pub struct Invocation<'a> {
    pub(super) function: &'a str,
    pub(super) call: Call,
}

impl Invocation<'_> {
    #[inline(always)]
    pub(super) fn check(self, arity: Arity) -> Result<()> {
        let found = self.call.count;
        if found >= arity.least && arity.most.is_none_or(|most| found <= most) {
            return Ok(());
        }
        Err(self.wrong_count(arity))
    }

    #[cold]
    fn wrong_count(self, Arity { least, most }: Arity) -> Error {
        let (function, found) = (self.function.into(), self.call.count);
        ErrorKind::ArgumentCount { function, least, most, found }.into()
    }

    #[cold]
    pub(super) fn bad_argument(self, position: usize, error: Error) -> Error {
        if error.kind().is_limit() {
            return error;
        }
        ErrorKind::BadArgument {
            function: self.function.into(),
            position,
            message: error.message(),
        }
        .into()
    }
}

/// The arguments that have not been read yet.
#[derive(Debug)]
pub struct Arguments<'a> {
    vm: &'a Vm,
    invocation: Invocation<'a>,
    /// Of the next argument, counted from 1. `this` is 0.
    position: usize,
}

impl<'a> Arguments<'a> {
    #[inline(always)]
    pub(super) fn new(vm: &'a Vm, invocation: Invocation<'a>) -> Self {
        Self { vm, invocation, position: 1 }
    }

    #[inline(always)]
    fn at_this(&self) -> Self {
        Self { position: 0, ..*self }
    }

    #[inline(always)]
    fn next<T>(&mut self, read: impl FnOnce(ValueRef<'a>) -> Result<T>) -> Result<T> {
        let (call, position) = (self.invocation.call, self.position);
        let raw = if position <= call.count {
            self.vm.fiber.stack[call.base + 1 + position]
        } else {
            Raw::NULL
        };
        self.position += 1;
        read(ValueRef::new(self.vm, raw))
            .map_err(|error| self.invocation.bad_argument(position, error))
    }
}

/// A parameter of a host function that does not take `&mut Vm`, so it may borrow from the VM.
pub trait Parameter<Marker> {
    type Item<'a>;
    const TAKES: Takes = Takes::One;

    fn read<'a>(arguments: &mut Arguments<'a>) -> Result<Self::Item<'a>>;
}

/// A parameter of a host function that takes `&mut Vm`. A string is lent from a copy.
pub trait DetachedParameter<Marker>: Parameter<Marker> {
    fn copy<'a>(arguments: &mut Arguments<'_>, room: &'a mut Vec<u8>) -> Result<Self::Item<'a>>;
}

#[derive(Debug)]
pub struct Owned;

#[derive(Debug)]
pub struct Special;

impl<T: FromValue> Parameter<Owned> for T {
    type Item<'a> = T;
    const TAKES: Takes = if T::IS_OPTIONAL { Takes::OneOrNone } else { Takes::One };

    #[inline(always)]
    fn read(arguments: &mut Arguments<'_>) -> Result<T> {
        arguments.next(T::from_value)
    }
}

impl<T: FromValue> DetachedParameter<Owned> for T {
    #[inline(always)]
    fn copy(arguments: &mut Arguments<'_>, _: &mut Vec<u8>) -> Result<T> {
        Self::read(arguments)
    }
}

macro_rules! borrowed {
    ($($type:ty => $item:ty, $takes:ident;)+) => {$(
        impl Parameter<Special> for $type {
            type Item<'a> = $item;
            const TAKES: Takes = Takes::$takes;

            #[inline(always)]
            fn read<'a>(arguments: &mut Arguments<'a>) -> Result<$item> {
                arguments.next(ValueRef::to)
            }
        }
    )+};
}
borrowed! {
    &str => &'a str, One;
    &[u8] => &'a [u8], One;
    Option<&str> => Option<&'a str>, OneOrNone;
    ValueRef<'_> => ValueRef<'a>, One;
}

fn copy_text<'a>(text: &str, room: &'a mut Vec<u8>) -> &'a str {
    room.extend_from_slice(text.as_bytes());
    str::from_utf8(room).unwrap_or_default()
}

impl DetachedParameter<Special> for &str {
    fn copy<'a>(arguments: &mut Arguments<'_>, room: &'a mut Vec<u8>) -> Result<&'a str> {
        Ok(copy_text(Self::read(arguments)?, room))
    }
}

impl DetachedParameter<Special> for Option<&str> {
    fn copy<'a>(arguments: &mut Arguments<'_>, room: &'a mut Vec<u8>) -> Result<Option<&'a str>> {
        Ok(Self::read(arguments)?.map(|text| copy_text(text, room)))
    }
}

impl DetachedParameter<Special> for &[u8] {
    fn copy<'a>(arguments: &mut Arguments<'_>, room: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        room.extend_from_slice(Self::read(arguments)?);
        Ok(room)
    }
}

impl Parameter<Special> for &Vm {
    type Item<'a> = &'a Vm;
    const TAKES: Takes = Takes::Nothing;

    #[inline(always)]
    fn read<'a>(arguments: &mut Arguments<'a>) -> Result<&'a Vm> {
        Ok(arguments.vm)
    }
}

impl<T: HostType> Parameter<Special> for &T {
    type Item<'a> = &'a T;

    #[inline(always)]
    fn read<'a>(arguments: &mut Arguments<'a>) -> Result<&'a T> {
        arguments.next(ValueRef::hosted)
    }
}

impl<T: FromValue> Parameter<Special> for Rest<T> {
    type Item<'a> = Self;
    const TAKES: Takes = Takes::All;

    fn read(arguments: &mut Arguments<'_>) -> Result<Self> {
        let remaining = arguments.position..=arguments.invocation.call.count;
        remaining.map(|_| arguments.next(T::from_value)).collect::<Result<_>>().map(Rest)
    }
}

impl<T: FromValue> DetachedParameter<Special> for Rest<T> {
    fn copy(arguments: &mut Arguments<'_>, _: &mut Vec<u8>) -> Result<Self> {
        Self::read(arguments)
    }
}

impl<M, T: Parameter<M>> Parameter<This<M>> for This<T> {
    type Item<'a> = This<T::Item<'a>>;
    const TAKES: Takes = Takes::Nothing;

    #[inline(always)]
    fn read<'a>(arguments: &mut Arguments<'a>) -> Result<Self::Item<'a>> {
        T::read(&mut arguments.at_this()).map(This)
    }
}

impl<M, T: DetachedParameter<M>> DetachedParameter<This<M>> for This<T> {
    #[inline(always)]
    fn copy<'a>(arguments: &mut Arguments<'_>, room: &'a mut Vec<u8>) -> Result<Self::Item<'a>> {
        T::copy(&mut arguments.at_this(), room).map(This)
    }
}

/// What a host function returns: an [`IntoValue`], or a `Result` of one.
pub trait Outcome {
    type Value: IntoValue;

    fn into_result(self) -> Result<Self::Value>;

    #[inline(always)]
    fn deliver(self, vm: &mut Vm) -> Result<Unrooted>
    where
        Self: Sized,
    {
        self.into_result()?.into_raw(vm)
    }
}

impl<T: IntoValue> Outcome for T {
    type Value = T;

    #[inline(always)]
    fn into_result(self) -> Result<T> {
        Ok(self)
    }
}

impl<T: IntoValue, E: Into<Box<dyn std::error::Error + Send + Sync>>> Outcome for Result<T, E> {
    type Value = T;

    #[inline(always)]
    fn into_result(self) -> Result<T> {
        self.map_err(Error::host)
    }
}
