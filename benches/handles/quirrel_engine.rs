//! This crate as an [`Engine`].

use quirrel::{
    Array, Function, HostType, IntoValue, Registry, Serde, Str, Table, TypeBuilder, UserData,
    Value, ValueRef, Vm,
};

use crate::config::Config;
use crate::engine::{Engine, RichTables, Script};
use crate::operations::{self, Operation};

pub fn operations() -> Vec<Operation> {
    let freeze = || operations::freeze::<Vm>(|table| drop(std::hint::black_box(table.freeze())));
    [operations::common::<Vm>(), operations::of_rich_tables::<Vm>(), vec![("Freeze", freeze)]]
        .concat()
}

struct Counter(i64);

impl HostType for Counter {
    const NAME: &str = "Counter";

    fn declare(t: &mut TypeBuilder<Self>) {
        t.method("add", |counter: &mut Self, step: i64| {
            counter.0 += step;
            counter.0
        });
    }
}

struct Ruler;

impl HostType for Ruler {
    const NAME: &str = "Ruler";

    fn declare(t: &mut TypeBuilder<Self>) {
        t.method("_get", |_: &Self, key: &[u8]| key.len());
    }
}

impl Engine for Vm {
    type Table = Table;
    type Array = Array;
    type Function = Function;
    type Value = Value;

    fn bare() -> Self {
        Vm::new()
    }

    /// Modules are built on first use, so this asks for them.
    fn with_libraries() -> Self {
        let mut vm = Vm::new();
        vm.require::<()>("math").and_then(|()| vm.require::<()>("string")).unwrap();
        vm
    }

    fn collect(&mut self) {
        self.collect_garbage();
    }

    #[inline(always)]
    fn table(&mut self) -> Table {
        self.create_table().unwrap()
    }

    #[inline(always)]
    fn raw_set(&mut self, table: &mut Table, key: &str, value: i64) {
        table.raw_set(self, key, value).unwrap();
    }

    #[inline(always)]
    fn raw_get(&self, table: &Table, key: &str) -> i64 {
        table.raw_get(self, key).unwrap()
    }

    #[inline(always)]
    fn set(&mut self, table: &mut Table, key: &str, value: i64) {
        table.set(self, key, value).unwrap();
    }

    fn visit(&self, table: &Table) -> i64 {
        let read = |(key, value): (ValueRef<'_>, ValueRef<'_>)| {
            key.to::<&[u8]>().unwrap().len() as i64 + value.to::<i64>().unwrap()
        };
        table.iter(self).unwrap().map(read).sum()
    }

    fn array(&mut self) -> Array {
        self.create_array(0).unwrap()
    }

    #[inline(always)]
    fn push(&mut self, array: &mut Array, value: i64) {
        array.push(self, value).unwrap();
    }

    #[inline(always)]
    fn index(&self, array: &Array, index: usize) -> i64 {
        array.get(self, index).unwrap()
    }

    #[inline(always)]
    fn pop(&mut self, array: &mut Array) -> i64 {
        array.pop(self).unwrap()
    }

    fn function(&mut self, script: Script) -> Function {
        self.register("f", |a: i64, b: i64| a + b).unwrap();
        let source = match script {
            Script::Add => "return function(a, b) { return a + b }",
            Script::CallHost => {
                "return function(n, _) { local s = 0; for (local i = 0; i < n; i++) s = f(s, 1); return s }"
            }
            Script::CallMethod => {
                "let [o] = vargv
                return function(n, _) {
                  let start = o.add(0)
                  local s = 0
                  for (local i = 0; i < n; i++) s = o.add(1)
                  return s - start
                }"
            }
            Script::Count => {
                "return function(n, _) { local s = 0; for (local i = 0; i < n; i++) s += 1; return s }"
            }
        };
        self.compile("script.nut", source).unwrap().call(self, (Counter(0),)).unwrap()
    }

    #[inline(always)]
    fn call(&mut self, function: &Function, first: i64, second: i64) -> i64 {
        function.call(self, (first, second)).unwrap()
    }

    fn serialize(&mut self, config: &Config) -> Value {
        Serde(config).into_value(self).unwrap()
    }

    fn deserialize(&self, value: &Value) -> Config {
        value.view(self).unwrap().deserialize().unwrap()
    }
}

impl RichTables for Vm {
    type Key = Str;
    type Object = UserData;
    type Registry = Registry;

    #[inline(always)]
    fn get(&mut self, table: &Table, key: &str) -> i64 {
        table.get(self, key).unwrap()
    }

    fn key(&mut self, text: &str) -> Str {
        self.create_string(text).unwrap()
    }

    #[inline(always)]
    fn raw_get_by_handle(&self, table: &Table, key: &Str) -> i64 {
        table.raw_get(self, key).unwrap()
    }

    fn raw_set_by_integer(&mut self, table: &Table, key: i64, value: i64) {
        table.raw_set(self, key, value).unwrap();
    }

    #[inline(always)]
    fn raw_get_by_integer(&self, table: &Table, key: i64) -> i64 {
        table.raw_get(self, key).unwrap()
    }

    fn measuring_table(&mut self) -> Table {
        let (table, delegate) = (self.table(), self.table());
        delegate.register(self, "_get", |key: &[u8]| key.len()).unwrap();
        table.set_delegate(self, Some(&delegate)).unwrap();
        table
    }

    fn measuring_object(&mut self) -> UserData {
        Ruler.into_value(self).unwrap().to(self).unwrap()
    }

    #[inline(always)]
    fn get_from_object(&mut self, object: &UserData, key: &str) -> i64 {
        object.get(self, key).unwrap()
    }

    fn registry_with(&mut self, key: &str, value: i64) -> Registry {
        self.registry().raw_set(self, key, value).unwrap();
        self.registry()
    }

    #[inline(always)]
    fn registry_get(&self, registry: &Registry, key: &str) -> i64 {
        registry.raw_get(self, key).unwrap()
    }
}
