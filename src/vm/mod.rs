//! Runs bytecode, and gives the layers above the language's operations on values.
//!
//! Anything here that takes `&mut Vm` may collect. Its own operands are safe, but any other
//! [`Raw`] that the caller still needs must be reachable, which [`Vm::push`] ensures.

mod builtin;
mod call;
mod callback;
mod class;
mod debug;
mod depths;
mod descent;
mod dispatch;
mod environment;
mod generator;
mod host_call;
mod iterate;
mod message;
mod native;
mod operators;
mod realm;
mod slots;
mod stack;
mod state;
mod step;
mod text;
mod thread;
mod unwind;

use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use builtin::{Args, Builtin, Group, Library};
pub(crate) use callback::Callback;
pub use depths::Depths;
pub(crate) use descent::Descent;
pub(crate) use generator::{Resumed, Resumption};
pub(crate) use host_call::HostFunction;
pub(crate) use message::{NATIVE_OVERFLOW, parameter_type_error, too_deep};
pub(crate) use native::Call;
pub(crate) use operators::order_plainly;
pub(crate) use realm::Realm;
pub(crate) use slots::{missing, raw_find, raw_set};
pub(crate) use text::{append_text, concatenate, general_float};

use crate::heap::{Fiber, Heap, Limit, Program, Raw, Throw};
use crate::syntax::StackGuard;

type Deferred = fn(&mut Vm) -> Result<(), Throw>;

/// A Quirrel virtual machine: a heap of script values, and the means to run scripts on it.
///
/// A method that takes `&Vm` cannot run script code or change anything; one that may takes
/// `&mut Vm`. A `Vm` is `Send`, so it can move to another thread along with its handles.
///
/// # Examples
///
/// ```
/// let mut vm = quirrel::Vm::new();
/// vm.register("double", |n: i64| n * 2)?;
/// assert_eq!(vm.eval::<i64>("double(20) + 2")?, 42);
/// # Ok::<(), quirrel::Error>(())
/// ```
pub struct Vm {
    pub(crate) id: u64,
    pub(crate) heap: Heap,
    pub(crate) program: Program,
    /// The stack and the frames of the running thread.
    pub(crate) fiber: Fiber,
    pub(crate) library: &'static Library,
    pub(crate) realm: Realm,
    pub(crate) depths: Depths,
    pub(crate) debug: debug::Hooks,
    /// The table of the registry.
    pub(crate) registry: Raw,
    pub(crate) descent: Descent,
    /// Counts the uncatchable errors that host functions were given by their own calls.
    pub(crate) stop_count: u32,
    /// Work that the library has put off, which must be done before the host's code runs again.
    pub(crate) deferred: Option<Deferred>,
    globals: realm::Globals,
    states: state::States,
    recent_hosts: host_call::RecentHosts,
    type_methods: Vec<native::TypeMethod>,
    /// The calls from Rust into scripts that are in progress.
    nesting: usize,
    /// The `nesting` at which the running thread may suspend, or 0 outside any thread.
    thread_nesting: usize,
    metamethod_nesting: usize,
    stack_guard: StackGuard,
}

impl Vm {
    pub(crate) fn with_library(library: &'static Library) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let (depths, mut heap) = (Depths::default(), Heap::new());
        heap.meter.is_idle = true;
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            registry: heap.new_table(),
            heap,
            program: Program::default(),
            fiber: Fiber::default(),
            library,
            realm: Realm::default(),
            depths,
            debug: debug::Hooks::default(),
            descent: Descent::default(),
            stop_count: 0,
            deferred: None,
            globals: realm::Globals::default(),
            states: state::States::default(),
            recent_hosts: host_call::RecentHosts::default(),
            type_methods: Vec::new(),
            nesting: 0,
            thread_nesting: 0,
            metamethod_nesting: 0,
            stack_guard: StackGuard::new(depths.stack_bytes),
        }
    }

    /// Collects now, keeping `keep` as well as all that is reachable. Gives the objects freed.
    #[cold]
    pub(crate) fn collect(&mut self, keep: &[Raw]) -> usize {
        if self.nesting == 0 {
            self.release_stack();
        }
        self.recent_hosts = host_call::RecentHosts::default();
        self.heap.collect(&mut self.program, |tracer| {
            tracer.fiber(&self.fiber);
            tracer.values(keep.iter().copied());
            tracer.values(self.realm.values());
            tracer.values(self.globals.values.iter().copied());
            tracer.values(self.type_methods.iter().map(|method| method.name));
            tracer.values([self.registry, self.debug.hook, self.debug.error_handler]);
            self.fiber.bytes() + self.states.trace(tracer)
        })
    }

    /// Collects if it is time to, and enforces the memory limit.
    #[inline]
    pub(crate) fn safe_point(&mut self, keep: &[Raw]) -> Result<(), Throw> {
        if self.heap.meter.wants_collection() { self.collect_within_limit(keep) } else { Ok(()) }
    }

    #[cold]
    fn collect_within_limit(&mut self, keep: &[Raw]) -> Result<(), Throw> {
        self.collect(keep);
        if self.heap.meter.bytes() > self.heap.meter.limit() {
            return Err(Limit::Memory.into());
        }
        Ok(())
    }

    /// Runs `attempt`, and once more after a collection if memory was short. It must change
    /// nothing when it fails.
    #[inline(always)]
    pub(crate) fn with_room<T>(
        &mut self,
        keep: &[Raw],
        mut attempt: impl FnMut(&mut Self) -> Result<T, Throw>,
    ) -> Result<T, Throw> {
        match attempt(self) {
            Err(throw) if throw.is_out_of_memory() => {
                self.collect_within_limit(keep)?;
                attempt(self)
            }
            result => result,
        }
    }
}

impl std::fmt::Debug for Vm {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (seed, objects) = (self.heap.seed, self.heap.object_count());
        f.debug_struct("Vm").field("seed", &seed).field("objects", &objects).finish_non_exhaustive()
    }
}
