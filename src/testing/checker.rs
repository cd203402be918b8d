//! Makes the VMs and runs the cases, and has the checks that are not about one function.

use std::fmt::{self, Debug};
use std::io;

use proptest::arbitrary::any;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};

use super::answer::Answer;
use super::failure::{Reason, fail};
use super::{Binding, Failure};
use crate::{FromValue, Function, IntoValue, Result, Value, Vm};

/// Limits that turn a runaway script into an error. The set-up may change them.
const FUEL: u64 = 10_000_000;
const MEMORY: usize = 64 << 20;
/// Enough for several 64-bit integers to reach their exact boundaries.
const SHRINK_STEPS: u32 = 20_000;

type SetUp<'a> = dyn Fn(&mut Vm) -> Result<()> + 'a;

/// Runs checks against the bindings that a set-up function installs.
///
/// Each case gets a new VM with 10 million units of fuel, 64 MiB and no output, all of which the
/// set-up may change. A check runs 256 cases, and the same ones every time. Change that with
/// [`cases`](Self::cases) and [`seed`](Self::seed), or with proptest's `PROPTEST_CASES` and
/// `PROPTEST_RNG_SEED` variables.
///
/// # Examples
///
/// ```
/// use quirrel::testing::{Checker, any_text};
///
/// let check = Checker::new(|vm| vm.register("width", |text: &str| text.chars().count()));
/// check.binding("width").never_panics()?;
/// check.binding("@(s) width(s + s)").given((any_text(),)).agrees_with(|(s,)| 2 * s.chars().count())?;
/// # Ok::<(), quirrel::testing::Failure>(())
/// ```
pub struct Checker<'a> {
    set_up: Box<SetUp<'a>>,
    config: Config,
}

impl<'a> Checker<'a> {
    /// Creates a checker that calls `set_up` on each new VM.
    pub fn new(set_up: impl Fn(&mut Vm) -> Result<()> + 'a) -> Self {
        let mut config = Config { failure_persistence: None, ..Config::default() };
        config.max_shrink_iters = config.max_shrink_iters().max(SHRINK_STEPS);
        if config.rng_seed == RngSeed::Random {
            config.rng_seed = RngSeed::Fixed(0);
        }
        Self { set_up: Box::new(set_up), config }
    }

    /// Sets the number of cases that each check runs. There is always at least one.
    #[must_use]
    pub fn cases(mut self, cases: u32) -> Self {
        self.config.cases = cases.max(1);
        self
    }

    /// Chooses another set of cases.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.config.rng_seed = RngSeed::Fixed(seed);
        self
    }

    /// Chooses a function to check, by a script that gives it: a name, or a lambda such as
    /// `@(n) Basket().add(n)`.
    pub fn binding<'c>(&'c self, function: &'c str) -> Binding<'c> {
        Binding::new(self, function)
    }

    /// Checks that each value comes back from a script equal to what went in.
    ///
    /// Values that print alike with `Debug` count as equal, so a NaN passes. Wrap a serde type
    /// in `Serde`.
    ///
    /// # Errors
    ///
    /// The smallest value that changes, or that fails to convert either way.
    ///
    /// # Examples
    ///
    /// ```
    /// use proptest::prelude::any;
    /// use quirrel::testing::Checker;
    ///
    /// Checker::default().round_trips(any::<(u32, String)>()).unwrap();
    /// let failure = Checker::default().round_trips(any::<u64>()).unwrap_err();
    /// assert_eq!(failure.input(), "9223372036854775808");
    /// ```
    pub fn round_trips<T>(&self, values: impl Strategy<Value = T>) -> Result<(), Failure>
    where
        T: IntoValue + FromValue + Clone + PartialEq + Debug,
    {
        self.vm(0).map_err(|reason| reason.of("the set-up"))?;
        let describe = |value: T| format!("{value:?}");
        self.run(values, describe, |seed, value| {
            let mut vm = self.vm(seed)?;
            let identity: Function = vm.eval("@(value) value")?;
            let passed: Value = identity.call(&mut vm, (value.clone(),))?;
            vm.collect_garbage();
            let passed = passed.view(&vm)?;
            match passed.to::<T>() {
                Ok(back) if back == value || format!("{back:?}") == format!("{value:?}") => Ok(()),
                Ok(back) => fail!("went in as {passed} and came back as {back:?}"),
                Err(error) => fail!("went in as {passed} and did not come back: {error}"),
            }
        })
    }

    /// Checks that a script's result, and what it prints, are the same under a seed for each case.
    ///
    /// `math.rand` follows the seed too, so a script that uses it needs an `srand` in the set-up.
    ///
    /// # Errors
    ///
    /// Two seeds that disagree, and what each gave. [`Vm::with_seed`], the set-up and
    /// [`Vm::eval`] replay either. A script that fails under every seed fails the check too.
    ///
    /// # Examples
    ///
    /// ```
    /// let check = quirrel::testing::Checker::default();
    /// assert!(check.ignores_table_order("return { a = 1, b = 2 }.keys().sort()").is_ok());
    /// assert!(check.ignores_table_order("return { a = 1, b = 2 }.keys()").is_err());
    /// ```
    pub fn ignores_table_order(&self, script: &str) -> Result<(), Failure> {
        let first_seed = if let RngSeed::Fixed(seed) = self.config.rng_seed { seed } else { 0 };
        let answer = Answer::under_every_seed(first_seed, self.config.cases, |seed| {
            Answer::of(&mut self.vm(seed)?, |vm| vm.eval(script))
        });
        answer.and_then(|answer| Ok(answer.result.map(drop)?)).map_err(|reason| reason.of(script))
    }

    pub(super) fn vm(&self, seed: u64) -> Result<Vm, Reason> {
        let mut vm = Vm::with_seed(seed);
        vm.set_fuel(FUEL);
        vm.set_memory_limit(MEMORY);
        vm.set_output(io::sink());
        vm.set_error_output(io::sink());
        match (self.set_up)(&mut vm) {
            Ok(()) => Ok(vm),
            Err(error) => fail!("the set-up failed: {error}"),
        }
    }

    /// Runs `case` on each input, with a seed for its VM that stays the same while it shrinks.
    pub(super) fn run<T: Debug>(
        &self,
        inputs: impl Strategy<Value = T>,
        describe: impl FnOnce(T) -> String,
        case: impl Fn(u64, T) -> Result<(), Reason>,
    ) -> Result<(), Failure> {
        let seeded = (any::<u16>().no_shrink(), inputs);
        let outcome = TestRunner::new(self.config.clone()).run(&seeded, |(seed, input)| {
            case(seed.into(), input).map_err(|reason| TestCaseError::fail(reason.0))
        });
        outcome.map_err(|error| match error {
            TestError::Fail(reason, (_, input)) => Reason(reason.to_string()).of(describe(input)),
            TestError::Abort(reason) => Reason(reason.to_string()).of("the strategy"),
        })
    }
}

/// A checker whose VMs have only the standard library.
impl Default for Checker<'_> {
    fn default() -> Self {
        Self::new(|_| Ok(()))
    }
}

impl Debug for Checker<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Config { cases, rng_seed, .. } = &self.config;
        f.debug_struct("Checker")
            .field("cases", cases)
            .field("seed", rng_seed)
            .finish_non_exhaustive()
    }
}
