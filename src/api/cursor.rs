//! Iteration one step at a time, on the primitive that `foreach` uses.

use super::{FromValueRef, Handle, Result, ValueRef};
use crate::vm::Vm;

/// A position in a loop over a container, which holds no borrow of the VM between steps.
///
/// So the loop may call scripts and change the container. A table gives each key that it had at
/// the first step and still has, exactly once. An array's length is read again at each step. A
/// userdata or an instance is asked through its `_nexti`.
///
/// # Examples
///
/// ```
/// let mut vm = quirrel::Vm::new();
/// let stock = vm.create_table_from([("nails", 0), ("screws", 40)])?;
/// let mut cursor = stock.cursor();
/// while let Some((item, count)) = cursor.next::<String, i64>(&mut vm)? {
///     if count == 0 {
///         stock.raw_delete::<()>(&mut vm, item)?;
///     }
/// }
/// assert_eq!(stock.view(&vm)?.to_string(), "{ screws = 40 }");
/// # Ok::<(), quirrel::Error>(())
/// ```
pub struct Cursor {
    container: Handle,
    /// `None` before the first step.
    position: Option<Handle>,
}

impl Cursor {
    pub(super) fn new(container: Handle) -> Self {
        Self { container, position: None }
    }

    /// The next key and value, or `None` at the end.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::WrongType`](crate::ErrorKind::WrongType) if the key is not a `K` or the value
    ///   is not a `V`, in which case the loop can go on; or for a userdata with no delegate.
    /// - [`ErrorKind::Metamethod`](crate::ErrorKind::Metamethod) if `_nexti` fails.
    #[doc(alias = "sq_next")]
    #[inline]
    pub fn next<'vm, K: FromValueRef<'vm>, V: FromValueRef<'vm>>(
        &mut self,
        vm: &'vm mut Vm,
    ) -> Result<Option<(K, V)>> {
        let held = self.position.as_ref().map(|position| position.root.value);
        let (pair, position) = self.container.apply(vm, |vm, container| {
            let start = || vm.safe_point(&[]).and_then(|()| vm.start_iteration(container));
            let mut position = held.map_or_else(start, Ok)?;
            Ok((vm.iterate(container, &mut position)?, position))
        })?;
        match &mut self.position {
            // A token keeps only the object that it was made for, so a new object needs a new one.
            Some(held) if !position.is_object() || position.is_identical(held.root.value) => {
                held.root.value = position;
            }
            other => *other = Some(Handle::new(vm, position)),
        }
        let Some((key, value)) = pair else { return Ok(None) };
        let key = ValueRef::new(vm, key);
        let value = key.sibling(value).read_under(key.raw)?;
        Ok(Some((key.to().map_err(super::Error::in_key)?, value)))
    }
}

impl std::fmt::Debug for Cursor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.container.debug("Cursor", f)
    }
}
