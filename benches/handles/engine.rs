//! What the operations ask of a scripting engine. Each method is one call of its ordinary API.

use crate::config::Config;

/// A script function of two integers.
#[derive(Clone, Copy)]
pub enum Script {
    /// Returns their sum.
    Add,
    /// Repeats `s = f(s, 1)` as often as the first says, where the host's `f` adds.
    CallHost,
    /// Repeats `s = o.add(1)`, where the host's method adds to a counter and returns it.
    CallMethod,
    /// Repeats `s += 1`.
    Count,
}

pub trait Engine {
    type Table;
    type Array;
    type Function;
    type Value;

    /// An engine with only its base library.
    fn bare() -> Self;
    /// An engine with its libraries for numbers and strings too.
    fn with_libraries() -> Self;
    fn collect(&mut self);

    fn table(&mut self) -> Self::Table;
    fn raw_set(&mut self, table: &mut Self::Table, key: &str, value: i64);
    fn raw_get(&self, table: &Self::Table, key: &str) -> i64;
    fn set(&mut self, table: &mut Self::Table, key: &str, value: i64);
    /// The sum of the values and of the lengths of the keys.
    fn visit(&self, table: &Self::Table) -> i64;

    fn array(&mut self) -> Self::Array;
    fn push(&mut self, array: &mut Self::Array, value: i64);
    fn index(&self, array: &Self::Array, index: usize) -> i64;
    fn pop(&mut self, array: &mut Self::Array) -> i64;

    fn function(&mut self, script: Script) -> Self::Function;
    fn call(&mut self, function: &Self::Function, first: i64, second: i64) -> i64;

    fn serialize(&mut self, config: &Config) -> Self::Value;
    fn deserialize(&self, value: &Self::Value) -> Config;
}

/// An engine whose tables have metamethods and keys of any type, and that has a registry.
pub trait RichTables: Engine {
    type Key;
    type Object;
    type Registry;

    fn get(&mut self, table: &Self::Table, key: &str) -> i64;
    fn key(&mut self, text: &str) -> Self::Key;
    fn raw_get_by_handle(&self, table: &Self::Table, key: &Self::Key) -> i64;
    fn raw_set_by_integer(&mut self, table: &Self::Table, key: i64, value: i64);
    fn raw_get_by_integer(&self, table: &Self::Table, key: i64) -> i64;

    /// An empty table whose native metamethod gives the length of any key.
    fn measuring_table(&mut self) -> Self::Table;
    /// A host object that does the same.
    fn measuring_object(&mut self) -> Self::Object;
    fn get_from_object(&mut self, object: &Self::Object, key: &str) -> i64;

    fn registry_with(&mut self, key: &str, value: i64) -> Self::Registry;
    fn registry_get(&self, registry: &Self::Registry, key: &str) -> i64;
}
