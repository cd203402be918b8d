//! Rust values that scripts hold: the host's, and the state of native classes.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Heap, Kind, Object, Raw, Root, Throw, Tracer, body, buffer_bytes};

pub(crate) trait Payload: Any + Send {
    /// Reports the script values that this holds.
    fn trace(&self, _tracer: &mut Tracer<'_>) {}

    /// Reports the host's handles that this owns. They are no roots while nothing else has them.
    fn handles(&self, _visit: &mut dyn FnMut(&Root)) {}

    /// The bytes that this owns beyond its own size. Growth must be asked of the meter first.
    fn owned_bytes(&self) -> usize {
        0
    }

    /// The name of the host's type, if this is a value of the host's.
    fn host_name(&self) -> Option<String> {
        None
    }
}

/// Why a userdata has no value just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Absence {
    /// A method that is still running has it.
    Lent,
    /// The host took it back.
    Taken,
}

pub(super) struct UserData {
    pub payload: Result<Box<dyn Payload>, Absence>,
    pub delegate: Raw,
    pub frozen: bool,
}

impl UserData {
    /// A panic in the host's code leaves the rest unreported, which only keeps them alive.
    pub fn for_each_handle(&self, mut visit: impl FnMut(&Root)) {
        if let Ok(payload) = &self.payload {
            _ = catch_unwind(AssertUnwindSafe(|| payload.handles(&mut visit)));
        }
    }

    #[inline(always)]
    fn take<T: Any>(&mut self, why: Absence) -> Option<Box<T>> {
        if !(self.payload.as_deref().ok()? as &dyn Any).is::<T>() {
            return None;
        }
        (std::mem::replace(&mut self.payload, Err(why)).ok()? as Box<dyn Any>).downcast().ok()
    }

    pub fn bytes(&self) -> usize {
        let owned = |payload: &dyn Payload| size_of_val(payload) + payload.owned_bytes();
        buffer_bytes::<Self>(1) + self.payload.as_deref().map_or(0, owned)
    }
}

/// A panic in the `Drop` of the host's value must not end a sweep halfway.
impl Drop for UserData {
    fn drop(&mut self) {
        let payload = std::mem::replace(&mut self.payload, Err(Absence::Taken));
        _ = catch_unwind(AssertUnwindSafe(|| drop(payload)));
    }
}

impl Heap {
    pub fn new_userdata(&mut self, payload: Box<dyn Payload>, delegate: Raw) -> Raw {
        let userdata = UserData { payload: Ok(payload), delegate, frozen: false };
        let bytes = userdata.bytes();
        self.allocate(Kind::UserData, Object::UserData(Box::new(userdata)), bytes)
    }

    /// Tells the collector that this userdata may report [`Payload::handles`].
    pub fn note_handle_holder(&mut self, userdata: Raw) {
        self.handle_holders.push(userdata);
    }

    /// The value of a userdata, or the state of an instance of a native class, if it is a `T`.
    #[inline]
    pub fn payload<T: Payload>(&self, object: Raw) -> Option<&T> {
        self.userdata_payload(self.instance_state(object).unwrap_or(object))
    }

    #[inline(always)]
    pub fn userdata_payload<T: Any>(&self, userdata: Raw) -> Option<&T> {
        let payload: &dyn Any = body!(self, userdata, UserData)?.payload.as_deref().ok()?;
        payload.downcast_ref()
    }

    /// As [`Self::payload`], refusing a frozen object.
    #[inline]
    pub fn payload_mut<T: Payload>(&mut self, object: Raw) -> Result<Option<&mut T>, Throw> {
        self.check_writable(object, None)?;
        Ok(self.payload_internal(object))
    }

    /// As [`Self::payload_mut`], for changes that are not the script's data, such as a cache.
    #[inline]
    pub fn payload_internal<T: Payload>(&mut self, object: Raw) -> Option<&mut T> {
        let userdata = self.instance_state(object).unwrap_or(object);
        let payload: &mut dyn Any =
            body!(mut self, userdata, UserData)?.payload.as_deref_mut().ok()?;
        payload.downcast_mut()
    }

    pub fn absence(&self, userdata: Raw) -> Option<Absence> {
        body!(self, userdata, UserData)?.payload.as_ref().err().copied()
    }

    pub fn host_name(&self, userdata: Raw) -> Option<String> {
        body!(self, userdata, UserData)?.payload.as_ref().ok()?.host_name()
    }

    /// Moves the value out, if it is there and is a `T`.
    pub fn take_payload<T: Any>(&mut self, userdata: Raw, why: Absence) -> Option<Box<T>> {
        body!(mut self, userdata, UserData)?.take(why)
    }

    /// As [`Self::take_payload`], for a call that will change the value. It refuses a frozen one.
    #[inline(always)]
    pub fn lend_payload<T: Any>(&mut self, userdata: Raw) -> Option<Box<T>> {
        let body = body!(mut self, userdata, UserData)?;
        if body.frozen || userdata.has_frozen_bit() { None } else { body.take(Absence::Lent) }
    }

    /// Ends a loan. A borrower that replaced its VM gives the value to a heap that never lent it.
    #[inline]
    pub fn restore_payload(&mut self, userdata: Raw, payload: Box<dyn Payload>) {
        if let Some(userdata) = body!(mut self, userdata, UserData)
            && matches!(userdata.payload, Err(Absence::Lent))
        {
            userdata.payload = Ok(payload);
        }
    }
}
