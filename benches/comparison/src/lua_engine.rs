//! mlua as an [`Engine`], with Lua 5.4 or Luau as the features choose.

use mlua::prelude::*;
use mlua::{AnyUserData, Function, MetaMethod, StdLib, Table, UserData, UserDataMethods};

use crate::config::Config;
use crate::engine::{Engine, RichTables, Script};
use crate::operations::{self, Operation};

pub fn operations() -> Vec<Operation> {
    let own = vec![
        #[cfg(feature = "luau")]
        ("Freeze", (|| operations::freeze::<Lua>(|table| table.set_readonly(true))) as _),
    ];
    [operations::common::<Lua>(), operations::of_rich_tables::<Lua>(), own].concat()
}

fn open(libraries: StdLib) -> Lua {
    let lua = Lua::new_with(libraries, LuaOptions::default()).unwrap();
    #[cfg(feature = "luau")]
    lua.set_compiler(mlua::chunk::Compiler::new().set_optimization_level(2));
    lua
}

/// Runs a whole program, which may call `probe()`.
pub fn run(source: &str, probe: fn()) -> LuaResult<()> {
    let lua = open(StdLib::ALL_SAFE);
    let probe = lua.create_function(move |_, ()| {
        probe();
        Ok(())
    })?;
    lua.globals().set("probe", probe)?;
    // The sandbox is what turns on Luau's fast paths for built-ins.
    #[cfg(feature = "luau")]
    lua.sandbox(true)?;
    lua.load(source).exec()
}

struct Counter(i64);

impl UserData for Counter {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method_mut("add", |_, counter, step: i64| {
            counter.0 += step;
            Ok(counter.0)
        });
    }
}

struct Ruler;

impl UserData for Ruler {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::Index, |_, _, key: LuaString| Ok(key.as_bytes().len()));
    }
}

impl Engine for Lua {
    type Table = Table;
    type Array = Table;
    type Function = Function;
    type Value = LuaValue;

    fn bare() -> Self {
        open(StdLib::NONE)
    }

    fn with_libraries() -> Self {
        open(StdLib::MATH | StdLib::STRING | StdLib::TABLE)
    }

    fn collect(&mut self) {
        self.gc_collect().unwrap();
    }

    #[inline(always)]
    fn table(&mut self) -> Table {
        self.create_table().unwrap()
    }

    #[inline(always)]
    fn raw_set(&mut self, table: &mut Table, key: &str, value: i64) {
        table.raw_set(key, value).unwrap();
    }

    #[inline(always)]
    fn raw_get(&self, table: &Table, key: &str) -> i64 {
        table.raw_get(key).unwrap()
    }

    #[inline(always)]
    fn set(&mut self, table: &mut Table, key: &str, value: i64) {
        table.set(key, value).unwrap();
    }

    fn visit(&self, table: &Table) -> i64 {
        let mut sum = 0;
        let add = |key: LuaString, value: i64| {
            sum += key.as_bytes().len() as i64 + value;
            Ok(())
        };
        table.for_each(add).unwrap();
        sum
    }

    fn array(&mut self) -> Table {
        self.table()
    }

    #[inline(always)]
    fn push(&mut self, array: &mut Table, value: i64) {
        array.raw_push(value).unwrap();
    }

    #[inline(always)]
    fn index(&self, array: &Table, index: usize) -> i64 {
        array.raw_get(index + 1).unwrap()
    }

    #[inline(always)]
    fn pop(&mut self, array: &mut Table) -> i64 {
        array.raw_pop().unwrap()
    }

    fn function(&mut self, script: Script) -> Function {
        let source = match script {
            Script::Add => "return function(a, b) return a + b end",
            Script::CallHost => {
                "local f = ...
                return function(n) local s = 0; for i = 1, n do s = f(s, 1) end; return s end"
            }
            Script::CallMethod => {
                "local _, o = ...
                return function(n)
                  local start, s = o:add(0), 0
                  for i = 1, n do s = o:add(1) end
                  return s - start
                end"
            }
            Script::Count => {
                "return function(n) local s = 0; for i = 1, n do s = s + 1 end; return s end"
            }
        };
        let add = self.create_function(|_, (a, b): (i64, i64)| Ok(a + b)).unwrap();
        self.load(source).call((add, Counter(0))).unwrap()
    }

    #[inline(always)]
    fn call(&mut self, function: &Function, first: i64, second: i64) -> i64 {
        function.call((first, second)).unwrap()
    }

    fn serialize(&mut self, config: &Config) -> LuaValue {
        self.to_value(config).unwrap()
    }

    fn deserialize(&self, value: &LuaValue) -> Config {
        self.from_value(value.clone()).unwrap()
    }
}

impl RichTables for Lua {
    type Key = LuaString;
    type Object = AnyUserData;
    type Registry = ();

    #[inline(always)]
    fn get(&mut self, table: &Table, key: &str) -> i64 {
        table.get(key).unwrap()
    }

    fn key(&mut self, text: &str) -> LuaString {
        self.create_string(text).unwrap()
    }

    #[inline(always)]
    fn raw_get_by_handle(&self, table: &Table, key: &LuaString) -> i64 {
        table.raw_get(key).unwrap()
    }

    fn raw_set_by_integer(&mut self, table: &Table, key: i64, value: i64) {
        table.raw_set(key, value).unwrap();
    }

    #[inline(always)]
    fn raw_get_by_integer(&self, table: &Table, key: i64) -> i64 {
        table.raw_get(key).unwrap()
    }

    fn measuring_table(&mut self) -> Table {
        let (table, metatable) = (self.table(), self.table());
        let measure = |_: &Lua, (_, key): (Table, LuaString)| Ok(key.as_bytes().len());
        metatable.raw_set("__index", self.create_function(measure).unwrap()).unwrap();
        table.set_metatable(Some(metatable)).unwrap();
        table
    }

    fn measuring_object(&mut self) -> AnyUserData {
        self.create_userdata(Ruler).unwrap()
    }

    #[inline(always)]
    fn get_from_object(&mut self, object: &AnyUserData, key: &str) -> i64 {
        object.get(key).unwrap()
    }

    fn registry_with(&mut self, key: &str, value: i64) {
        self.set_named_registry_value(key, value).unwrap();
    }

    #[inline(always)]
    fn registry_get(&self, (): &(), key: &str) -> i64 {
        self.named_registry_value(key).unwrap()
    }
}
