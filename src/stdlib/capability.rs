//! The parts of the library that reach outside the VM or into its internals.

use crate::heap::{Payload, Throw};
use crate::vm::Vm;

/// Something that scripts may do only after the host has called [`Vm::grant`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Capability {
    /// Opening, removing and renaming any file that the process can: `io.file`, `system.remove`
    /// and `system.rename`.
    Files,
    /// `system.getenv` and `system.setenv`, and the local time zone in `datetime.date`.
    Environment,
    /// Running shell commands with `system.system`.
    Processes,
    /// The `datetime` module.
    Clock,
    /// `io.stdin`, which reads the process's input, and `io.stdout` and `io.stderr`, which write
    /// where `print` and `error` do. Those two functions need nothing.
    StandardStreams,
    /// The `debug` module, `getfreevar` and `getstackinfos`, which see inside closures and frames.
    Debug,
}

impl Capability {
    /// Every capability, for a host that trusts its scripts.
    pub const ALL: &[Self] = &[
        Self::Files,
        Self::Environment,
        Self::Processes,
        Self::Clock,
        Self::StandardStreams,
        Self::Debug,
    ];

    fn is_granted(self, vm: &Vm) -> bool {
        vm.find_state::<Granted>().is_some_and(|granted| granted.0.contains(&self))
    }

    /// Refuses `what` unless this has been granted.
    pub(super) fn require(self, vm: &Vm, what: &str) -> Result<(), Throw> {
        Self::require_any(&[self], vm, what)
    }

    /// Whether one of `choices` has been granted, or there are none to choose from.
    pub(super) fn is_any_granted(choices: &[Self], vm: &Vm) -> bool {
        choices.is_empty() || choices.iter().any(|choice| choice.is_granted(vm))
    }

    /// Refuses `what` unless it needs nothing, or one of `choices` has been granted.
    pub(super) fn require_any(choices: &[Self], vm: &Vm, what: &str) -> Result<(), Throw> {
        if Self::is_any_granted(choices, vm) {
            return Ok(());
        }
        let grants = choices.iter().map(|choice| format!("`vm.grant(Capability::{choice:?})`"));
        let grants = grants.collect::<Vec<_>>().join(" or ");
        Err(Throw::message(format!("{what} is not available; the host enables it with {grants}")))
    }
}

#[derive(Default)]
struct Granted(Vec<Capability>);

impl Payload for Granted {}

impl Vm {
    /// Lets scripts use a part of the library that reaches outside the VM.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut vm = quirrel::Vm::new();
    /// assert!(vm.eval::<i64>(r#"require("datetime").time()"#).is_err());
    /// vm.grant(quirrel::Capability::Clock);
    /// assert!(vm.eval::<i64>(r#"require("datetime").time()"#)? > 0);
    /// # Ok::<(), quirrel::Error>(())
    /// ```
    pub fn grant(&mut self, capability: Capability) {
        if !capability.is_granted(self) {
            self.state::<Granted>().0.push(capability);
        }
    }
}
