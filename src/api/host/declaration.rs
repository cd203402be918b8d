//! Gives a VM the delegate and the constructor of a host type, the first time that it needs them.

use std::any::{Any, TypeId};

use super::{HostType, TypeBuilder};
use crate::api::convert::value_from_raw;
use crate::api::userdata::Reports;
use crate::api::{
    FromValue, Function, Handle, IntoValue, Result, Table, Unrooted, UserData, ValueRef,
};
use crate::heap::{Payload, Raw};
use crate::vm::Vm;

pub(super) struct Declaration {
    pub delegate: Table,
    pub constructor: Option<Function>,
    /// They are behind `_get`, where a search for a mistyped key would not see them.
    pub fields: Vec<String>,
}

/// The host types of a VM, each with its `Reports`.
#[derive(Default)]
struct Declarations(Vec<(TypeId, Declaration, AnyReports)>);

type AnyReports = &'static (dyn Any + Sync + Send);

impl Payload for Declarations {}

#[diagnostic::do_not_recommend]
impl<T: HostType> IntoValue for T {
    value_from_raw!();

    fn into_raw(self, vm: &mut Vm) -> Result<Unrooted> {
        let delegate = match vm.declaration::<T>() {
            Some((known, _)) => known.delegate.0.root.value,
            None => vm.declare::<T>()?.0.0.root.value,
        };
        vm.new_hosted(self, Some((delegate, reports::<T>()))).map(Unrooted)
    }
}

/// A host type that is `Clone` is read as a copy of the value in the userdata.
#[diagnostic::do_not_recommend]
impl<T: HostType + Clone> FromValue for T {
    fn from_value(value: ValueRef<'_>) -> Result<Self> {
        let original: &T = value.hosted().ok_or_else(|| value.not_hosting::<T>(T::NAME))?;
        value.vm.descent.charge(size_of::<T>().saturating_add(original.owned_bytes()))?;
        Ok(original.clone())
    }
}

fn reports<T: HostType>() -> &'static Reports<T> {
    const { &Reports { name: T::NAME, trace: T::trace, owned_bytes: T::owned_bytes } }
}

impl Vm {
    /// Gives scripts the constructor of a [`HostType`], under the type's name.
    ///
    /// A type that scripts only receive, and never make, need not be registered.
    ///
    /// # Errors
    ///
    /// Those of [`register`](Self::register).
    pub fn register_type<T: HostType>(&mut self) -> Result<()> {
        let constructor = self.declare::<T>()?.1;
        constructor.map_or(Ok(()), |constructor| self.expose_value(T::NAME, constructor))
    }

    /// Creates a userdata with the methods and fields of `value`'s type.
    ///
    /// Passing `value` itself to a script does the same. This also gives the host a handle, through
    /// which it can borrow the value or take it back.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfMemory`](crate::ErrorKind::OutOfMemory) at the memory limit.
    pub fn create_object<T: HostType>(&mut self, value: T) -> Result<UserData> {
        let userdata = value.into_raw(self)?.0;
        Ok(UserData(Handle::new(self, userdata)))
    }

    /// Gives the delegate and the constructor.
    fn declare<T: HostType>(&mut self) -> Result<(Table, Option<Function>)> {
        if let Some((known, _)) = self.declaration::<T>() {
            return Ok((known.delegate.clone(), known.constructor.clone()));
        }
        let declaration = TypeBuilder::<T>::build(self)?;
        self.state::<Declarations>().0.push((TypeId::of::<T>(), declaration, reports::<T>()));
        self.declare::<T>()
    }

    #[inline]
    fn declaration<T: Any>(&self) -> Option<(&Declaration, AnyReports)> {
        let mut known = self.find_state::<Declarations>()?.0.iter();
        known.find(|(id, ..)| *id == TypeId::of::<T>()).map(|(_, known, reports)| (known, *reports))
    }

    /// The delegate of `T`, if it is a host type that this VM has met.
    pub(in crate::api) fn declared<T: Any>(&self) -> Option<(Raw, &'static Reports<T>)> {
        let (declaration, reports) = self.declaration::<T>()?;
        Some((declaration.delegate.0.root.value, reports.downcast_ref()?))
    }

    /// The fields that `delegate` answers for, if it is that of a host type.
    pub(in crate::api) fn host_fields(&self, delegate: Raw) -> impl Iterator<Item = &str> {
        let known = self.find_state::<Declarations>().into_iter().flat_map(|known| &known.0);
        let own = known.filter(move |it| it.1.delegate.0.root.value.is_identical(delegate));
        own.flat_map(|(_, declaration, _)| &declaration.fields).map(String::as_str)
    }
}

impl Table {
    /// Stores the constructor of a [`HostType`] under the type's name, as an export of a module.
    ///
    /// # Errors
    ///
    /// Those of [`raw_set`](Self::raw_set).
    pub fn register_type<T: HostType>(&self, vm: &mut Vm) -> Result<()> {
        let constructor = vm.declare::<T>()?.1;
        constructor.map_or(Ok(()), |constructor| self.raw_set(vm, T::NAME, constructor))
    }
}
