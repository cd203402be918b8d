//! The host's side: supplying, loading and reloading modules.

use super::keepsakes::{self, unload};
use super::{Loader, Modules, find_script, import};
use crate::api::{FromValueRef, IntoValue, Result, ValueRef};
use crate::vm::Vm;

impl Vm {
    /// Chooses where script modules come from. A new VM has no loader, so it finds none.
    pub fn set_loader(&mut self, loader: impl Loader) {
        self.state::<Modules>().loader = Some(Box::new(loader));
    }

    /// Gives scripts a native module to `import`, after freezing `exports` all the way down.
    ///
    /// It takes the place of any other module of that name, for scripts compiled from now on.
    ///
    /// # Errors
    ///
    /// Those of [`IntoValue::into_value`].
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// let geometry = vm.create_table()?;
    /// geometry.register(&mut vm, "hypot", f64::hypot)?;
    /// vm.register_module("geometry", geometry)?;
    /// assert_eq!(vm.eval::<f64>(r#"from "geometry" import hypot; hypot(3, 4)"#)?, 5.0);
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    pub fn register_module(&mut self, name: &str, exports: impl IntoValue) -> Result<()> {
        let exports = exports.into_raw(self)?.0;
        self.heap.deep_freeze(exports);
        self.state::<Modules>().native.insert(name.into(), exports.frozen());
        Ok(())
    }

    /// Gives the exports of a module, which runs the first time that anything asks for it.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Module`](crate::ErrorKind::Module) if it is missing or imports itself, or
    /// the error with which it failed.
    pub fn require<'vm, T: FromValueRef<'vm>>(&'vm mut self, name: &str) -> Result<T> {
        let exports = self.enter(|vm| import(vm, "", name.as_bytes()))?;
        ValueRef::new(self, exports).to()
    }

    /// Runs the `on_module_unload` callbacks, then reads and runs every script module again.
    ///
    /// What a module gave to `persist` is kept, and a module whose source is gone is forgotten.
    /// Handles to the old exports still work as before, so call [`require`](Self::require) again
    /// for the new ones.
    ///
    /// # Errors
    ///
    /// That of the first callback or module to fail. All the old exports then stay in place.
    ///
    /// # Examples
    ///
    /// ```
    /// use std::collections::HashMap;
    ///
    /// let mut vm = quirrel::Vm::new();
    /// vm.set_loader(HashMap::from([("seen.nut", r#"return persist("all", @() []).append(1)"#)]));
    /// assert_eq!(vm.require::<Vec<i64>>("seen.nut")?, [1]);
    /// vm.set_loader(HashMap::from([("seen.nut", r#"return persist("all", @() []).append(2)"#)]));
    /// vm.reload_modules()?;
    /// assert_eq!(vm.require::<Vec<i64>>("seen.nut")?, [1, 2]);
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    pub fn reload_modules(&mut self) -> Result<()> {
        self.in_main_realm(|vm| vm.scoped(reload))
    }

    /// Runs the `on_module_unload` callbacks, and drops the VM. Just dropping it runs no script.
    ///
    /// # Errors
    ///
    /// That of the first callback to fail.
    #[doc(alias = "sq_close")]
    pub fn close(mut self) -> Result<()> {
        unload(&mut self, true)
    }
}

fn reload(vm: &mut Vm) -> Result<()> {
    let (loaded, before) = (vm.state::<Modules>().loaded.clone(), keepsakes::of(vm).clone());
    loaded.values().copied().chain(before.values()).for_each(|value| _ = vm.push(value));
    unload(vm, false)?;
    vm.state::<Modules>().loaded.clear();
    let reloaded =
        loaded.keys().try_for_each(|path| vm.enter(|vm| find_script(vm, path, path)).map(drop));
    if reloaded.is_err() {
        // The modules that did load are dropped, and the first error is the one to report.
        _ = unload(vm, false);
        vm.state::<Modules>().loaded = loaded;
        let now = keepsakes::of(vm);
        (now.kept, now.callbacks) = (before.kept, before.callbacks);
        keepsakes::listen(vm);
    }
    reloaded
}
