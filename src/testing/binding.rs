//! The checks on one function.

use std::fmt::{self, Debug, Display};

use proptest::strategy::{BoxedStrategy, Strategy};

use super::answer::{Answer, show};
use super::failure::{Reason, fail};
use super::signature::{Progress, suitable_arguments};
use super::subject::{Subject, Tally, Target};
use super::{Checker, Data, Failure};
use crate::{IntoArgs, IntoValue, Rest, Result, Vm};

/// The calls that may fill a cache or a history before growth counts as a leak.
const SETTLING_CALLS: usize = 256;
const MEASURED_CALLS: usize = 4;
/// The orders of tables that one list of arguments is tried under.
const ORDERS: u32 = 8;

type MakeArguments<'c, A> = dyn Fn() -> BoxedStrategy<A> + 'c;

/// A function to check, and the arguments to call it with. [`Checker::binding`] makes one.
///
/// Without [`given`](Self::given), a check first calls the function with samples, to learn how
/// many arguments it takes and of which types. Most cases then suit it, and the rest are anything
/// at all, including functions, instances and containers that hold themselves.
///
/// Every check fails on a panic. It also fails if the function refused the arguments of every
/// case, since nothing was then tested.
#[must_use = "a binding does nothing until one of its checks is called"]
pub struct Binding<'c, A = Rest<Data>> {
    target: Target<'c>,
    arguments: Box<MakeArguments<'c, A>>,
}

/// What a model returns: an [`IntoValue`], or a `Result` of one whose `Err` predicts a failure.
pub trait Prediction {
    /// The value of a call that succeeds.
    type Value: IntoValue;

    /// The value that the call must give.
    ///
    /// # Errors
    ///
    /// The model's reason, if the call must fail.
    fn into_result(self) -> Result<Self::Value, String>;
}

impl<T: IntoValue> Prediction for T {
    type Value = T;

    fn into_result(self) -> Result<T, String> {
        Ok(self)
    }
}

impl<T: IntoValue, E: Display> Prediction for Result<T, E> {
    type Value = T;

    fn into_result(self) -> Result<T, String> {
        self.map_err(|error| error.to_string())
    }
}

impl<'c> Binding<'c> {
    pub(super) fn new(checker: &'c Checker<'c>, source: &'c str) -> Self {
        let target = Target { checker, source };
        let try_call = move |arguments: &[Data]| {
            let tally = Tally::default();
            let called = target.load(0, &tally).and_then(|mut it| it.call(Rest(arguments.into())));
            called.map_or(Progress::Entered, |result| Progress::of(result.as_ref().err()))
        };
        Self { target, arguments: Box::new(move || suitable_arguments(try_call)) }
    }
}

impl<'c, A: IntoArgs + Clone + Debug + 'static> Binding<'c, A> {
    /// Takes the arguments from a tuple of strategies, or from a strategy for a [`Rest`].
    pub fn given<S>(self, arguments: S) -> Binding<'c, S::Value>
    where
        S: Strategy<Value: IntoArgs> + 'static,
    {
        let arguments = arguments.boxed();
        Binding { target: self.target, arguments: Box::new(move || arguments.clone()) }
    }

    /// Checks that the function gives what `model` does, and fails just where it returns `Err`.
    ///
    /// Both results are compared as [`Data`], so `1` is not `1.0`.
    ///
    /// # Errors
    ///
    /// The smallest call on which they differ.
    ///
    /// # Examples
    ///
    /// ```
    /// use quirrel::testing::{Checker, any_integer};
    ///
    /// let check = Checker::default();
    /// let remainder = check.binding("@(n) n % 10").given((any_integer(),));
    /// let failure = remainder.agrees_with(|(n,)| n.rem_euclid(10)).unwrap_err();
    /// assert_eq!(failure.input(), "(@(n) n % 10)(-1)");
    /// assert_eq!(failure.reason(), "gave -1, but the model gave 9");
    /// ```
    pub fn agrees_with<P: Prediction>(&self, model: impl Fn(A) -> P) -> Result<(), Failure> {
        self.check(|mut subject, arguments| {
            let result = subject.call(arguments.clone())?;
            let result = subject.as_data(result.map_err(|error| error.message()))?;
            let predicted = model(arguments).into_result().and_then(|value| {
                value.into_value(&mut subject.vm).map_err(|error| error.message())
            });
            let predicted = subject.as_data(predicted)?;
            if result.as_ref().ok() != predicted.as_ref().ok() {
                fail!("{}, but the model {}", told(result), told(predicted));
            }
            Ok(())
        })
    }

    /// Checks that the function answers every call with a value or an error.
    ///
    /// Rust checks for overflow only in a debug build, so run this in one.
    ///
    /// # Errors
    ///
    /// The smallest call that panics.
    pub fn never_panics(&self) -> Result<(), Failure> {
        self.check(|mut subject, arguments| subject.call(arguments).map(drop))
    }

    /// Checks that a call neither changes nor freezes its arguments, even when it fails.
    ///
    /// It sees all that tables, arrays and instances hold, but not the Rust value in a userdata.
    ///
    /// # Errors
    ///
    /// The smallest call that changes one.
    pub fn keeps_arguments(&self) -> Result<(), Failure> {
        self.check(|mut subject, arguments| {
            let values = subject.values(arguments)?;
            let shown = |vm: &Vm| -> Result<Vec<String>> {
                values.iter().map(|value| value.view(vm).map(show)).collect()
            };
            let before = shown(&subject.vm)?;
            _ = subject.call(Rest(values.clone()))?;
            let after = shown(&subject.vm)?;
            match (0..values.len()).find(|&index| before[index] != after[index]) {
                Some(index) => fail!("changed argument {} to {}", index + 1, after[index]),
                None => Ok(()),
            }
        })
    }

    /// Checks that repeating a call, with new copies of its arguments, leaves no more objects
    /// alive. A cache or a history passes if it stops growing within 256 calls.
    ///
    /// # Errors
    ///
    /// The smallest call that leaks.
    pub fn leaks_nothing(&self) -> Result<(), Failure> {
        self.check(|mut subject, arguments| {
            let mut objects_after = |calls: usize| -> Result<usize, Reason> {
                (0..calls).try_for_each(|_| subject.call(arguments.clone()).map(drop))?;
                subject.vm.collect_garbage();
                Ok(subject.vm.object_count())
            };
            let mut leaked = 0;
            for settling_calls in [1, SETTLING_CALLS] {
                let before = objects_after(settling_calls)?;
                leaked = objects_after(MEASURED_CALLS)?.saturating_sub(before);
                if leaked == 0 {
                    return Ok(());
                }
            }
            fail!("every {MEASURED_CALLS} calls leave {leaked} more objects alive")
        })
    }

    /// Checks that a call's result, and what it prints, are the same under eight seeds.
    ///
    /// # Errors
    ///
    /// The smallest call for which two seeds disagree, and what each gave.
    pub fn ignores_table_order(&self) -> Result<(), Failure> {
        self.check(|subject, arguments| {
            let answer = Answer::under_every_seed(subject.vm.seed(), ORDERS, |seed| {
                self.target.load(seed, subject.tally)?.answer(arguments.clone())
            });
            answer.map(drop)
        })
    }

    fn check(&self, case: impl Fn(Subject<'_>, A) -> Result<(), Reason>) -> Result<(), Failure> {
        let (target, tally) = (self.target, Tally::default());
        let subject = target.load(0, &tally).map_err(|reason| reason.of(target.source))?;
        let describe = |arguments| subject.describe(target.source, arguments);
        target.checker.run((self.arguments)(), describe, |seed, arguments| {
            case(target.load(seed, &tally)?, arguments)
        })?;
        tally.verdict().map_err(|reason| reason.of(target.source))
    }
}

fn told(result: Result<Data, String>) -> String {
    result.map_or_else(|reason| format!("failed ({reason})"), |value| format!("gave {value}"))
}

impl<A> Debug for Binding<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Binding").field("function", &self.target.source).finish_non_exhaustive()
    }
}
