//! Serde types, in both directions.
#![cfg(feature = "serde")]

mod enums;
mod expose;
mod formats;
mod limits;
mod maps;
mod scalars;
mod structs;

use std::fmt::Debug;

use quirrel::{Error, Function, Serde, ValueRef, Vm};
use serde::Serialize;
use serde::de::DeserializeOwned;

fn read<T: DeserializeOwned>(expression: &str) -> Result<T, Error> {
    Vm::new().eval(format!("return {expression}")).map(|Serde(value)| value)
}

#[track_caller]
fn read_error<T: DeserializeOwned + Debug>(expression: &str) -> String {
    read::<T>(expression).unwrap_err().message()
}

#[track_caller]
fn write_error(value: impl Serialize) -> String {
    Vm::new().expose("it", &value).unwrap_err().message()
}

/// Checks that scripts see `value` as `printed`, frozen or not, and that it reads back.
#[track_caller]
fn assert_crosses<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, printed: &str) {
    let mut vm = Vm::new();
    vm.set_collect_always(true);
    vm.expose("it", &value).unwrap();
    let identity: Function = vm.eval("@(x) x").unwrap();
    let passed: ValueRef = identity.call(&mut vm, (Serde(&value),)).unwrap();
    assert_eq!(passed.to_string(), printed);
    assert_eq!(vm.exposed("it").unwrap().to_string(), printed);
    assert_eq!(vm.exposed("it").unwrap().deserialize::<T>().unwrap(), value);
}

/// A map that keeps every pair it is given, in order.
struct Pairs<K, V>(Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Pairs<K, V> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
