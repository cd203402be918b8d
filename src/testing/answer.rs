//! What a script or a call came to, in a form that can be compared between VMs.

use std::fmt;

use super::Data;
use super::failure::{Reason, fail};
use crate::{ErrorKind, Result, Value, ValueRef, Vm};

pub(super) struct Answer {
    pub result: Result<String>,
    printed: String,
}

impl Answer {
    pub fn of(vm: &mut Vm, run: impl FnOnce(&mut Vm) -> Result<Value>) -> Result<Self, Reason> {
        let (result, printed) = vm.capture_output(|vm| to_the_end(vm, run));
        let result = result?.and_then(|value| value.view(vm).map(show));
        Ok(Self { result, printed })
    }

    /// Which of two bad entries a conversion meets first does depend on the order. So errors
    /// differ only in what a script threw.
    fn essence(&self) -> (Result<&str, Option<&str>>, &str) {
        let result = self.result.as_deref().map_err(|error| match error.kind() {
            ErrorKind::Thrown { message } => Some(message.as_str()),
            _ => None,
        });
        (result, &self.printed)
    }

    /// Gives the answer under the first of `count` seeds, if it is the same under the others.
    pub fn under_every_seed(
        first_seed: u64,
        count: u32,
        mut answer: impl FnMut(u64) -> Result<Self, Reason>,
    ) -> Result<Self, Reason> {
        let first = answer(first_seed)?;
        for seed in (1..count.max(2)).map(|step| first_seed.wrapping_add(step.into())) {
            let other = answer(seed)?;
            if other.essence() != first.essence() {
                fail!("under seed {first_seed} it {first}\nunder seed {seed} it {other}");
            }
        }
        Ok(first)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.printed.is_empty() {
            write!(f, "printed {:?} and ", self.printed)?;
        }
        match &self.result {
            Ok(value) => write!(f, "gave {value}"),
            Err(error) => write!(f, "failed: {}", error.message()),
        }
    }
}

/// A value's contents, with keys sorted and without the numbers that tell objects apart.
pub(super) fn show(value: ValueRef<'_>) -> String {
    if let Ok(data) = value.to::<Data>() {
        return data.to_string();
    }
    let text = value.to_string();
    let mut is_in_string = false;
    let (mut shown, mut characters) = (String::new(), text.chars());
    while let Some(character) = characters.next() {
        match character {
            '"' => is_in_string = !is_in_string,
            '\\' => {
                shown.extend(['\\'].into_iter().chain(characters.next()));
                continue;
            }
            '#' if !is_in_string => {
                shown.pop();
                shown.extend(characters.find(|next| !next.is_ascii_digit()));
                continue;
            }
            _ => {}
        }
        shown.push(character);
    }
    shown
}

/// Runs `run` and then the tasks that it started. Every check fails on a panic.
pub(super) fn to_the_end(
    vm: &mut Vm,
    run: impl FnOnce(&mut Vm) -> Result<Value>,
) -> Result<Result<Value>, Reason> {
    let result = run(vm).and_then(|value| vm.run_tasks().map(|()| value));
    vm.discard_ready_tasks();
    match result.as_ref().map_err(|error| error.kind().root_cause()) {
        Err(ErrorKind::Panic { message }) => fail!("panicked: {message}"),
        _ => Ok(result),
    }
}
