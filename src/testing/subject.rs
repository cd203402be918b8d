//! The function under test, loaded into a VM for one case.

use std::any::Any;
use std::cell::{Cell, OnceCell};
use std::fmt::Debug;

use super::answer::{Answer, to_the_end};
use super::failure::{Reason, fail};
use super::signature::Progress;
use super::source::list;
use super::{Checker, Data};
use crate::{Error, Function, IntoArgs, Rest, Result, Value, Vm};

/// Where the function comes from.
#[derive(Clone, Copy)]
pub(super) struct Target<'c> {
    pub checker: &'c Checker<'c>,
    pub source: &'c str,
}

impl Target<'_> {
    pub fn load(self, seed: u64, tally: &Tally) -> Result<Subject<'_>, Reason> {
        let mut vm = self.checker.vm(seed)?;
        Ok(Subject { function: vm.eval(self.source)?, fuel: vm.fuel(), vm, tally })
    }
}

/// Whether any call of a check got past the function's checks on its arguments.
#[derive(Default)]
pub(super) struct Tally {
    has_entered: Cell<bool>,
    first_refusal: OnceCell<String>,
}

impl Tally {
    fn count(&self, error: Option<&Error>) {
        match error.filter(|_| Progress::of(error) != Progress::Entered) {
            Some(refusal) => _ = self.first_refusal.get_or_init(|| refusal.message()),
            None => self.has_entered.set(true),
        }
    }

    pub fn verdict(&self) -> Result<(), Reason> {
        if let (false, Some(refusal)) = (self.has_entered.get(), self.first_refusal.get()) {
            fail!(
                "refused every call, so nothing was tested; choose arguments with `given`\n{refusal}"
            );
        }
        Ok(())
    }
}

pub(super) struct Subject<'t> {
    pub vm: Vm,
    pub tally: &'t Tally,
    function: Function,
    /// What each call may spend.
    fuel: Option<u64>,
}

impl Subject<'_> {
    /// The values that `arguments` become. A failure here is the strategy's, not the function's.
    pub fn values(&mut self, arguments: impl IntoArgs) -> Result<Vec<Value>> {
        self.vm.set_fuel(self.fuel);
        self.vm.compile("<arguments>", "vargv")?.call(&mut self.vm, arguments)
    }

    pub fn call(&mut self, arguments: impl IntoArgs) -> Result<Result<Value>, Reason> {
        let values = Rest(self.values(arguments)?);
        let result = to_the_end(&mut self.vm, |vm| self.function.call(vm, values))?;
        self.tally.count(result.as_ref().err());
        Ok(result)
    }

    pub fn answer(mut self, arguments: impl IntoArgs) -> Result<Answer, Reason> {
        let values = Rest(self.values(arguments)?);
        let answer = Answer::of(&mut self.vm, |vm| self.function.call(vm, values))?;
        self.tally.count(answer.result.as_ref().err());
        Ok(answer)
    }

    /// Copies a successful result out of the VM.
    pub fn as_data<E>(&self, result: Result<Value, E>) -> Result<Result<Data, E>> {
        match result {
            Ok(value) => value.view(&self.vm)?.to().map(Ok),
            Err(error) => Ok(Err(error)),
        }
    }

    /// The call as source. Arguments that have none, such as host objects, are shown by `Debug`.
    pub fn describe(
        mut self,
        function: &str,
        arguments: impl IntoArgs + Debug + 'static,
    ) -> String {
        let is_path = function.chars().all(|it| it.is_ascii_alphanumeric() || "_.".contains(it));
        let callee = if is_path { function.into() } else { format!("({function})") };
        if let Some(Rest(data)) = (&arguments as &dyn Any).downcast_ref::<Rest<Data>>() {
            return format!("{callee}({})", list(data));
        }
        let debugged = format!("{callee}{arguments:?}");
        let data = self.values(arguments).and_then(|values| {
            values.iter().map(|value| value.view(&self.vm)?.to()).collect::<Result<Vec<Data>>>()
        });
        data.map_or(debugged, |data| format!("{callee}({})", list(data)))
    }
}
