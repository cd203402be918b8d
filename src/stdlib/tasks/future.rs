//! The state behind a `Future`, and how it settles.
//!
//! Settling runs no script and never collects. A failure spreads through a work list, so a chain
//! of futures may be of any length.

use std::collections::VecDeque;

use super::failure::{Failure, Hop};
use super::scheduler::{self, Job, Wait, Waiter};
use crate::heap::{CallSite, Heap, Payload, Raw, Throw, Tracer, buffer_bytes};
use crate::stdlib::native_class;
use crate::vm::Vm;

const SETTLED_WITH_ITSELF: &str = "future settled with itself";

#[derive(Default)]
pub(super) struct State {
    pub outcome: Outcome,
    pub producer: Producer,
    /// Whether something has awaited it or otherwise answers for its failure.
    pub is_handled: bool,
    pub waits: Vec<Wait>,
}

#[derive(Default)]
pub(super) enum Outcome {
    #[default]
    Pending,
    Fulfilled(Raw),
    Faulted(Box<Failure>),
}

/// What is going to settle a future.
#[derive(Default)]
pub(super) enum Producer {
    /// Whoever holds it.
    #[default]
    Holder,
    Task(Task),
    /// `Future.all`, once no value is missing from the array.
    All {
        values: Raw,
        missing: usize,
    },
}

pub(super) struct Task {
    pub body: Raw,
    /// The home of the realm that it runs in.
    pub realm: Raw,
    /// The call that started it, unless the host made that call.
    pub launch: Option<CallSite>,
}

impl Payload for State {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        match &self.outcome {
            Outcome::Pending => {}
            Outcome::Fulfilled(value) => tracer.value(*value),
            Outcome::Faulted(failure) => failure.trace(tracer),
        }
        match &self.producer {
            Producer::Holder => {}
            Producer::Task(task) => tracer.values([task.body, task.realm]),
            Producer::All { values, .. } => tracer.value(*values),
        }
        tracer.values(self.waits.iter().flat_map(Wait::values));
    }

    fn owned_bytes(&self) -> usize {
        buffer_bytes::<Wait>(self.waits.capacity())
            + self.failure().map_or(0, Failure::bytes)
            + self.task().and_then(|task| task.launch.as_ref()).map_or(0, CallSite::bytes)
    }
}

impl State {
    pub fn is_pending(&self) -> bool {
        matches!(self.outcome, Outcome::Pending)
    }

    pub fn failure(&self) -> Option<&Failure> {
        match &self.outcome {
            Outcome::Faulted(failure) => Some(failure),
            _ => None,
        }
    }

    pub fn task(&self) -> Option<&Task> {
        match &self.producer {
            Producer::Task(task) => Some(task),
            _ => None,
        }
    }
}

/// Makes `instance` a pending future.
pub(super) fn initialize(heap: &mut Heap, instance: Raw, producer: Producer) -> Result<(), Throw> {
    native_class::attach(heap, instance, State { producer, ..State::default() })
}

pub(super) fn create(vm: &mut Vm, producer: Producer) -> Result<Raw, Throw> {
    let class = super::class::future_class(vm)?;
    let (future, _) = vm.instantiate(class)?;
    initialize(&mut vm.heap, future, producer).map(|()| future)
}

pub(super) fn mark_handled(heap: &mut Heap, future: Raw) {
    if let Some(state) = heap.payload_internal::<State>(future) {
        state.is_handled = true;
    }
}

/// The value or the thrown value of a settled future, frozen if the future is.
pub(super) fn settled_value(heap: &Heap, future: Raw) -> Option<Result<Raw, Raw>> {
    let seen = |value: Raw| value.seen_through(heap.reference(future));
    match &heap.payload::<State>(future)?.outcome {
        Outcome::Pending => None,
        Outcome::Fulfilled(value) => Some(Ok(seen(*value))),
        Outcome::Faulted(failure) => Some(Err(seen(failure.value))),
    }
}

/// Settles a future for whoever holds it. A future that has settled stays as it is.
pub(super) fn settle(vm: &mut Vm, future: Raw, with: Result<Raw, Throw>) -> Result<(), Throw> {
    vm.heap.check_writable(future, None)?;
    settle_unchecked(vm, future, with)
}

/// As [`settle`], even if the future has been frozen.
pub(super) fn settle_unchecked(
    vm: &mut Vm,
    future: Raw,
    with: Result<Raw, Throw>,
) -> Result<(), Throw> {
    let (verb, value) = match &with {
        Ok(value) => ("resolve", *value),
        Err(throw) => ("reject", vm.caught_value(throw)),
    };
    let Some(state) = vm.heap.payload::<State>(future) else { return Ok(()) };
    if state.task().is_some() {
        return Err(Throw::message(format!(
            "cannot {verb} the future returned by an async function"
        )));
    }
    if state.is_pending() && value.is_identical(future) {
        return Err(Throw::message(format!("cannot {verb} a future with itself")));
    }
    match with {
        Ok(value) => fulfil(vm, future, value),
        Err(throw) => fail(vm, future, Failure::thrown(value, throw)),
    }
    Ok(())
}

pub(super) fn fulfil(vm: &mut Vm, future: Raw, value: Raw) {
    if value.is_identical(future) {
        let failure = Failure::message(vm, SETTLED_WITH_ITSELF);
        return fail(vm, future, failure);
    }
    for wait in set_outcome(vm, future, Outcome::Fulfilled(value)) {
        scheduler::enqueue(vm, Job::Deliver(wait));
    }
}

/// Faults `future`, and at once every task that awaits it outside any `try`, nearest first.
pub(super) fn fail(vm: &mut Vm, future: Raw, failure: Failure) {
    let mut waits = VecDeque::from(set_failure(vm, future, failure));
    while let Some(wait) = waits.pop_front() {
        match unguarded_task(vm, wait) {
            Some((task, failure)) => waits.extend(set_failure(vm, task, failure)),
            None => scheduler::enqueue(vm, Job::Deliver(wait)),
        }
    }
}

/// Ends the waiting task if it could not catch a failure, and gives its future and that failure.
fn unguarded_task(vm: &mut Vm, wait: Wait) -> Option<(Raw, Failure)> {
    let Waiter::Task = wait.waiter else { return None };
    let value = settled_value(&vm.heap, wait.input)?.err()?;
    let body = vm.heap.payload::<State>(wait.output)?.task()?.body;
    let site = vm.stop_unless_in_try(body)?;
    Some((wait.output, Failure::relayed(value, wait.input, Hop::Parked(site))))
}

fn set_failure(vm: &mut Vm, future: Raw, mut failure: Failure) -> Vec<Wait> {
    if failure.value.is_identical(future) {
        failure = Failure::message(vm, SETTLED_WITH_ITSELF);
    }
    let state = vm.heap.payload::<State>(future);
    if state.is_some_and(|state| state.is_pending() && !state.is_handled) {
        scheduler::watch_failure(vm, future);
    }
    vm.heap.meter.add_bytes(failure.bytes());
    set_outcome(vm, future, Outcome::Faulted(Box::new(failure)))
}

/// Settles a future if it is pending, and gives what was waiting for it.
fn set_outcome(vm: &mut Vm, future: Raw, outcome: Outcome) -> Vec<Wait> {
    let state = vm.heap.payload_internal::<State>(future).filter(|state| state.is_pending());
    state.map_or_else(Vec::new, |state| {
        state.outcome = outcome;
        std::mem::take(&mut state.waits)
    })
}
