//! The handle to a Rust value that scripts can hold.

use std::any::Any;

use super::handle::{freezable, handle, scripted_access};
use super::host::hosted::{Hosted, Reports, Shared};
use super::registry::absent;
use super::{Error, ErrorKind, Result, Table, ValueRef, short_type_name};
use crate::heap::{Absence, Payload, Raw};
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

impl UserData {
    /// Whether it holds a `T` that can be borrowed now.
    #[doc(alias = "sq_gettypetag")]
    pub fn is<T: Any + Send>(&self, vm: &Vm) -> bool {
        self.view(vm).is_ok_and(|userdata| userdata.hosted::<T>().is_some())
    }

    /// Borrows the Rust value.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::WrongType`] if it is not a `T`.
    /// - [`ErrorKind::InUse`] while a host function has it as `&mut T`.
    /// - [`ErrorKind::Absent`] if it has been taken out.
    #[doc(alias = "sq_getuserdata")]
    #[inline]
    pub fn borrow<'vm, T: Any + Send>(&self, vm: &'vm Vm) -> Result<&'vm T> {
        self.view(vm)?.borrow()
    }

    /// Borrows the Rust value to change it.
    ///
    /// # Errors
    ///
    /// Those of [`borrow`](Self::borrow), and [`ErrorKind::Frozen`] if the userdata is frozen.
    /// It is also in use while a host function has it as `&T`.
    #[inline]
    pub fn borrow_mut<'vm, T: Any + Send>(&self, vm: &'vm mut Vm) -> Result<&'vm mut T> {
        self.check_sole_user::<T>(vm)?;
        let raw = self.0.apply(vm, |vm, raw| vm.heap.check_writable(raw, None).map(|()| raw))?;
        vm.heap.payload_internal::<Hosted<T>>(raw).map(|it| &mut it.value).ok_or_else(absent::<T>)
    }

    /// Takes the Rust value back out, even if the userdata is frozen. A script that still holds
    /// it gets an error from its methods.
    ///
    /// # Errors
    ///
    /// Those of [`borrow`](Self::borrow). It is also in use while a host function has it as `&T`.
    pub fn take<T: Any + Send>(&self, vm: &mut Vm) -> Result<T> {
        self.check_sole_user::<T>(vm)?;
        let hosted = vm.heap.take_payload::<Hosted<T>>(self.0.raw(vm)?, Absence::Taken);
        hosted.map(|hosted| hosted.value).ok_or_else(absent::<T>)
    }

    #[inline]
    fn check_sole_user<T: Any + Send>(&self, vm: &Vm) -> Result<()> {
        let userdata = self.view(vm)?;
        let hosted = vm.heap.userdata_payload::<Hosted<T>>(userdata.raw);
        hosted.map(drop).ok_or_else(|| userdata.not_hosting::<T>(&short_type_name::<T>()))
    }

    /// Attaches a delegate, or detaches it given `None`. See [`Table::set_delegate`].
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Frozen`] if the userdata is frozen.
    #[doc(alias = "sq_setdelegate")]
    pub fn set_delegate<'a>(
        &self,
        vm: &mut Vm,
        delegate: impl Into<Option<&'a Table>>,
    ) -> Result<()> {
        self.0.set_delegate(vm, delegate.into())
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
    /// Borrows the Rust value of a userdata.
    ///
    /// # Errors
    ///
    /// Those of [`UserData::borrow`].
    #[inline]
    pub fn borrow<T: Any + Send>(self) -> Result<&'vm T> {
        self.hosted().ok_or_else(|| self.not_hosting::<T>(&short_type_name::<T>()))
    }

    #[inline(always)]
    pub(super) fn hosted<T: Any>(self) -> Option<&'vm T> {
        match self.vm.heap.userdata_payload::<Hosted<T>>(self.raw) {
            Some(hosted) => Some(&hosted.value),
            None => shared(self.vm, self.raw),
        }
    }

    /// Why a `T`, which messages call `name`, could not be borrowed.
    #[inline(always)]
    pub(super) fn not_hosting<T: Any>(self, name: &str) -> Error {
        not_hosting::<T>(self.vm, self.raw, name)
    }
}

#[cold]
fn shared<T: Any>(vm: &Vm, userdata: Raw) -> Option<&T> {
    vm.heap.userdata_payload::<Shared<T>>(userdata).map(|shared| &shared.0.value)
}

#[cold]
fn not_hosting<T: Any>(vm: &Vm, found: Raw, name: &str) -> Error {
    match shared::<T>(vm, found).map(|_| Absence::Lent).or(vm.heap.absence(found)) {
        Some(Absence::Lent) => ErrorKind::InUse { name: name.into() }.into(),
        Some(Absence::Taken) => ErrorKind::Absent { name: name.into() }.into(),
        None => Error::expected(format_args!("a `{name}`"), ValueRef::new(vm, found)),
    }
}

impl Vm {
    /// Creates a userdata that holds `value`.
    ///
    /// Scripts can only pass it around until it has a [delegate](UserData::set_delegate). For a
    /// [`HostType`](crate::HostType), use [`create_object`](Self::create_object): this method
    /// gives it its members only if the VM has already met the type.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfMemory`] at the memory limit.
    #[doc(alias = "sq_newuserdata")]
    pub fn create_userdata<T: Any + Send>(&mut self, value: T) -> Result<UserData> {
        let userdata = self.new_hosted(value, self.declared())?;
        Ok(UserData(super::Handle::new(self, userdata)))
    }

    pub(super) fn new_hosted<T: Any + Send>(
        &mut self,
        value: T,
        declared: Option<(Raw, &'static Reports<T>)>,
    ) -> Result<Raw> {
        let (delegate, reports) = declared.unzip();
        let hosted = Box::new(Hosted { value, reports });
        self.enter(|vm| vm.make_room(size_of::<T>() + hosted.owned_bytes()))?;
        let userdata = self.heap.new_userdata(hosted, delegate.unwrap_or(Raw::NULL));
        if delegate.is_some() {
            self.heap.note_handle_holder(userdata);
        }
        Ok(userdata)
    }
}
