//! The strategies: a way to draw a value, joined to the shrinker.

use std::fmt;

use fastrand::Rng;
use proptest::arbitrary::{Arbitrary, any};
use proptest::strategy::{BoxedStrategy, NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::shrink::Shrinker;
use super::{Data, generate};

pub(super) struct Drawn<F> {
    pub draw: F,
    /// Whether a value is one that `draw` could give, as far as users of the strategy can tell.
    pub belongs: fn(&Data) -> bool,
}

impl<F> fmt::Debug for Drawn<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Drawn").finish_non_exhaustive()
    }
}

impl<F: Fn(&mut Rng) -> Data> Strategy for Drawn<F> {
    type Tree = Shrinker;
    type Value = Data;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut rng = Rng::with_seed(any::<u64>().new_tree(runner)?.current());
        Ok(Shrinker::new((self.draw)(&mut rng), self.belongs))
    }
}

/// A strategy for what one variant of [`Data`] holds.
macro_rules! inside {
    ($variant:ident, $draw:expr) => {
        Drawn { draw: $draw, belongs: |data| matches!(data, Data::$variant(_)) }.prop_map(|data| {
            if let Data::$variant(inner) = data { inner } else { Default::default() }
        })
    };
}
pub(super) use inside;

/// Integers: often small, at the limits of `i64`, or beside those of a narrower type or a float.
pub fn any_integer() -> BoxedStrategy<i64> {
    inside!(Integer, generate::integer).boxed()
}

/// Floats: often NaN, infinite, either zero, subnormal, or too large for an integer.
pub fn any_float() -> BoxedStrategy<f64> {
    inside!(Float, generate::float).boxed()
}

/// UTF-8 text: often empty, like a number, or with a NUL, a quote or a wide character in it.
pub fn any_text() -> BoxedStrategy<String> {
    let text = inside!(String, generate::text);
    text.prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).boxed()
}

/// Null, bools, integers, floats and strings, some of which are not UTF-8.
pub fn any_scalar() -> BoxedStrategy<Data> {
    Drawn { draw: generate::scalar, belongs: |_| true }.boxed()
}

/// Scalars as keys of a table: mostly text, and often one of `1`, `1.0`, `"1"` and `true`.
pub fn any_key() -> BoxedStrategy<Data> {
    Drawn { draw: generate::key, belongs: |_| true }.boxed()
}

/// Writable arrays, of one type or of [anything](any_data).
pub fn any_array() -> BoxedStrategy<Data> {
    inside!(Array, generate::array).prop_map(Data::Array).boxed()
}

/// Writable tables of [anything](any_data). Some have `1` beside `1.0` and `"1"`.
pub fn any_table() -> BoxedStrategy<Data> {
    inside!(Table, generate::table).prop_map(Data::Table).boxed()
}

/// Frozen arrays and tables.
pub fn any_frozen() -> BoxedStrategy<Data> {
    inside!(Frozen, generate::frozen).prop_map(Data::Frozen).boxed()
}

/// Scalars, and arrays and tables up to three deep, some of them frozen. So is `any::<Data>()`.
///
/// # Examples
///
/// ```
/// use proptest::prelude::*;
/// use quirrel::testing::{Data, any_data};
///
/// proptest!(|(data in any_data())| {
///     let mut vm = quirrel::Vm::new();
///     vm.expose_value("it", &data)?;
///     prop_assert_eq!(vm.eval::<Data>("it")?, data);
/// });
/// ```
pub fn any_data() -> BoxedStrategy<Data> {
    Drawn { draw: generate::data, belongs: |_| true }.boxed()
}

impl Arbitrary for Data {
    type Parameters = ();
    type Strategy = BoxedStrategy<Self>;

    fn arbitrary_with((): ()) -> Self::Strategy {
        any_data()
    }
}
