//! `Future.all` and `Future.race`. Each input is awaited as if by a task of its own.

use super::failure::{Failure, Hop};
use super::future::{self, Producer, State};
use super::scheduler::{self, Job, Wait, Waiter};
use crate::heap::{Kind, Raw, Throw, buffer_bytes};
use crate::vm::{Call, Vm};

pub(super) fn all(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let (inputs, count) = inputs(vm, call, "all")?;
    let values = vm.with_room(&[], |vm| vm.heap.array_buffer(count)).map(|mut values| {
        values.resize(count, Raw::NULL);
        vm.heap.adopt_array(values)
    })?;
    let output = future::create(vm, Producer::All { values, missing: count })?;
    if count == 0 {
        future::fulfil(vm, output, values);
    }
    await_each(vm, inputs, output, |index| Waiter::All { index });
    Ok(output)
}

pub(super) fn race(vm: &mut Vm, call: Call) -> Result<Raw, Throw> {
    let (inputs, count) = inputs(vm, call, "race")?;
    if count == 0 {
        return Err(Throw::message("Future.race: empty array"));
    }
    let output = future::create(vm, Producer::Holder)?;
    await_each(vm, inputs, output, |_| Waiter::Race);
    Ok(output)
}

/// The array of inputs and its length, once there is fuel and room for a job for each.
fn inputs(vm: &mut Vm, call: Call, name: &str) -> Result<(Raw, usize), Throw> {
    let inputs = call.get(vm, 0);
    if !inputs.is(Kind::Array) {
        return Err(Throw::wrong_type(format!("Future.{name}: expected an array")));
    }
    let count = vm.heap.items(inputs).len();
    vm.heap.meter.spend(count)?;
    vm.with_room(&[], |vm| vm.heap.meter.check_room(buffer_bytes::<Job>(count)))?;
    Ok((inputs, count))
}

fn await_each(vm: &mut Vm, inputs: Raw, output: Raw, waiter: impl Fn(usize) -> Waiter) {
    let mut index = 0;
    while let Some(input) = vm.heap.items(inputs).get(index) {
        scheduler::enqueue(vm, Job::Await(Wait { waiter: waiter(index), input, output }));
        index += 1;
    }
}

/// Takes in one value for `Future.all`.
pub(super) fn gather(vm: &mut Vm, output: Raw, index: usize, value: Raw) {
    let producer = vm.heap.payload_internal::<State>(output).map(|state| &mut state.producer);
    let Some(Producer::All { values, missing }) = producer else { return };
    *missing -= 1;
    let (values, is_complete) = (*values, *missing == 0);
    vm.heap.replace_item(values, index, value);
    if is_complete {
        future::fulfil(vm, output, values);
    }
}

/// Takes in one value for `Future.race`.
pub(super) fn win(vm: &mut Vm, output: Raw, value: Raw) {
    if let Err(refusal) = future::settle_unchecked(vm, output, Ok(value)) {
        let failure = Failure::thrown(vm.caught_value(&refusal), refusal);
        future::fail(vm, output, failure);
    }
}

/// Takes in the failure of an input, which threw `value`.
pub(super) fn fail(vm: &mut Vm, wait: Wait, value: Raw) {
    let failure = if value.is_identical(wait.output) {
        let name = if matches!(wait.waiter, Waiter::Race) { "race" } else { "all" };
        Failure::message(vm, &format!("Future.{name}: input faulted with the result future"))
    } else {
        Failure::relayed(value, wait.input, Hop::Combined)
    };
    future::fail(vm, wait.output, failure);
}
