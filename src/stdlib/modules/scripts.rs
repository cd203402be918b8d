//! Compiling and running the scripts that the host hands over as text.

use super::{compile, while_running};
use crate::api::{FromValueRef, Function, Handle, Result, ValueRef};
use crate::heap::Raw;
use crate::vm::Vm;

impl Vm {
    /// Runs a script, and gives the value of its `return` or of its last expression.
    ///
    /// Reading the result as `()` discards it. Names are checked before anything runs, so expose
    /// or register those that the script uses first.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Compile`](crate::ErrorKind::Compile), or those of [`Function::call`].
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// assert_eq!(vm.eval::<Vec<i64>>("[1, 2, 3].map(@(n) n * n)")?, [1, 4, 9]);
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    pub fn eval<'vm, T: FromValueRef<'vm>>(&'vm mut self, source: impl AsRef<[u8]>) -> Result<T> {
        self.eval_named("<eval>", source)
    }

    /// As [`eval`](Self::eval), with the name that errors show and that imports are relative to.
    ///
    /// # Errors
    ///
    /// Those of [`eval`](Self::eval).
    pub fn eval_named<'vm, T: FromValueRef<'vm>>(
        &'vm mut self,
        name: &str,
        source: impl AsRef<[u8]>,
    ) -> Result<T> {
        let result = self.run_main(name, source.as_ref())?;
        ValueRef::new(self, result).to()
    }

    fn run_main(&mut self, name: &str, source: &[u8]) -> Result<Raw> {
        let main = self.compile(name, source)?;
        while_running(self, name, |vm| Ok(main.call::<ValueRef<'_>>(vm, ())?.raw))
    }

    /// Compiles a script into a function that runs it, as often as it is called. The script sees
    /// the arguments as `vargv`. The modules that it imports are loaded now.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Compile`](crate::ErrorKind::Compile), the error of an imported module, or a limit.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// let rule = vm.compile("adult.nut", "let [age] = vargv; age >= 18")?;
    /// assert!(rule.call::<bool>(&mut vm, (30,))?);
    /// assert!(!rule.call::<bool>(&mut vm, (12,))?);
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    #[doc(alias = "sq_compile")]
    pub fn compile(&mut self, name: &str, source: impl AsRef<[u8]>) -> Result<Function> {
        let main = while_running(self, name, |vm| {
            vm.enter(|vm| compile(vm, name, "__main__", source.as_ref(), true))
        })?;
        Ok(Function(Handle::new(self, main)))
    }
}
