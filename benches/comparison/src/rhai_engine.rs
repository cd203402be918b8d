//! Rhai as an [`Engine`]. Its maps and arrays are Rust collections in a `Dynamic`, with no VM.

use rhai::packages::{CorePackage, Package};
use rhai::{AST, Dynamic, Scope};

use crate::config::Config;
use crate::engine::{Engine, Script};
use crate::operations::{self, Operation};

pub fn operations() -> Vec<Operation> {
    let freeze = || operations::freeze::<Rhai>(|map| *map = map.take().into_read_only());
    [operations::common::<Rhai>(), vec![("Freeze", freeze)]].concat()
}

pub struct Rhai(rhai::Engine);

#[derive(Clone)]
struct Counter(i64);

impl Engine for Rhai {
    type Table = Dynamic;
    type Array = Dynamic;
    type Function = AST;
    type Value = Dynamic;

    fn bare() -> Self {
        let mut engine = rhai::Engine::new_raw();
        CorePackage::new().register_into_engine(&mut engine);
        Self(engine)
    }

    fn with_libraries() -> Self {
        Self(rhai::Engine::new())
    }

    /// Rhai frees a value when it is dropped.
    fn collect(&mut self) {}

    #[inline(always)]
    fn table(&mut self) -> Dynamic {
        Dynamic::from_map(rhai::Map::new())
    }

    #[inline(always)]
    fn raw_set(&mut self, table: &mut Dynamic, key: &str, value: i64) {
        table.as_map_mut().unwrap().insert(key.into(), value.into());
    }

    #[inline(always)]
    fn raw_get(&self, table: &Dynamic, key: &str) -> i64 {
        table.as_map_ref().unwrap()[key].as_int().unwrap()
    }

    #[inline(always)]
    fn set(&mut self, table: &mut Dynamic, key: &str, value: i64) {
        *table.as_map_mut().unwrap().get_mut(key).unwrap() = value.into();
    }

    fn visit(&self, table: &Dynamic) -> i64 {
        let map = table.as_map_ref().unwrap();
        map.iter().map(|(key, value)| key.len() as i64 + value.as_int().unwrap()).sum()
    }

    fn array(&mut self) -> Dynamic {
        Dynamic::from_array(Vec::new())
    }

    #[inline(always)]
    fn push(&mut self, array: &mut Dynamic, value: i64) {
        array.as_array_mut().unwrap().push(value.into());
    }

    #[inline(always)]
    fn index(&self, array: &Dynamic, index: usize) -> i64 {
        array.as_array_ref().unwrap()[index].as_int().unwrap()
    }

    #[inline(always)]
    fn pop(&mut self, array: &mut Dynamic) -> i64 {
        array.as_array_mut().unwrap().pop().unwrap().as_int().unwrap()
    }

    fn function(&mut self, script: Script) -> AST {
        self.0.register_fn("f", |a: i64, b: i64| a + b).register_fn("counter", || Counter(0));
        self.0.register_fn("add", |counter: &mut Counter, step: i64| {
            counter.0 += step;
            counter.0
        });
        let source = match script {
            Script::Add => "fn main(a, b) { a + b }",
            Script::CallHost => "fn main(n, b) { let s = 0; for i in 0..n { s = f(s, 1); } s }",
            Script::CallMethod => {
                "fn main(n, b) { let o = counter(); let s = 0; for i in 0..n { s = o.add(1); } s }"
            }
            Script::Count => "fn main(n, b) { let s = 0; for i in 0..n { s += 1; } s }",
        };
        self.0.compile(source).unwrap()
    }

    #[inline(always)]
    fn call(&mut self, function: &AST, first: i64, second: i64) -> i64 {
        self.0.call_fn(&mut Scope::new(), function, "main", (first, second)).unwrap()
    }

    fn serialize(&mut self, config: &Config) -> Dynamic {
        rhai::serde::to_dynamic(config).unwrap()
    }

    fn deserialize(&self, value: &Dynamic) -> Config {
        rhai::serde::from_dynamic(value).unwrap()
    }
}
