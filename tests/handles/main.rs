//! What the typed handles promise, a module for each promise.

mod arrays_match_a_vec;
mod classes;
mod collection;
mod coroutines;
mod cursors;
mod delegates;
mod freezing;
mod friends;
mod printing;
#[cfg(feature = "serde")]
mod public_names;
mod refusals;
mod registry;
mod seeded_order;
mod surface;
mod tables_match_a_map;
mod values;
mod weak_references;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quirrel::{IntoValue, Value, ValueRef, Vm};

/// Checks that `$result` is an error of the given kind, and gives the error.
macro_rules! assert_fails {
    ($result:expr, $($kind:tt)+) => {{
        let error = $result.expect_err(stringify!($result));
        assert!(matches!(error.kind(), quirrel::ErrorKind::$($kind)+), "{}: {error:?}", stringify!($result));
        error
    }};
}
use assert_fails;

fn seeded(cases: u32) -> ProptestConfig {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(438), None);
    ProptestConfig { cases, rng_seed, failure_persistence, ..ProptestConfig::default() }
}

/// A VM that collects wherever it may, so that an object that is not held is lost at once.
fn eager_vm() -> Vm {
    let mut vm = Vm::new();
    vm.set_collect_always(true);
    vm
}

/// A script value as plain Rust data, for the models.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Plain {
    Null,
    Bool(bool),
    Integer(i64),
    FloatBits(u64),
    Bytes(Vec<u8>),
    List(Vec<Plain>),
}

impl Plain {
    /// Few enough for keys to meet again, and enough to outgrow a small table.
    fn scalar() -> impl Strategy<Value = Self> + Clone {
        let floats = vec![0.0, -0.0, 1.0, f64::NAN, -f64::NAN, f64::INFINITY];
        prop_oneof![
            1 => Just(Self::Null),
            1 => any::<bool>().prop_map(Self::Bool),
            6 => (-2..20i64).prop_map(Self::Integer),
            2 => prop::sample::select(floats).prop_map(|it| Self::FloatBits(it.to_bits())),
            6 => (0..6u8, prop::sample::select(vec![0, 1, 5, 31, 32]))
                .prop_map(|(byte, len)| Self::Bytes(vec![byte * 49; len])),
        ]
    }

    fn any() -> impl Strategy<Value = Self> + Clone {
        let list = prop::collection::vec(Self::scalar(), 0..3).prop_map(Self::List);
        prop_oneof![4 => Self::scalar(), 1 => list]
    }
}

impl IntoValue for &Plain {
    fn into_value(self, vm: &mut Vm) -> quirrel::Result<Value> {
        Ok(match self {
            Plain::Null => Value::Null,
            Plain::Bool(value) => Value::Bool(*value),
            Plain::Integer(value) => Value::Integer(*value),
            Plain::FloatBits(bits) => Value::Float(f64::from_bits(*bits)),
            Plain::Bytes(bytes) => vm.create_string(bytes)?.into(),
            Plain::List(items) => vm.create_array_from(items)?.into(),
        })
    }
}

impl quirrel::FromValue for Plain {
    fn from_value(value: ValueRef<'_>) -> quirrel::Result<Self> {
        Ok(match value.to_value() {
            Value::Null => Self::Null,
            Value::Bool(value) => Self::Bool(value),
            Value::Integer(value) => Self::Integer(value),
            Value::Float(value) => Self::FloatBits(value.to_bits()),
            Value::String(_) => Self::Bytes(value.to::<&[u8]>()?.to_vec()),
            _ => Self::List(value.to()?),
        })
    }
}
