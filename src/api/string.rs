//! The handle to a string.

use super::handle::handle;
use super::{Handle, Result};
use crate::vm::Vm;

handle! {
    /// A string that the VM holds: bytes, which need not be UTF-8.
    ///
    /// As a key it is faster than a `&str`, which has to be hashed at each use.
    Str(String), "a string"
}

impl Str {
    /// The number of bytes.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
    #[doc(alias = "sq_getsize")]
    #[inline]
    pub fn len(&self, vm: &Vm) -> Result<usize> {
        self.as_bytes(vm).map(<[u8]>::len)
    }

    /// Whether it has no bytes.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
    #[inline]
    pub fn is_empty(&self, vm: &Vm) -> Result<bool> {
        self.as_bytes(vm).map(<[u8]>::is_empty)
    }

    /// Borrows the bytes.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
    #[doc(alias = "sq_getstringandsize")]
    #[inline]
    pub fn as_bytes<'vm>(&self, vm: &'vm Vm) -> Result<&'vm [u8]> {
        self.view(vm)?.to()
    }

    /// Borrows the text.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) if it is not UTF-8.
    #[doc(alias = "sq_getstring")]
    #[inline]
    pub fn to_str<'vm>(&self, vm: &'vm Vm) -> Result<&'vm str> {
        self.view(vm)?.to()
    }
}

impl Vm {
    /// Creates a string of any bytes.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfMemory`](crate::ErrorKind::OutOfMemory) if it would exceed the limit.
    #[doc(alias = "sq_pushstring")]
    pub fn create_string(&mut self, bytes: impl AsRef<[u8]>) -> Result<Str> {
        let string = self.host_string(bytes.as_ref())?;
        Ok(Str(Handle::new(self, string)))
    }
}
