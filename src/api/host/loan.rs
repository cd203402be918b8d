//! The parameters that borrow the host's own values: host types and the registry's state.
//!
//! A value that a function changes, or that it reads while it has `&mut Vm`, is moved out of the
//! VM for the call. That is what makes a conflicting borrow an error that scripts can catch.

use std::any::Any;
use std::sync::Arc;

use super::HostType;
use super::hosted::{Hosted, Shared, SharedBox, reported_bytes};
use super::invocation::{Argument, Name, Takes};
use super::parameter::{DetachedParameter, Parameter, Special};
use super::room::Room;
use crate::api::convert::deref_to_field;
use crate::api::registry::{Stored, absent};
use crate::api::{Error, Result, ValueRef};
use crate::heap::{Absence, Raw};
use crate::vm::Vm;

/// A value that is out of its userdata.
#[derive(Debug)]
pub struct Exclusive<T: 'static> {
    hosted: Box<Hosted<T>>,
    userdata: Raw,
    owned_bytes: usize,
}

impl<T: HostType> Room for Option<Exclusive<T>> {
    #[inline(always)]
    fn give_back(&mut self, vm: &mut Vm) {
        if let Some(Exclusive { hosted, userdata, owned_bytes }) = self.take() {
            vm.heap.meter.add_bytes(owned_by(&hosted.value).saturating_sub(owned_bytes));
            vm.heap.restore_payload(userdata, hosted);
        }
    }
}

#[inline(always)]
fn owned_by<T: HostType>(value: &T) -> usize {
    reported_bytes(|| value.owned_bytes())
}

impl<T: HostType> Parameter<Special> for &mut T {
    type Item<'a> = &'a mut T;
    type Room = Option<Exclusive<T>>;

    #[inline(always)]
    fn prepare(vm: &mut Vm, at: Argument<'_>, room: &mut Self::Room) -> Result<()> {
        let userdata = at.raw(vm);
        let Some(hosted) = vm.heap.lend_payload::<Hosted<T>>(userdata) else {
            return Err(not_lent::<T>(vm, userdata, at.invocation.function, at.position));
        };
        *room = Some(Exclusive { owned_bytes: owned_by(&hosted.value), hosted, userdata });
        Ok(())
    }

    #[inline(always)]
    fn read<'a>(_: &'a Vm, _: Argument<'_>, room: &'a mut Self::Room) -> Result<&'a mut T> {
        lent(room)
    }
}

impl<T: HostType> DetachedParameter<Special> for &mut T {
    type OwnRoom = Self::Room;

    #[inline(always)]
    fn detach<'a>(vm: &mut Vm, at: Argument<'_>, room: &'a mut Self::Room) -> Result<&'a mut T> {
        Self::prepare(vm, at, room).and_then(|()| lent(room))
    }
}

#[inline(always)]
fn lent<T>(room: &mut Option<Exclusive<T>>) -> Result<&mut T> {
    room.as_mut().map(|loan| &mut loan.hosted.value).ok_or_else(absent::<T>)
}

#[cold]
fn not_lent<T: HostType>(vm: &Vm, found: Raw, function: &Name, position: usize) -> Error {
    if vm.heap.userdata_payload::<Hosted<T>>(found).is_some()
        && let Err(frozen) = vm.heap.check_writable(found, None)
    {
        let note = format!("`{}` needs a `{}` it can change", function.0, T::NAME);
        return vm.describe(frozen).noting(note);
    }
    function.bad_argument(position, ValueRef::new(vm, found).not_hosting::<T>(T::NAME))
}

impl<T: HostType> Parameter<Special> for &T {
    type Item<'a> = &'a T;
    type Room = ();

    #[inline(always)]
    fn read<'a>(vm: &'a Vm, at: Argument<'_>, (): &mut ()) -> Result<&'a T> {
        at.read(vm, |value| value.hosted().ok_or_else(|| value.not_hosting::<T>(T::NAME)))
    }
}

/// A share of a value that scripts can go on reading.
#[derive(Debug)]
pub struct Share<T: 'static> {
    hosted: SharedBox<T>,
    userdata: Raw,
}

impl<T: HostType> Room for Option<Share<T>> {
    fn give_back(&mut self, vm: &mut Vm) {
        // The userdata has one share, so the last borrower sees two.
        if let Some(Share { hosted, userdata }) = self.take()
            && Arc::strong_count(&hosted) == 2
        {
            vm.heap.take_payload::<Shared<T>>(userdata, Absence::Lent);
            if let Some(hosted) = Arc::into_inner(hosted) {
                vm.heap.restore_payload(userdata, hosted);
            }
        }
    }
}

/// It needs `Sync`, since the function could take its `&mut Vm` to another thread.
impl<T: HostType + Sync> DetachedParameter<Special> for &T {
    type OwnRoom = Option<Share<T>>;

    fn detach<'a>(vm: &mut Vm, at: Argument<'_>, room: &'a mut Self::OwnRoom) -> Result<&'a T> {
        let userdata = at.raw(vm);
        if let Some(hosted) = vm.heap.take_payload::<Hosted<T>>(userdata, Absence::Lent) {
            vm.heap.restore_payload(userdata, Box::new(Shared(Arc::new(hosted))));
        }
        let hosted = at.read(vm, |value| {
            let shared = vm.heap.userdata_payload::<Shared<T>>(userdata);
            shared.map(|it| Arc::clone(&it.0)).ok_or_else(|| value.not_hosting::<T>(T::NAME))
        })?;
        Ok(&room.insert(Share { hosted, userdata }).hosted.value)
    }
}

/// The [`Registry`](crate::Registry)'s state of type `T`, as a parameter of a host function. It
/// takes up no argument.
///
/// The call fails with [`ErrorKind::Absent`](crate::ErrorKind::Absent) if there is no such state.
/// A function that takes `&mut Vm` uses [`Registry::state_mut`](crate::Registry::state_mut)
/// instead, so that the scripts it calls can reach the state too.
///
/// # Examples
///
/// ```
/// use quirrel::State;
///
/// struct Audit(Vec<String>);
///
/// let mut vm = quirrel::Vm::new();
/// vm.registry().set_state(&mut vm, Audit(Vec::new()))?;
/// vm.register("audit", |State(audit): State<Audit>, line: String| audit.0.push(line))?;
/// vm.eval::<()>(r#"audit("login")"#)?;
/// assert_eq!(vm.registry().state::<Audit>(&vm)?.0, ["login"]);
/// # Ok::<(), quirrel::Error>(())
/// ```
#[derive(Debug)]
pub struct State<'a, T>(pub &'a mut T);

deref_to_field!(State<'_, T> => T);

/// A state that is out of the registry.
#[derive(Debug)]
pub struct Withdrawn<T>(T);

impl<T: Any + Send> Room for Option<Withdrawn<T>> {
    #[inline]
    fn give_back(&mut self, vm: &mut Vm) {
        if let Some(Withdrawn(state)) = self.take() {
            vm.state::<Stored<T>>().0 = Some(state);
        }
    }
}

impl<T: Any + Send> Parameter<Withdrawn<T>> for State<'_, T> {
    type Item<'a> = State<'a, T>;
    type Room = Option<Withdrawn<T>>;
    const TAKES: Takes = Takes::Nothing;

    #[inline]
    fn prepare(vm: &mut Vm, _: Argument<'_>, room: &mut Self::Room) -> Result<()> {
        *room = vm.state::<Stored<T>>().0.take().map(Withdrawn);
        Ok(())
    }

    #[inline]
    fn read<'a>(_: &'a Vm, _: Argument<'_>, room: &'a mut Self::Room) -> Result<State<'a, T>> {
        room.as_mut().map(|state| State(&mut state.0)).ok_or_else(absent::<T>)
    }
}
