//! A value borrowed from the VM: reading through it runs no script and makes no handle.

use super::display::key_text;
use super::{AsKey, Error, ErrorKind, FromValueRef, Result, Type, Unrooted};
use crate::heap::{Kind, Raw};
use crate::vm::{Vm, missing, raw_find};

/// A script value borrowed from a [`Vm`]. It is `Copy`, and reading through it allocates nothing.
///
/// All access is raw: no delegate is asked and no metamethod runs. It prints its nested contents
/// as Quirrel source, with keys sorted and cycles marked; `{:#}` puts each on a line of its own.
///
/// # Examples
///
/// ```
/// let mut vm = quirrel::Vm::new();
/// let config: quirrel::Table = vm.eval(r#"return { hosts = [{ name = "eu-1" }] }"#)?;
/// let name: &str = config.view(&vm)?.get("hosts")?.get(0)?.get("name")?.to()?;
/// assert_eq!(name, "eu-1");
/// # Ok::<(), quirrel::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct ValueRef<'vm> {
    pub(crate) vm: &'vm Vm,
    pub(crate) raw: Raw,
}

impl<'vm> ValueRef<'vm> {
    #[inline(always)]
    pub(crate) fn new(vm: &'vm Vm, raw: Raw) -> Self {
        Self { vm, raw }
    }

    #[inline(always)]
    pub(crate) fn sibling(self, raw: Raw) -> Self {
        Self { raw, ..self }
    }

    /// Its type.
    #[inline]
    pub fn type_of(self) -> Type {
        Type::of(self.raw.kind())
    }

    /// Whether it is `null`.
    #[inline]
    pub fn is_null(self) -> bool {
        self.raw.is_null()
    }

    /// Whether it is a table, an array, a userdata, a class or an instance that refuses writes.
    #[inline]
    pub fn is_frozen(self) -> bool {
        self.raw.kind().is_freezable() && self.vm.heap.is_frozen(self.raw)
    }

    /// Converts it to a Rust type, which may borrow from the VM as `&str` does.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongType`] if it is not a `T`, or would lose something as one.
    #[inline(always)]
    pub fn to<T: FromValueRef<'vm>>(self) -> Result<T> {
        T::from_value_ref(self)
    }

    /// An own slot of a table, an element of an array, or a member of a class or an instance.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::MissingKey`] or [`ErrorKind::OutOfRange`] if there is none.
    #[inline(always)]
    pub fn get(self, key: impl AsKey) -> Result<Self> {
        self.entry(&key).map(|(_, value)| value)
    }

    /// As [`get`](Self::get), with `None` for a key that is not there.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`] if the key is a handle from another VM.
    #[inline(always)]
    pub fn find(self, key: impl AsKey) -> Result<Option<Self>> {
        Ok(self.find_entry(&key)?.map(|(_, value)| value))
    }

    /// Counts the slots of a table, the elements of an array or the bytes of a string.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongType`] for any other value.
    #[doc(alias = "sq_getsize")]
    #[inline]
    pub fn len(self) -> Result<usize> {
        let heap = &self.vm.heap;
        match self.raw.kind() {
            Kind::Table => Ok(heap.table_len(self.raw)),
            Kind::Array => Ok(heap.items(self.raw).len()),
            Kind::String => Ok(heap.bytes(self.raw).len()),
            _ => Err(Error::expected("a table, an array or a string", self)),
        }
    }

    /// Whether [`len`](Self::len) is 0.
    ///
    /// # Errors
    ///
    /// Those of [`len`](Self::len).
    #[inline]
    pub fn is_empty(self) -> Result<bool> {
        Ok(self.len()? == 0)
    }

    /// The keys and values of a table, in the order that `foreach` gives.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongType`] for any other value.
    #[inline]
    pub fn pairs(self) -> Result<impl Iterator<Item = (Self, Self)>> {
        if !self.raw.is(Kind::Table) {
            return Err(Error::expected("a table", self));
        }
        let pairs = self.vm.heap.pairs(self.raw);
        Ok(pairs.map(move |(key, value)| (self.sibling(key), self.sibling(value))))
    }

    /// The elements of an array.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongType`] for any other value.
    #[inline]
    pub fn items(self) -> Result<impl ExactSizeIterator<Item = Self> + DoubleEndedIterator> {
        if !self.raw.is(Kind::Array) {
            return Err(Error::expected("an array", self));
        }
        Ok(self.vm.heap.items(self.raw).iter().map(move |item| self.sibling(item)))
    }

    /// Converts a value that was found under `key`, which a failure then names.
    #[inline(always)]
    pub(super) fn read_under<T: FromValueRef<'vm>>(self, key: Raw) -> Result<T> {
        self.to().map_err(|error| error.under(self.sibling(key)))
    }

    /// The key as a script value, and what is stored under it.
    #[inline(always)]
    pub(crate) fn entry(self, key: &impl AsKey) -> Result<(Self, Self)> {
        self.find_entry(key)?.ok_or_else(|| self.missing(key))
    }

    #[inline(always)]
    pub(super) fn find_entry(self, key: &impl AsKey) -> Result<Option<(Self, Self)>> {
        let Some(Unrooted(key)) = key.find(self.vm)? else { return Ok(None) };
        let found = raw_find(&self.vm.heap, self.raw, key);
        Ok(found.map(|value| (self.sibling(key), self.sibling(value))))
    }

    /// The slots of a table, or the members of an instance that are not its methods.
    #[inline]
    pub(super) fn data_slots(self) -> impl Iterator<Item = (Self, Self)> {
        let (heap, raw) = (&self.vm.heap, self.raw);
        let mut pairs = heap.pairs(raw);
        let mut members = if raw.is(Kind::Instance) { heap.member_keys(raw) } else { Vec::new() };
        let mut next_member = move || loop {
            let key = members.pop()?;
            if let Some(value) = heap.member(raw, key).filter(|value| !value.is_function()) {
                return Some((key, value));
            }
        };
        std::iter::from_fn(move || {
            let (key, value) = pairs.next().or_else(&mut next_member)?;
            Some((self.sibling(key), self.sibling(value)))
        })
    }

    #[cold]
    fn missing(self, key: &impl AsKey) -> Error {
        match key.find(self.vm) {
            Ok(Some(key)) => self.vm.describe(missing(&self.vm.heap, self.raw, key.0)),
            // It is a string that the VM has never seen.
            _ => self.vm.missing_key(self.raw, key_text(key.name()), Some(key.name())).into(),
        }
    }
}

impl AsKey for ValueRef<'_> {
    #[inline]
    fn find(&self, vm: &Vm) -> Result<Option<Unrooted>> {
        if self.vm.id != vm.id && (self.raw.is_object() || self.raw.is(Kind::WeakRef)) {
            return Err(ErrorKind::WrongVm { found: self.type_of() }.into());
        }
        Ok(Some(Unrooted(self.raw)))
    }
}
