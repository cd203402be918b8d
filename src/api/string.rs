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
    /// Borrows the bytes.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if it belongs to another VM.
    #[doc(alias = "sq_getstringandsize", alias = "sq_getsize")]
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
