//! The handles to a script's classes and their instances.

use super::handle::{freezable, handle, raw_reads, scripted_access};
use super::{Handle, IntoArgs, IntoValue, Result, ValueRef};
use crate::heap::Raw;
use crate::vm::Vm;

handle! {
    /// A class, which a script declared or the host [created](Vm::create_class).
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// let class: quirrel::Class = vm.eval(
    ///     "return class {
    ///        total = 0
    ///        constructor(start) { this.total = start }
    ///        function add(n) { return this.total += n }
    ///      }",
    /// )?;
    /// let tally = class.construct(&mut vm, (40,))?;
    /// assert_eq!(tally.call_method::<i64>(&mut vm, "add", (2,))?, 42);
    /// assert_eq!(tally.get::<i64>(&mut vm, "total")?, 42);
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    Class(Class), "a class"
}
freezable!(Class);
scripted_access!(Class, methods);
raw_reads!(Class);

handle! {
    /// An instance of a [`Class`].
    Instance(Instance), "an instance"
}
freezable!(Instance);
scripted_access!(Instance, methods);
raw_reads!(Instance);

impl Class {
    /// Makes an instance and runs the constructor on it.
    ///
    /// # Errors
    ///
    /// Those of [`Function::call`](crate::Function::call).
    #[doc(alias = "sq_createinstance")]
    pub fn construct(&self, vm: &mut Vm, arguments: impl IntoArgs) -> Result<Instance> {
        vm.call_for_host(self.0.raw(vm)?, Raw::NULL, arguments)
    }

    /// Adds a field or a method, or replaces one, as a script's `Class[key] <- value` does.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::Frozen`](crate::ErrorKind::Frozen) if the class is frozen.
    /// - [`ErrorKind::Runtime`](crate::ErrorKind::Runtime) for a new field once the class has an
    ///   instance or a subclass.
    #[doc(alias = "sq_newslot", alias = "sq_newmember")]
    pub fn new_slot(&self, vm: &mut Vm, key: impl IntoValue, value: impl IntoValue) -> Result<()> {
        self.0.new_slot(vm, key, value)
    }

    /// The class that this one derives from.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
    #[doc(alias = "sq_getbase")]
    pub fn base(&self, vm: &Vm) -> Result<Option<Class>> {
        ValueRef::new(vm, vm.heap.base_class(self.0.raw(vm)?)).to()
    }
}

impl Vm {
    /// Creates a class that derives from `base` and has no members of its own.
    ///
    /// # Errors
    ///
    /// Those of the base's `_lock`, or [`ErrorKind::Runtime`](crate::ErrorKind::Runtime) if the
    /// base is a built-in type.
    #[doc(alias = "sq_newclass")]
    pub fn create_class(&mut self, base: Option<&Class>) -> Result<Class> {
        let base = base.map(|base| base.0.raw(self)).transpose()?;
        let class = self.enter(|vm| {
            vm.make_room(0)?;
            match base {
                Some(base) => vm.derive_class(base),
                None => vm.heap.new_class(None),
            }
        })?;
        Ok(Class(Handle::new(self, class)))
    }
}

impl Instance {
    /// Overwrites a field. No metamethod runs.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::Frozen`](crate::ErrorKind::Frozen) if the instance is frozen.
    /// - [`ErrorKind::MissingKey`](crate::ErrorKind::MissingKey) if its class has no such field.
    #[doc(alias = "sq_rawset")]
    pub fn raw_set(&self, vm: &mut Vm, key: impl IntoValue, value: impl IntoValue) -> Result<()> {
        self.0.raw_set(vm, key, value)
    }

    /// Its class.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
    #[doc(alias = "sq_getclass")]
    pub fn class(&self, vm: &Vm) -> Result<Class> {
        let class = vm.heap.class_of(self.0.raw(vm)?).unwrap_or(Raw::NULL);
        Ok(Class(Handle::new(vm, class)))
    }

    /// Whether its class is `class`, or derives from it.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if a handle belongs to another VM.
    #[doc(alias = "sq_instanceof")]
    pub fn is_instance_of(&self, vm: &Vm, class: &Class) -> Result<bool> {
        Ok(vm.heap.is_instance_of(self.0.raw(vm)?, class.0.raw(vm)?))
    }

    /// A writable copy that shares the values of the fields. The class's `_cloned` then runs.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Metamethod`](crate::ErrorKind::Metamethod) if `_cloned` fails.
    #[doc(alias = "sq_clone")]
    pub fn shallow_clone(&self, vm: &mut Vm) -> Result<Self> {
        self.0.shallow_clone(vm).map(Self)
    }
}
