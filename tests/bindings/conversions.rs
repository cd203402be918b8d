//! Conversions lose nothing silently.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::fmt::Debug;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quirrel::{ErrorKind, FromValue, Function, IntoValue, Result, Table, Value, ValueRef, Vm};

use crate::{failure, message, strict_vm};

#[track_caller]
fn refusal<T: FromValue + Debug>(source: &str) -> String {
    let error = Vm::new().eval::<T>(source).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::WrongType { .. }), "{error}");
    error.message()
}

#[test]
fn only_a_bool_is_a_bool() -> Result<()> {
    assert_eq!(refusal::<bool>(r#""deny""#), r#"expected a bool, found the string "deny""#);
    assert_eq!(refusal::<bool>("0"), "expected a bool, found the integer 0");
    assert_eq!(refusal::<bool>("null"), "expected a bool, found null");
    let values: Vec<Value> = Vm::new().eval(r#"["deny", 0, null]"#)?;
    assert_eq!(values.iter().map(Value::is_truthy).collect::<Vec<_>>(), [true, false, false]);
    Ok(())
}

#[test]
fn a_large_integer_keeps_every_digit() -> Result<()> {
    let mut vm = strict_vm();
    vm.expose_value("config", BTreeMap::from([("id", 9_007_199_254_740_993_u64)]))?;
    vm.register("is_exact", |id: i64| id == 9_007_199_254_740_993)?;
    vm.register("as_text", |id: String| id)?;
    vm.register("as_float", |id: f64| id)?;
    assert!(vm.eval::<bool>("is_exact(config.id)")?);
    assert_eq!(vm.eval::<String>(r#"$"{config.id}""#)?, "9007199254740993");
    for source in ["as_text(config.id)", "as_float(config.id)", "as_float(0x7fffffffffffffff)"] {
        assert!(matches!(failure(&mut vm, source).kind(), ErrorKind::BadArgument { .. }));
    }
    Ok(())
}

#[test]
fn an_integer_too_wide_for_a_script_is_refused_on_the_way_in() -> Result<()> {
    let mut vm = strict_vm();
    assert_eq!(
        vm.expose_value("ids", BTreeMap::from([("all", [1, u64::MAX])])).unwrap_err().message(),
        "all[1]: 18446744073709551615 does not fit a script's 64-bit signed integer"
    );
    vm.register("huge", || u64::MAX)?;
    assert!(matches!(failure(&mut vm, "huge()").kind(), ErrorKind::WrongType { .. }));
    Ok(())
}

#[test]
fn narrow_numbers_are_checked_and_never_wrapped() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("five", || 5_u32)?;
    vm.register("byte", |byte: u8| byte)?;
    assert!(vm.eval::<bool>(r#"five() == 5 && type(five()) == "integer" && byte(200) == 200"#)?);
    for value in ["300", "-1", "2.5", "2.0"] {
        assert_eq!(
            message(&mut vm, &format!("byte({value})")),
            format!("argument 1 of `byte`: expected an integer in 0..=255, found {value}")
        );
    }
    Ok(())
}

#[test]
fn only_f32_rounds_and_it_does_not_overflow() -> Result<()> {
    assert_eq!(Vm::new().eval::<(f32, f64)>("[0.1, 3]")?, (0.1, 3.0));
    assert_eq!(refusal::<f32>("1e300"), "expected a number in the range of `f32`, found 1e300");
    Ok(())
}

#[test]
fn an_integer_key_is_not_a_string_key() -> Result<()> {
    let mut vm = strict_vm();
    let table: Table = vm.eval(r#"return { [1] = "a", ["1"] = "b" }"#)?;
    let error = table.to::<HashMap<String, String>>(&vm).unwrap_err();
    assert_eq!(error.message(), "in a key: expected a string, found 1");
    assert_eq!(table.iter(&vm)?.count(), 2);
    Ok(())
}

#[test]
fn keys_that_would_merge_are_refused_in_both_directions() {
    refusal::<BTreeMap<Vec<i64>, i64>>("return { [[1]] = 1, [[1]] = 2 }");
    let merging = BTreeMap::from([(None, 1), (Some(()), 2)]);
    assert!(Vm::new().expose_value("merging", merging).is_err());
}

#[test]
fn nulls_keep_their_places_in_an_array() -> Result<()> {
    let source = r#"["x", null, "y", null]"#;
    let items: Vec<Option<String>> = Vm::new().eval(source)?;
    assert_eq!(items, [Some("x".into()), None, Some("y".into()), None]);
    assert_eq!(refusal::<Vec<String>>(source), "[1]: expected a string, found null");
    Ok(())
}

#[test]
fn a_fixed_length_is_checked() {
    assert_eq!(refusal::<[u8; 2]>("[1]"), "expected an array of length 2, found one of length 1");
    assert_eq!(refusal::<(u8, u8)>("[1, 2, 3]"), refusal::<[u8; 2]>("[1, 2, 3]"));
}

#[derive(Debug, PartialEq)]
struct Tree(BTreeMap<String, Tree>);

impl FromValue for Tree {
    fn from_value(value: ValueRef<'_>) -> Result<Self> {
        value.to().map(Self)
    }
}

#[test]
fn a_table_used_twice_is_no_cycle_but_one_that_holds_itself_is() -> Result<()> {
    let mut vm = Vm::new();
    let Tree(both) = vm.eval("::t <- { n = {} }; return { left = ::t, right = ::t }")?;
    assert_eq!(both["left"], both["right"]);
    let error = vm.eval::<Tree>("::t.self <- ::t; return { left = ::t }").unwrap_err();
    assert_eq!(error.message(), "left.self: the table contains itself");
    Ok(())
}

#[test]
fn data_that_is_too_deep_or_would_explode_is_refused() {
    let mut vm = Vm::new();
    vm.set_memory_limit(4 << 20);
    let nest = |times, slots| {
        format!("local t = {{}}; for (local i = 0; i < {times}; i++) t = {slots}; t")
    };
    let error = vm.eval::<Tree>(nest(10_000, "{ t }")).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::TooDeep { .. }), "{error}");
    let error = vm.eval::<Tree>(nest(50, "{ a = t, b = t }")).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::OutOfMemory), "{error}");
}

#[test]
fn one_string_passed_many_times_is_not_copied_without_bound() -> Result<()> {
    let mut vm = Vm::new();
    vm.set_memory_limit(1 << 20);
    vm.expose_value("text", "x".repeat(100_000))?;
    vm.register("list", |texts: Vec<String>| texts.len())?;
    vm.register("spread", |texts: quirrel::Rest<String>| texts.0.len())?;
    for source in ["list(array(500, text))", "spread.acall(array(500, text))"] {
        assert!(matches!(failure(&mut vm, source).kind(), ErrorKind::OutOfMemory), "{source}");
    }
    Ok(())
}

#[test]
fn copying_a_large_argument_costs_fuel() -> Result<()> {
    let mut vm = Vm::new();
    vm.expose_value("numbers", vec![0; 10_000])?;
    vm.register("count", |numbers: Vec<i64>| numbers.len())?;
    vm.register("zeros", || vec![0; 10_000])?;
    vm.register("refuse", |_: &mut Vm, _: Vec<i64>, _: bool| {})?;
    vm.expose_value("text", "x".repeat(100_000))?;
    vm.register("length", |text: &str| text.len())?;
    for call in
        ["count(numbers)", "zeros()", "try { refuse(numbers, 0) } catch (_) {}", "length(text)"]
    {
        vm.set_fuel(50_000);
        let error = failure(&mut vm, &format!("for (local i = 0; i < 200; i++) {call}"));
        assert!(matches!(error.kind(), ErrorKind::OutOfFuel), "{error}");
    }
    vm.set_fuel(1000);
    vm.expose_value("more", vec![0; 10_000])?;
    vm.exposed("more")?.to::<Vec<i64>>()?;
    assert_eq!(vm.eval::<i64>("count([1]) + count([2])")?, 2, "the host's own copies are free");
    Ok(())
}

#[test]
fn borrowed_collections_paths_and_orderings_are_passed_as_they_are() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("backup", |path: PathBuf| path.with_extension("bak"))?;
    vm.register("by_length", |a: &str, b: &str| a.len().cmp(&b.len()))?;
    let (names, sizes) = (vec!["main.nut", "a.nut"], HashMap::from([("a.bak", 3)]));
    let script: Function = vm.eval("@(names, sizes) sizes[backup(names.sort(by_length)[0])]")?;
    assert_eq!(script.call::<i64>(&mut vm, (&names, &sizes))?, 3);
    Ok(())
}

fn through_a_script<T: IntoValue + FromValue>(value: T) -> Result<T> {
    let mut vm = strict_vm();
    vm.register("host", |value: Value| value)?;
    vm.eval::<Function>("@(x) host(x)")?.call(&mut vm, (value,))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn scalars_survive_a_round_trip(value: (i64, u32, bool, char, Option<String>), bits: u64) {
        prop_assert_eq!(through_a_script(value.clone())?, value);
        prop_assert_eq!(through_a_script(f64::from_bits(bits))?.to_bits(), bits);
    }

    #[test]
    fn containers_survive_a_round_trip(
        map in prop::collection::hash_map(".{0,50}", any::<[Option<i8>; 2]>(), 0..20),
        others: (VecDeque<u8>, BTreeSet<i16>),
    ) {
        prop_assert_eq!(through_a_script((map.clone(), others.clone()))?, (map, others));
    }
}

#[test]
fn borrowed_values_convert_as_what_they_refer_to() -> Result<()> {
    let mut vm = strict_vm();
    let table = vm.create_table()?;
    for (key, value) in &BTreeMap::from([("a", 1.5)]) {
        table.raw_set(&mut vm, key, value)?;
        assert_eq!(table.raw_get::<f64>(&vm, key)?, *value);
    }
    let (words, absent) = (["x".to_owned()], None::<String>);
    let list: Function = vm.eval("@(...) vargv")?;
    let arguments = (&7, &true, &absent, &[1, 2][..], &words[..], &b"ab"[..]);
    let shown = list.call::<ValueRef>(&mut vm, arguments)?.to_string();
    assert_eq!(shown, r#"[7, true, null, [1, 2], ["x"], "ab"]"#);
    assert!(matches!(
        (&u64::MAX).into_value(&mut vm).unwrap_err().kind(),
        ErrorKind::WrongType { .. }
    ));
    Ok(())
}

#[test]
fn a_string_is_read_as_any_of_rusts() -> Result<()> {
    let mut vm = Vm::new();
    let (boxed, shared): (Box<str>, std::sync::Arc<str>) = vm.eval(r#"["a", "b"]"#)?;
    assert_eq!((&*boxed, &*shared), ("a", "b"));
    assert_eq!(vm.eval::<Option<&[u8]>>(r#""\xff""#)?, Some(&b"\xff"[..]));
    assert_eq!(refusal::<Box<str>>("1"), "expected a string, found 1");
    Ok(())
}
