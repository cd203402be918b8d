//! The public methods that several kinds of handle have in common.

/// Declares a handle, with its conversions and the methods that every handle has.
macro_rules! handle {
    ($(#[$attribute:meta])* $name:ident($variant:ident), $expected:literal) => {
        $(#[$attribute])*
        #[derive(Clone, PartialEq, Eq, Hash)]
        pub struct $name(pub(crate) $crate::api::Handle);

        impl $name {
            /// Borrows the value, to print it or to read inside it without making handles.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
            /// Every other method that takes a VM checks that too.
            #[inline]
            pub fn view<'vm>(&self, vm: &'vm $crate::Vm) -> $crate::Result<$crate::ValueRef<'vm>> {
                self.0.view(vm)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.debug(stringify!($name), f)
            }
        }

        impl From<$name> for $crate::Value {
            fn from(handle: $name) -> Self {
                Self::$variant(handle)
            }
        }

        impl From<&$name> for $crate::Value {
            fn from(handle: &$name) -> Self {
                handle.clone().into()
            }
        }

        impl $crate::FromValue for $name {
            #[inline]
            fn from_value(value: $crate::ValueRef<'_>) -> $crate::Result<Self> {
                if value.type_of() == $crate::Type::$variant {
                    Ok(Self($crate::api::Handle::new(value.vm, value.raw)))
                } else {
                    Err($crate::Error::expected($expected, value))
                }
            }
        }

        $crate::api::convert::existing_value!(|it, vm| it.0.raw(vm), $name, &$name);
    };
}
pub(in crate::api) use handle;

/// Gives a handle the methods that freeze its object and convert it.
macro_rules! freezable {
    ($name:ident) => {
        impl $name {
            /// Gives a frozen reference to the same object.
            ///
            /// Writes through it are refused, and whatever is read through it is frozen too.
            /// Other references can still write, and this one sees their changes.
            #[doc(alias = "sq_freeze")]
            #[inline]
            #[must_use = "this handle stays writable; `freeze_in_place` freezes the object itself"]
            pub fn freeze(&self) -> Self {
                Self(self.0.frozen())
            }

            /// Freezes the object itself: every reference to it, old or new, acts as a frozen one.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
            #[doc(alias = "sq_freeze_inplace")]
            pub fn freeze_in_place(&self, vm: &mut $crate::Vm) -> $crate::Result<()> {
                self.0.raw(vm).map(|object| vm.heap.freeze_in_place(object))
            }

            /// Freezes in place the object and all the data that it leads to, delegates included.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
            pub fn deep_freeze(&self, vm: &mut $crate::Vm) -> $crate::Result<()> {
                self.0.raw(vm).map(|object| vm.heap.deep_freeze(object))
            }

            /// Whether this reference, or the object itself, is frozen.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
            #[inline]
            pub fn is_frozen(&self, vm: &$crate::Vm) -> $crate::Result<bool> {
                Ok(self.view(vm)?.is_frozen())
            }
        }
    };
}
pub(in crate::api) use freezable;

/// Gives a handle `get`, `set` and `call_method`, which follow the language's rules.
macro_rules! scripted_access {
    ($name:ident) => {
        impl $name {
            /// Reads as a script's `object[key]` does: own slots, then delegates, then `_get`.
            ///
            /// # Errors
            ///
            /// - [`ErrorKind::MissingKey`](crate::ErrorKind::MissingKey) if nothing has the key.
            /// - [`ErrorKind::Metamethod`](crate::ErrorKind::Metamethod) if a `_get` fails.
            /// - [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) if the value is not a `T`.
            #[doc(alias = "sq_get")]
            #[inline]
            pub fn get<'vm, T: $crate::api::FromValueRef<'vm>>(
                &self,
                vm: &'vm mut $crate::Vm,
                key: impl $crate::IntoValue,
            ) -> $crate::Result<T> {
                self.0.get(vm, key)
            }

            /// As [`get`](Self::get), with `None` for a key that nothing has.
            ///
            /// # Errors
            ///
            /// The others of [`get`](Self::get).
            #[inline]
            pub fn find<'vm, T: $crate::api::FromValueRef<'vm>>(
                &self,
                vm: &'vm mut $crate::Vm,
                key: impl $crate::IntoValue,
            ) -> $crate::Result<Option<T>> {
                self.0.find(vm, key)
            }

            /// Writes as a script's `object[key] = value` does: to a slot that exists, here or in
            /// a table's delegate, or else through `_set`.
            ///
            /// # Errors
            ///
            /// - [`ErrorKind::Frozen`](crate::ErrorKind::Frozen) if the object is frozen.
            /// - [`ErrorKind::MissingKey`](crate::ErrorKind::MissingKey) if nothing has the key.
            /// - [`ErrorKind::Metamethod`](crate::ErrorKind::Metamethod) if a `_set` fails.
            #[doc(alias = "sq_set")]
            #[inline]
            pub fn set(
                &self,
                vm: &mut $crate::Vm,
                key: impl $crate::IntoValue,
                value: impl $crate::IntoValue,
            ) -> $crate::Result<()> {
                self.0.set(vm, key, value)
            }
        }
    };
    ($name:ident, methods) => {
        $crate::api::handle::scripted_access!($name);

        impl $name {
            /// Calls `object.name(arguments)`, with the object as `this`.
            ///
            /// # Errors
            ///
            /// Those of [`get`](Self::get) and of [`Function::call`](crate::Function::call).
            pub fn call_method<'vm, T: $crate::api::FromValueRef<'vm>>(
                &self,
                vm: &'vm mut $crate::Vm,
                name: &str,
                arguments: impl $crate::IntoArgs,
            ) -> $crate::Result<T> {
                self.0.call_method(vm, name, arguments)
            }

            /// Starts a loop that may call scripts or change the object between its steps.
            #[doc(alias = "sq_next")]
            pub fn cursor(&self) -> $crate::Cursor {
                $crate::Cursor::new(self.0.clone())
            }
        }
    };
}
pub(in crate::api) use scripted_access;

/// Gives a handle the reads that run no script.
macro_rules! raw_reads {
    ($name:ident) => {
        impl $name {
            /// Reads an own slot. No delegate is asked and no metamethod runs.
            ///
            /// # Errors
            ///
            /// - [`ErrorKind::MissingKey`](crate::ErrorKind::MissingKey) if there is no such slot.
            /// - [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) if the value is not a `T`.
            #[doc(alias = "sq_rawget")]
            #[inline]
            pub fn raw_get<'vm, T: $crate::api::FromValueRef<'vm>>(
                &self,
                vm: &'vm Vm,
                key: impl $crate::api::AsKey,
            ) -> Result<T> {
                self.0.raw_get(vm, key)
            }

            /// As [`raw_get`](Self::raw_get), with `None` if there is no such slot.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) if the value is not a `T`.
            #[inline]
            pub fn raw_find<'vm, T: $crate::api::FromValueRef<'vm>>(
                &self,
                vm: &'vm Vm,
                key: impl $crate::api::AsKey,
            ) -> Result<Option<T>> {
                self.0.raw_find(vm, key)
            }

            /// Whether there is an own slot under `key`.
            ///
            /// # Errors
            ///
            /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if a handle belongs to another VM.
            #[inline]
            pub fn contains_key(&self, vm: &Vm, key: impl $crate::api::AsKey) -> Result<bool> {
                Ok(self.0.view(vm)?.find(key)?.is_some())
            }
        }
    };
}
pub(in crate::api) use raw_reads;
