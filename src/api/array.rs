//! The handle to an array.

use super::handle::{freezable, handle};
use super::{
    Cursor, Error, ErrorKind, FromValue, FromValueRef, Handle, IntoValue, Result, ValueRef,
};
use crate::heap::{Raw, Throw};
use crate::vm::Vm;

handle! {
    /// An array. It has no delegate, so all access is raw, and a write never makes it longer.
    ///
    /// Every method that changes it gives [`ErrorKind::Frozen`] if it is frozen, and then changes
    /// nothing.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// let queue = vm.create_array(0)?;
    /// queue.push(&mut vm, "build")?;
    /// queue.insert(&mut vm, 0, "fetch")?;
    /// assert_eq!(queue.get::<&str>(&vm, 0)?, "fetch");
    /// assert_eq!(queue.pop::<String>(&mut vm)?, "build");
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    ///
    /// An array can be read while it is iterated:
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// let array = vm.create_array(3)?;
    /// for _ in array.iter(&vm)? {
    ///     array.len(&vm)?;
    /// }
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    ///
    /// Changing it there does not compile. Use a [`cursor`](Self::cursor) for that.
    ///
    /// ```compile_fail,E0502
    /// let mut vm = quirrel::Vm::new();
    /// let array = vm.create_array(3)?;
    /// for _ in array.iter(&vm)? {
    ///     array.clear(&mut vm)?;
    /// }
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    Array(Array), "an array"
}
freezable!(Array);

impl Array {
    /// Reads an element.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfRange`] past the end, or [`ErrorKind::WrongType`] if it is not a `T`.
    #[doc(alias = "sq_get", alias = "sq_rawget")]
    #[inline]
    pub fn get<'vm, T: FromValueRef<'vm>>(&self, vm: &'vm Vm, index: usize) -> Result<T> {
        let items = vm.heap.items(self.0.raw(vm)?);
        let item = items.get(index).ok_or_else(|| out_of_range(index, items.len()))?;
        ValueRef::new(vm, item).to().map_err(|error| error.under_index(index))
    }

    /// Overwrites an element.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Frozen`], or [`ErrorKind::OutOfRange`] past the end.
    #[doc(alias = "sq_set", alias = "sq_rawset")]
    #[inline]
    pub fn set(&self, vm: &mut Vm, index: usize, value: impl IntoValue) -> Result<()> {
        let value = value.into_raw(vm)?.0;
        let items = self.items_mut(vm).map_err(|error| refused_at(index, error))?;
        let len = items.len();
        *items.get_mut(index).ok_or_else(|| out_of_range(index, len))? = value;
        Ok(())
    }

    /// Appends an element.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Frozen`], or [`ErrorKind::OutOfMemory`] at the memory limit.
    #[doc(alias = "sq_arrayappend")]
    #[inline]
    pub fn push(&self, vm: &mut Vm, value: impl IntoValue) -> Result<()> {
        self.grow(vm, value, |vm, array, value| vm.heap.array_push(array, value))
    }

    /// Appends several elements, or none of them.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Frozen`], or those of [`IntoValue::into_value`].
    pub fn extend(&self, vm: &mut Vm, items: impl IntoIterator<Item: IntoValue>) -> Result<()> {
        self.items_mut(vm)?;
        let added = vm.create_array_from(items)?;
        self.grow(vm, &added, |vm, array, added| vm.heap.array_extend(array, added))
    }

    /// Removes the last element and gives it.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Frozen`], [`ErrorKind::EmptyArray`], or [`ErrorKind::WrongType`] if it is not
    /// a `T`. The element then stays.
    #[doc(alias = "sq_arraypop")]
    #[inline]
    pub fn pop<T: FromValue>(&self, vm: &mut Vm) -> Result<T> {
        let last = *self.items_mut(vm)?.last().ok_or_else(|| Error::from(ErrorKind::EmptyArray))?;
        let converted = ValueRef::new(vm, last).to()?;
        self.items_mut(vm)?.pop();
        Ok(converted)
    }

    /// Inserts an element before `index`, which may be the length.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Frozen`], [`ErrorKind::OutOfRange`] or [`ErrorKind::OutOfMemory`].
    #[doc(alias = "sq_arrayinsert")]
    pub fn insert(&self, vm: &mut Vm, index: usize, value: impl IntoValue) -> Result<()> {
        let position = self.position(vm, index)?;
        self.grow(vm, value, |vm, array, value| vm.heap.array_insert(array, position, value))
    }

    /// Removes an element, and moves the later ones down.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Frozen`], or [`ErrorKind::OutOfRange`] past the end.
    #[doc(alias = "sq_arrayremove")]
    pub fn remove(&self, vm: &mut Vm, index: usize) -> Result<()> {
        let position = self.position(vm, index)?;
        self.0.apply(vm, |vm, array| vm.heap.array_remove(array, position).map(drop))
    }

    /// Cuts the array short, or pads it with nulls.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Frozen`], or [`ErrorKind::OutOfMemory`] if it would exceed the memory limit.
    #[doc(alias = "sq_arrayresize")]
    pub fn resize(&self, vm: &mut Vm, len: usize) -> Result<()> {
        self.grow(vm, (), |vm, array, filler| vm.heap.array_resize(array, len, filler))
    }

    /// Reverses the elements in place.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Frozen`] if the array is frozen.
    #[doc(alias = "sq_arrayreverse")]
    pub fn reverse(&self, vm: &mut Vm) -> Result<()> {
        self.items_mut(vm).map(|items| items.reverse())
    }

    /// Removes every element.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Frozen`] if the array is frozen.
    #[doc(alias = "sq_clear")]
    pub fn clear(&self, vm: &mut Vm) -> Result<()> {
        self.resize(vm, 0)
    }

    /// The number of elements.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`] if it belongs to another VM.
    #[doc(alias = "sq_getsize")]
    #[inline]
    pub fn len(&self, vm: &Vm) -> Result<usize> {
        Ok(vm.heap.items(self.0.raw(vm)?).len())
    }

    /// Whether there are no elements.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`] if it belongs to another VM.
    #[inline]
    pub fn is_empty(&self, vm: &Vm) -> Result<bool> {
        Ok(self.len(vm)? == 0)
    }

    /// The elements, in order.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`] if it belongs to another VM.
    #[doc(alias = "sq_next")]
    #[inline]
    pub fn iter<'vm>(
        &self,
        vm: &'vm Vm,
    ) -> Result<impl ExactSizeIterator<Item = ValueRef<'vm>> + DoubleEndedIterator + use<'vm>> {
        self.view(vm)?.items()
    }

    /// Starts a loop that may call scripts or change the array between its steps.
    #[doc(alias = "sq_next")]
    pub fn cursor(&self) -> Cursor {
        Cursor::new(self.0.clone())
    }

    /// Copies the array into a `Vec`, a tuple, or any other [`FromValue`] type.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongType`], with the path of what does not fit.
    pub fn to<T: FromValue>(&self, vm: &Vm) -> Result<T> {
        self.view(vm)?.to()
    }

    /// A writable copy that shares the elements. Those of a frozen array stay frozen.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfMemory`] at the memory limit.
    #[doc(alias = "sq_clone")]
    pub fn shallow_clone(&self, vm: &mut Vm) -> Result<Self> {
        self.0.shallow_clone(vm).map(Self)
    }

    #[inline(always)]
    fn items_mut<'vm>(&self, vm: &'vm mut Vm) -> Result<&'vm mut Vec<Raw>> {
        let array = self.0.raw(vm)?;
        // The heap refuses an array for one reason only, and the borrow leaves no VM to describe it.
        vm.heap
            .items_mut(array)
            .map_err(|_| ErrorKind::Frozen { target: super::Type::Array, key: None }.into())
    }

    fn position(&self, vm: &mut Vm, index: usize) -> Result<i64> {
        let len = self.items_mut(vm)?.len();
        index.try_into().map_err(|_| out_of_range(index, len))
    }

    #[inline(always)]
    fn grow(
        &self,
        vm: &mut Vm,
        value: impl IntoValue,
        store: impl Fn(&mut Vm, Raw, Raw) -> Result<(), Throw>,
    ) -> Result<()> {
        self.0.apply_with(vm, value, |vm, array, value| {
            vm.with_room(&[value], |vm| store(vm, array, value))
        })
    }
}

#[cold]
fn refused_at(index: usize, error: Error) -> Error {
    match *error.kind() {
        ErrorKind::Frozen { target, .. } => {
            ErrorKind::Frozen { target, key: Some(index.to_string()) }.into()
        }
        _ => error,
    }
}

#[cold]
fn out_of_range(index: usize, len: usize) -> Error {
    ErrorKind::OutOfRange { index: index as i128, len }.into()
}

impl Vm {
    /// Creates an array of `len` nulls.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfMemory`] if it would exceed the memory limit.
    #[doc(alias = "sq_newarray")]
    #[inline]
    pub fn create_array(&mut self, len: usize) -> Result<Array> {
        let array = Array(self.create(|vm| Ok(vm.heap.new_array(&[])))?);
        if len > 0 {
            array.resize(self, len)?;
        }
        Ok(array)
    }

    /// Creates an array of the given values.
    ///
    /// # Errors
    ///
    /// Those of [`IntoValue::into_value`].
    pub fn create_array_from(
        &mut self,
        items: impl IntoIterator<Item: IntoValue>,
    ) -> Result<Array> {
        let array = self.array_of(items)?.0;
        Ok(Array(Handle::new(self, array)))
    }
}
