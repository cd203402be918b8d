//! The queue of steps that are ready to run, first in, first out.
//!
//! Every `await` goes through the queue, even one whose value is at hand. A step that a limit
//! stops before it has begun goes back to the front, so running out of fuel between two steps
//! loses nothing.

use std::collections::VecDeque;
use std::sync::Arc;

use super::combinators;
use super::failure::{Failure, History, Hop};
use super::future::{self, Producer, State, Task};
use crate::heap::{Fault, Payload, Raw, RunState, Throw, Tracer, buffer_bytes};
use crate::vm::{Resumed, Resumption, Vm};

/// The capacity that the queues keep while they are empty.
const RESTING_CAPACITY: usize = 64;
const JOB_FUEL: usize = 6;

#[derive(Clone, Copy)]
pub(super) enum Waiter {
    Task,
    All { index: usize },
    Race,
}

/// The producer of the future `output` needs `input`, which is a future or a plain value.
#[derive(Clone, Copy)]
pub(super) struct Wait {
    pub waiter: Waiter,
    pub input: Raw,
    pub output: Raw,
}

impl Wait {
    pub fn values(&self) -> [Raw; 2] {
        [self.input, self.output]
    }
}

#[derive(Clone, Copy)]
pub(super) enum Job {
    /// Runs the task of this future up to its first `await`.
    Start(Raw),
    /// Begins a wait.
    Await(Wait),
    /// Ends a wait whose input has settled.
    Deliver(Wait),
}

impl Job {
    fn values(&self) -> [Raw; 2] {
        match self {
            Self::Start(future) => [*future, Raw::NULL],
            Self::Await(wait) | Self::Deliver(wait) => wait.values(),
        }
    }
}

#[derive(Default)]
struct Scheduler {
    ready: VecDeque<Job>,
    /// The futures that nothing had awaited when they faulted.
    failures: VecDeque<Raw>,
}

impl Payload for Scheduler {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.values(self.ready.iter().flat_map(Job::values));
        tracer.values(self.failures.iter().copied());
    }

    fn owned_bytes(&self) -> usize {
        buffer_bytes::<Job>(self.ready.capacity()) + buffer_bytes::<Raw>(self.failures.capacity())
    }
}

/// Marks the error that is thrown into a task, to tell it from any that the task throws itself.
struct Awaited;

/// Queues the body of an async function, and gives its future.
pub(in crate::stdlib) fn start_task(vm: &mut Vm, body: Raw) -> Result<Raw, Throw> {
    let realm = vm.realm_home();
    let launch = vm.call_sites().nth(1);
    let future = future::create(vm, Producer::Task(Task { body, realm, launch }))?;
    enqueue(vm, Job::Start(future));
    Ok(future)
}

/// The growth is counted, and the next safe point enforces the limit.
pub(super) fn enqueue(vm: &mut Vm, job: Job) {
    change_queues(vm, |scheduler| scheduler.ready.push_back(job));
}

/// Has `future` reported once the queue is empty, unless something has handled it by then.
pub(super) fn watch_failure(vm: &mut Vm, future: Raw) {
    let failures = &mut vm.state::<Scheduler>().failures;
    if failures.len() == failures.capacity() {
        let mut failures = std::mem::take(failures);
        failures.retain(|&future| is_unhandled(vm, future));
        change_queues(vm, |scheduler| {
            // The room keeps the next pass as far off as this one was long.
            failures.reserve(failures.len());
            scheduler.failures = failures;
        });
    }
    change_queues(vm, |scheduler| scheduler.failures.push_back(future));
}

fn change_queues(vm: &mut Vm, change: impl FnOnce(&mut Scheduler)) {
    let scheduler = vm.state::<Scheduler>();
    let before = scheduler.owned_bytes();
    change(scheduler);
    let growth = scheduler.owned_bytes().saturating_sub(before);
    vm.heap.meter.add_bytes(growth);
}

fn is_unhandled(vm: &Vm, future: Raw) -> bool {
    vm.heap.payload::<State>(future).is_some_and(|state| !state.is_handled)
}

pub(super) fn has_work(vm: &Vm) -> bool {
    vm.find_state::<Scheduler>().is_some_and(|Scheduler { ready, failures }| {
        !ready.is_empty() || failures.iter().any(|&future| is_unhandled(vm, future))
    })
}

pub(super) fn clear(vm: &mut Vm) {
    *vm.state::<Scheduler>() = Scheduler::default();
}

/// Runs steps until none is ready, or until a failure is left for the host.
pub(super) fn run(vm: &mut Vm) -> Result<(), Throw> {
    loop {
        if !vm.state::<Scheduler>().ready.is_empty() {
            vm.heap.meter.spend(JOB_FUEL)?;
            vm.safe_point(&[])?;
        }
        let scheduler = vm.state::<Scheduler>();
        if let Some(job) = scheduler.ready.pop_front() {
            vm.scoped(|vm| run_job(vm, job))?;
        } else if let Some(future) = scheduler.failures.pop_front() {
            vm.scoped(|vm| report(vm, future))?;
        } else {
            scheduler.ready.shrink_to(RESTING_CAPACITY);
            scheduler.failures.shrink_to(RESTING_CAPACITY);
            return Ok(());
        }
    }
}

fn run_job(vm: &mut Vm, job: Job) -> Result<(), Throw> {
    job.values().into_iter().for_each(|value| _ = vm.push(value));
    match job {
        Job::Start(future) => return step_task(vm, job, future, Resumption::Next),
        Job::Await(wait) => begin_wait(vm, wait),
        Job::Deliver(wait) => {
            let settled = future::settled_value(&vm.heap, wait.input).unwrap_or(Ok(wait.input));
            match (wait.waiter, settled) {
                (Waiter::Task, _) => return step_task(vm, job, wait.output, resumption(settled)),
                (Waiter::All { index }, Ok(value)) => {
                    combinators::gather(vm, wait.output, index, value);
                }
                (Waiter::Race, Ok(value)) => combinators::win(vm, wait.output, value),
                (_, Err(value)) => combinators::fail(vm, wait, value),
            }
        }
    }
    Ok(())
}

fn resumption(settled: Result<Raw, Raw>) -> Resumption {
    settled.map_or_else(
        |value| {
            let mut throw = Throw::from(Fault::Value(value));
            throw.0.origin = Some(Arc::new(Awaited));
            Resumption::Throw(throw)
        },
        Resumption::Send,
    )
}

fn begin_wait(vm: &mut Vm, wait: Wait) {
    if let Some(state) = vm.heap.payload_internal::<State>(wait.input) {
        state.is_handled = true;
        if state.is_pending() {
            let before = state.owned_bytes();
            // Most futures have one waiter.
            state.waits.reserve_exact(usize::from(state.waits.is_empty()));
            state.waits.push(wait);
            let growth = state.owned_bytes() - before;
            return vm.heap.meter.add_bytes(growth);
        }
    }
    enqueue(vm, Job::Deliver(wait));
}

fn step_task(vm: &mut Vm, job: Job, future: Raw, how: Resumption) -> Result<(), Throw> {
    let Some(&Task { body, realm, .. }) = vm.heap.payload::<State>(future).and_then(State::task)
    else {
        return Ok(());
    };
    match vm.in_realm(realm, |vm| vm.quietly(|vm| vm.resume(body, how))) {
        Ok(Resumed::Suspended(input)) => {
            begin_wait(vm, Wait { waiter: Waiter::Task, input, output: future });
        }
        Ok(Resumed::Returned(value)) => future::fulfil(vm, future, value),
        Err(throw) if vm.heap.generator(body).is_some_and(|it| it.state == RunState::Suspended) => {
            change_queues(vm, |scheduler| scheduler.ready.push_front(job));
            return Err(throw);
        }
        Err(throw) if !throw.is_catchable() => {
            // The host hears of the cause now. What awaits the task must not wait for ever.
            future::mark_handled(&mut vm.heap, future);
            let failure = Failure::message(vm, "the task was stopped before it could finish");
            future::fail(vm, future, failure);
            return Err(throw);
        }
        Err(throw) => {
            let value = vm.caught_value(&throw);
            let is_relayed = throw.0.origin.as_ref().is_some_and(|origin| origin.is::<Awaited>());
            let failure = match (job, throw.0.trace.first()) {
                (Job::Deliver(wait), Some(site)) if is_relayed => {
                    Failure::relayed(value, wait.input, Hop::Resumed(site.clone()))
                }
                _ => Failure::thrown(value, throw),
            };
            future::fail(vm, future, failure);
        }
    }
    Ok(())
}

/// Hands a failure that nothing handled to the script's error handler, or else to the host.
fn report(vm: &mut Vm, future: Raw) -> Result<(), Throw> {
    let history = is_unhandled(vm, future).then(|| History::of(&vm.heap, future));
    let Some(history) = history.flatten() else { return Ok(()) };
    if vm.debug.error_handler.is_null() {
        return Err(history.into_throw());
    }
    if let Err(limit) = vm.heap.meter.spend(history.length) {
        change_queues(vm, |scheduler| scheduler.failures.push_front(future));
        return Err(limit);
    }
    let trace = vm.with_room(&[future], |vm| history.to_array(vm, future))?;
    vm.call_error_handler(history.value, trace)
}
