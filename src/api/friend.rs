//! Friend VMs: one heap, with a root table for each.

use super::{Handle, Result, Table};
use crate::vm::Vm;

/// A VM that shares this one's heap, handles, registry, modules, limits and exposed names.
///
/// With a root table of its own it also has its own global constants and `#default:` flags, so
/// scripts that run in it do not see the globals of others. A function uses the root table of
/// the VM that calls it, wherever it was compiled. Variables that a function captured, and what
/// a module exports, are still shared.
///
/// # Examples
///
/// ```
/// let mut vm = quirrel::Vm::new();
/// let count: quirrel::Function = vm.eval("@() ::hits <- (getroottable()?.hits ?? 0) + 1")?;
/// for _request in 0..3 {
///     let root = vm.create_table()?;
///     let friend = vm.create_friend_with_root(&root)?;
///     assert_eq!(friend.run(&mut vm, |vm| count.call::<i64>(vm, ()))?, 1);
/// }
/// # Ok::<(), quirrel::Error>(())
/// ```
#[derive(Clone)]
pub struct Friend(Handle);

impl Friend {
    /// Runs `work` in this friend. Whatever it compiles or calls sees the friend's globals.
    ///
    /// # Errors
    ///
    /// Those of `work`, or [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if this is no friend
    /// of `vm`.
    pub fn run<T>(&self, vm: &mut Vm, work: impl FnOnce(&mut Vm) -> Result<T>) -> Result<T> {
        let home = self.0.raw(vm)?;
        vm.in_realm(home, work)
    }
}

impl std::fmt::Debug for Friend {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.debug("Friend", f)
    }
}

impl Vm {
    /// Creates a friend that shares the root table and the constants too.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::OutOfMemory`](crate::ErrorKind::OutOfMemory) at the memory limit.
    #[doc(alias = "sq_newthread")]
    pub fn create_friend(&mut self) -> Result<Friend> {
        self.create(|vm| Ok(vm.realm_home())).map(Friend)
    }

    /// Creates a friend whose root table is `root`. The main VM's constants show through to it.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if the table belongs to another VM.
    #[doc(alias = "sq_newthread", alias = "sq_setroottable")]
    pub fn create_friend_with_root(&mut self, root: &Table) -> Result<Friend> {
        let root = root.0.raw(self)?;
        self.create(|vm| vm.new_realm(root)).map(Friend)
    }
}
