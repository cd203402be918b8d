//! The handle to a Rust value that scripts can hold.

use std::any::Any;

use super::handle::{freezable, handle, scripted_access};
use super::registry::absent;
use super::{Error, ErrorKind, Result, Table, Tracer, ValueRef, short_type_name};
use crate::heap::{Absence, Payload, Raw, Root};
use crate::vm::Vm;

handle! {
    /// A Rust value that scripts can hold. All of its behaviour comes from its delegate.
    ///
    /// The value is dropped at the first collection after the last reference goes, or with the
    /// VM. To give a type methods and fields, implement [`HostType`](crate::HostType).
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// let log = vm.create_userdata(vec!["started"])?;
    /// log.borrow_mut::<Vec<&str>>(&mut vm)?.push("stopped");
    /// assert_eq!(log.take::<Vec<&str>>(&mut vm)?, ["started", "stopped"]);
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    UserData(UserData), "a userdata"
}
freezable!(UserData);
scripted_access!(UserData, methods);

/// What the collector asks of a host type.
pub(super) struct Reports<T> {
    pub trace: fn(&T, &mut Tracer<'_>),
    pub owned_bytes: fn(&T) -> usize,
}

pub(super) struct Hosted<T> {
    pub value: T,
    pub reports: Option<Reports<T>>,
}

impl<T: Any + Send> Payload for Hosted<T> {
    fn handles(&self, visit: &mut dyn FnMut(&Root)) {
        if let Some(reports) = &self.reports {
            (reports.trace)(&self.value, &mut Tracer(visit));
        }
    }

    fn owned_bytes(&self) -> usize {
        self.reports.as_ref().map_or(0, |reports| (reports.owned_bytes)(&self.value))
    }
}

impl UserData {
    /// Whether it holds a `T` that can be borrowed now.
    #[doc(alias = "sq_gettypetag")]
    pub fn is<T: Any + Send>(&self, vm: &Vm) -> bool {
        self.0.raw(vm).is_ok_and(|raw| vm.heap.payload::<Hosted<T>>(raw).is_some())
    }

    /// Borrows the Rust value.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::WrongType`] if it is not a `T`.
    /// - [`ErrorKind::InUse`] while one of its methods that changes it or takes `&mut Vm` runs.
    /// - [`ErrorKind::Absent`] if it has been taken out.
    #[doc(alias = "sq_getuserdata")]
    #[inline]
    pub fn borrow<'vm, T: Any + Send>(&self, vm: &'vm Vm) -> Result<&'vm T> {
        self.view(vm)?.hosted()
    }

    /// Borrows the Rust value to change it.
    ///
    /// # Errors
    ///
    /// Those of [`borrow`](Self::borrow), and [`ErrorKind::Frozen`] if the userdata is frozen.
    #[inline]
    pub fn borrow_mut<'vm, T: Any + Send>(&self, vm: &'vm mut Vm) -> Result<&'vm mut T> {
        self.borrow::<T>(vm)?;
        let raw = self.0.apply(vm, |vm, raw| vm.heap.check_writable(raw, None).map(|()| raw))?;
        vm.heap.payload_internal::<Hosted<T>>(raw).map(|it| &mut it.value).ok_or_else(absent::<T>)
    }

    /// Takes the Rust value back out, even if the userdata is frozen. A script that still holds
    /// it gets an error from its methods.
    ///
    /// # Errors
    ///
    /// Those of [`borrow`](Self::borrow).
    pub fn take<T: Any + Send>(&self, vm: &mut Vm) -> Result<T> {
        self.borrow::<T>(vm)?;
        let payload = vm.heap.take_payload(self.0.raw(vm)?, Absence::Taken);
        let hosted =
            payload.and_then(|payload| (payload as Box<dyn Any>).downcast::<Hosted<T>>().ok());
        hosted.map(|hosted| hosted.value).ok_or_else(absent::<T>)
    }

    /// Attaches a delegate, or detaches it. See [`Table::set_delegate`].
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Frozen`] if the userdata is frozen.
    #[doc(alias = "sq_setdelegate")]
    pub fn set_delegate(&self, vm: &mut Vm, delegate: Option<&Table>) -> Result<()> {
        self.0.set_delegate(vm, delegate)
    }

    /// The delegate, which is frozen if this userdata is.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`] if it belongs to another VM.
    #[doc(alias = "sq_getdelegate")]
    pub fn delegate(&self, vm: &Vm) -> Result<Option<Table>> {
        self.0.delegate(vm)
    }
}

impl<'vm> ValueRef<'vm> {
    #[inline(always)]
    pub(super) fn hosted<T: Any + Send>(self) -> Result<&'vm T> {
        let hosted = self.vm.heap.payload::<Hosted<T>>(self.raw);
        hosted.map(|hosted| &hosted.value).ok_or_else(|| self.not_hosting(short_type_name::<T>()))
    }

    #[cold]
    pub(super) fn not_hosting(self, name: String) -> Error {
        match self.vm.heap.absence(self.raw) {
            Some(Absence::Lent) => ErrorKind::InUse { name }.into(),
            Some(Absence::Taken) => ErrorKind::Absent { name }.into(),
            None => Error::expected(format_args!("a `{name}`"), self),
        }
    }
}

impl Vm {
    /// Creates a userdata that holds `value`.
    ///
    /// If `T` has been given to [`register_type`](Self::register_type), it has that type's methods
    /// and fields. Otherwise it has no delegate, and scripts can only pass it around.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfMemory`] at the memory limit.
    #[doc(alias = "sq_newuserdata")]
    pub fn create_userdata<T: Any + Send>(&mut self, value: T) -> Result<UserData> {
        let userdata = self.new_hosted(value)?;
        Ok(UserData(super::Handle::new(self, userdata)))
    }

    pub(super) fn new_hosted<T: Any + Send>(&mut self, value: T) -> Result<Raw> {
        let declared = self.declared::<T>();
        let owned = declared.as_ref().map_or(0, |(_, reports)| (reports.owned_bytes)(&value));
        let (delegate, reports) = declared.unzip();
        self.enter(|vm| vm.make_room(owned.saturating_add(size_of::<T>())))?;
        let userdata = self
            .heap
            .new_userdata(Box::new(Hosted { value, reports }), delegate.unwrap_or(Raw::NULL));
        if delegate.is_some() {
            self.heap.note_handle_holder(userdata);
        }
        Ok(userdata)
    }
}
