//! Calls to the host's functions.

use std::sync::Arc;

use super::{Call, Vm};
use crate::heap::{Fault, NativeBody, Raw, Throw};

type HostBody = dyn Fn(&mut Vm, Call) -> Result<Raw, Throw> + Send + Sync;

pub(crate) struct HostFunction {
    pub name: Arc<str>,
    /// How many arguments it requires.
    pub required: usize,
    /// The most arguments that it takes, if there is a bound.
    pub most: Option<usize>,
    pub body: Box<HostBody>,
}

/// A running function must be owned outside the heap. These are shares of the functions called
/// since the last collection, by arena key, which spare a call two atomic operations.
#[derive(Default)]
pub(super) struct RecentHosts([Option<(u64, Arc<HostFunction>)>; 8]);

impl RecentHosts {
    #[inline(always)]
    fn place(&mut self, function: Raw) -> &mut Option<(u64, Arc<HostFunction>)> {
        &mut self.0[function.id() as usize % self.0.len()]
    }
}

impl Vm {
    pub(crate) fn host_function(&self, function: Raw) -> Option<&HostFunction> {
        match &self.heap.native(function)?.body {
            NativeBody::Host(host) => host.downcast_ref(),
            NativeBody::Builtin(_) => None,
        }
    }

    /// If the native in the slot `call.base` is the host's, calls it, leaves the result in that
    /// slot and gives `true`.
    #[inline(always)]
    pub(super) fn call_host(&mut self, call: Call) -> Result<bool, Throw> {
        self.safe_point(&[])?;
        // It may be slow, and costs only one unit of fuel.
        self.heap.meter.poll()?;
        if self.deferred.is_some() {
            self.finish_deferred()?;
        }
        let callee = self.fiber.stack[call.base];
        let recent = self.recent_hosts.place(callee).take_if(|(key, _)| *key == callee.bits());
        let Some((key, host)) = recent.or_else(|| self.share_host(call)) else { return Ok(false) };
        let (id, nesting) = (self.id, self.nesting);
        let outcome = self.contain_panic(|vm| {
            (host.body)(vm, call).map(|result| {
                if let Some(slot) = vm.fiber.stack.get_mut(call.base) {
                    *slot = result;
                }
            })
        });
        if self.id != id {
            return Err(self.abandon_script(nesting));
        }
        *self.recent_hosts.place(callee) = Some((key, host));
        outcome.map(|()| true)
    }

    /// A host function has left this VM in the place of the one that ran the script. The calls in
    /// progress now end on this one, so it takes over their count.
    #[cold]
    fn abandon_script(&mut self, nesting: usize) -> Throw {
        self.nesting = nesting;
        Fault::Panic("it replaced the VM that was running it".into()).into()
    }

    /// Puts a bound `this` in place. A function that has one gets a key that matches no callee.
    #[inline(never)]
    fn share_host(&mut self, call: Call) -> Option<(u64, Arc<HostFunction>)> {
        let callee = self.fiber.stack[call.base];
        let native = self.heap.native(callee)?;
        let NativeBody::Host(host) = &native.body else { return None };
        let key = native.this.map_or(callee.bits(), |this| {
            self.fiber.stack[call.base + 1] = this;
            0
        });
        Some((key, Arc::clone(host).downcast().ok()?))
    }
}
