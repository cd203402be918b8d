//! Gives a VM the delegate and the constructor of a host type, the first time that it needs them.

use std::any::{Any, TypeId};

use super::hosted::Reports;
use super::{HostType, TypeBuilder};
use crate::api::convert::value_from_raw;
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

/// The host types of a VM.
#[derive(Default)]
struct Declarations(Vec<Declared>);

struct Declared {
    type_id: TypeId,
    declaration: Declaration,
    /// The `Reports` of that type.
    reports: &'static (dyn Any + Send + Sync),
}

impl Declared {
    fn delegate(&self) -> Raw {
        self.declaration.delegate.0.root.value
    }
}

impl Payload for Declarations {}

#[diagnostic::do_not_recommend]
impl<T: HostType> IntoValue for T {
    value_from_raw!();

    fn into_raw(self, vm: &mut Vm) -> Result<Unrooted> {
        let delegate = match vm.find_declared::<T>() {
            Some(known) => known.delegate(),
            None => vm.declare_anew::<T>()?.delegate(),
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
        let constructor = self.constructor_of::<T>()?;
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

    #[cold]
    fn declare_anew<T: HostType>(&mut self) -> Result<&Declared> {
        let declaration = TypeBuilder::<T>::build(self)?;
        let (type_id, reports) = (TypeId::of::<T>(), reports::<T>());
        Ok(self.state::<Declarations>().0.push_mut(Declared { type_id, declaration, reports }))
    }

    fn constructor_of<T: HostType>(&mut self) -> Result<Option<Function>> {
        let known = match self.find_declared::<T>() {
            Some(known) => known,
            None => self.declare_anew::<T>()?,
        };
        Ok(known.declaration.constructor.clone())
    }

    #[inline]
    fn host_types(&self) -> &[Declared] {
        self.find_state::<Declarations>().map_or(&[], |known| &known.0)
    }

    #[inline]
    fn find_declared<T: Any>(&self) -> Option<&Declared> {
        self.host_types().iter().find(|known| known.type_id == TypeId::of::<T>())
    }

    /// The delegate of `T`, if it is a host type that this VM has met.
    pub(in crate::api) fn declared<T: Any>(&self) -> Option<(Raw, &'static Reports<T>)> {
        let known = self.find_declared::<T>()?;
        Some((known.delegate(), known.reports.downcast_ref()?))
    }

    /// The fields that `delegate` answers for, if it is that of a host type.
    pub(in crate::api) fn host_fields(&self, delegate: Raw) -> impl Iterator<Item = &str> {
        let own = self.host_types().iter().filter(move |it| it.delegate().is_identical(delegate));
        own.flat_map(|known| &known.declaration.fields).map(String::as_str)
    }
}

impl Table {
    /// Stores the constructor of a [`HostType`] under the type's name, as an export of a module.
    ///
    /// # Errors
    ///
    /// Those of [`raw_set`](Self::raw_set).
    pub fn register_type<T: HostType>(&self, vm: &mut Vm) -> Result<()> {
        let constructor = vm.constructor_of::<T>()?;
        constructor.map_or(Ok(()), |constructor| self.raw_set(vm, T::NAME, constructor))
    }
}
