//! Friend VMs: one heap, with a root table for each.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::{Handle, Result, Table};
use crate::heap::{Payload, Raw, Tracer};
use crate::vm::{Realm, Vm};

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

impl Payload for Realm {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.values(self.values());
    }
}

impl Friend {
    /// Runs `work` in this friend. Whatever it compiles or calls sees the friend's globals.
    ///
    /// # Errors
    ///
    /// Those of `work`, or [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if this is no friend
    /// of `vm`.
    pub fn run<T>(&self, vm: &mut Vm, work: impl FnOnce(&mut Vm) -> Result<T>) -> Result<T> {
        let home = self.0.raw(vm)?;
        let (result, outer) = vm.scoped(|vm| {
            let outer = vm.realm;
            outer.values().into_iter().for_each(|value| _ = vm.push(value));
            vm.switch_realm(Realm { home, ..outer });
            (catch_unwind(AssertUnwindSafe(|| work(vm))), outer)
        });
        vm.switch_realm(outer);
        result.unwrap_or_else(|panic| resume_unwind(panic))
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
        if !self.realm.home.is_null() {
            return Ok(Friend(Handle::new(self, self.realm.home)));
        }
        let friend = self.friend_in(self.realm)?;
        self.realm.home = friend.0.root.value;
        Ok(friend)
    }

    /// Creates a friend whose root table is `root`. This VM's constants show through to it.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongVm`](crate::ErrorKind::WrongVm) if the table belongs to another VM.
    #[doc(alias = "sq_newthread", alias = "sq_setroottable")]
    pub fn create_friend_with_root(&mut self, root: &Table) -> Result<Friend> {
        let inherited_constants = match self.realm.inherited_constants {
            none if none.is_null() => self.enter(Vm::constant_table)?,
            outermost => outermost,
        };
        let (root, constants) = (root.0.raw(self)?, Raw::NULL);
        self.friend_in(Realm {
            root,
            constants,
            inherited_constants,
            home: Raw::NULL,
            ..self.realm
        })
    }

    /// Puts the current realm away in its home, and takes `next` from its own. So a realm that is
    /// entered again from inside another one is found as it was left.
    fn switch_realm(&mut self, next: Realm) {
        if let Some(stored) = self.heap.payload_internal(self.realm.home) {
            *stored = self.realm;
        }
        let stored = self.heap.payload::<Realm>(next.home);
        self.realm = stored.map_or(next, |&stored| Realm { home: next.home, ..stored });
    }

    fn friend_in(&mut self, realm: Realm) -> Result<Friend> {
        self.create(|vm| Ok(vm.heap.new_userdata(Box::new(realm), Raw::NULL))).map(Friend)
    }
}
