//! Plain closures become functions that scripts can call.

use std::collections::BTreeMap;

use quirrel::{
    Array, Error, ErrorKind, Function, Rest, Result, State, Table, This, Value, ValueRef, Vm,
};

use crate::{caught, failure, message, strict_vm};

#[test]
fn arguments_and_results_are_typed() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("nothing", || {})?;
    vm.register("hypot", f64::hypot)?;
    vm.register("pick", |first: bool, a: String, b: char| if first { a } else { b.into() })?;
    vm.register("tally", |words: Vec<String>| {
        words.into_iter().map(|word| (word.clone(), word.len())).collect::<BTreeMap<_, _>>()
    })?;
    assert_eq!(vm.eval::<Value>("nothing()")?, Value::Null);
    assert_eq!(vm.eval::<f64>("hypot(3, 4.0)")?, 5.0);
    assert_eq!(vm.eval::<String>(r#"pick(false, "a", "é")"#)?, "é");
    assert_eq!(vm.eval::<i64>(r#"tally(["a", "three"]).three"#)?, 5);
    Ok(())
}

#[test]
fn ten_parameters_arrive_in_order() -> Result<()> {
    let mut vm = strict_vm();
    let list = |a: u8, b: u8, c: u8, d: u8, e: u8, f: u8, g: u8, h: u8, i: u8, j: u8| {
        [a, b, c, d, e, f, g, h, i, j]
    };
    vm.register("list", list)?;
    assert_eq!(vm.eval::<Vec<u8>>("list(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)")?, Vec::from_iter(0..10));
    Ok(())
}

#[test]
fn strings_and_bytes_are_borrowed() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("chars", |text: &str| text.chars().count())?;
    vm.register("bytes", |data: &[u8]| data.to_vec())?;
    vm.register("owned", |data: Box<[u8]>| data)?;
    assert_eq!(vm.eval::<i64>(r#"chars("né")"#)?, 2);
    assert_eq!(vm.eval::<&[u8]>(r#"owned("a\xff")"#)?, b"a\xff");
    assert_eq!(vm.eval::<Vec<u8>>(r#"bytes("a\xff")"#)?, [b'a', 0xff]);
    assert_eq!(
        message(&mut vm, r#"chars("a\xff")"#),
        r#"argument 1 of `chars`: expected a UTF-8 string, found the string "a\xff""#
    );
    Ok(())
}

#[test]
fn borrowed_strings_last_while_the_function_runs_scripts() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("join", |vm: &mut Vm, a: &str, b: &[u8], c: Option<&str>| -> Result<String> {
        vm.eval::<()>("array(50).map(@(_, i) $\"garbage {i}\")")?;
        Ok(format!("{a} {b:?} {c:?}"))
    })?;
    assert_eq!(vm.eval::<String>(r#"join($"x{1}", "A")"#)?, "x1 [65] None");
    assert_eq!(vm.eval::<String>(r#"join("", "", "z")"#)?, r#" [] Some("z")"#);
    Ok(())
}

#[test]
fn optional_arguments_may_be_null_or_left_out() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("show", |a: Option<i64>, b: Option<&str>, c: Option<&[u8]>| {
        format!("{a:?} {b:?} {c:?}")
    })?;
    assert_eq!(vm.eval::<String>("show()")?, "None None None");
    assert_eq!(vm.eval::<String>(r#"show(null, "b")"#)?, r#"None Some("b") None"#);
    assert_eq!(vm.eval::<String>(r#"show(1, null, "c")"#)?, "Some(1) None Some([99])");
    assert!(matches!(failure(&mut vm, "show(1, 2)").kind(), ErrorKind::BadArgument { .. }));
    Ok(())
}

#[test]
fn an_option_before_a_required_argument_must_be_written() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("or", |a: Option<i64>, b: i64| a.unwrap_or(b))?;
    assert_eq!(vm.eval::<i64>("or(null, 2)")?, 2);
    assert_eq!(message(&mut vm, "or(2)"), "`or` takes 2 arguments, but was given 1");
    Ok(())
}

#[test]
fn rest_takes_all_the_remaining_arguments() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("scale", |by: Option<i64>, Rest(terms): Rest<i64>| {
        terms.iter().map(|term| term * by.unwrap_or(1)).collect::<Vec<_>>()
    })?;
    assert_eq!(vm.eval::<Vec<i64>>("scale()")?, [0; 0]);
    assert_eq!(vm.eval::<Vec<i64>>("scale(2, 1, 2, 3)")?, [2, 4, 6]);
    assert_eq!(vm.eval::<Vec<i64>>("scale.acall(array(1002, 1))")?.len(), 1000);
    assert_eq!(
        message(&mut vm, "scale(2, 1, [])"),
        "argument 3 of `scale`: expected an integer, found an array"
    );
    Ok(())
}

#[test]
fn this_takes_up_no_argument() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("bump", |vm: &mut Vm, by: i64, This(this): This<Table>| {
        let count: i64 = this.get(vm, "count")?;
        this.set(vm, "count", count + by)
    })?;
    assert_eq!(vm.eval::<i64>("let t = { count = 1, bump }; t.bump(2); t.count")?, 3);
    assert_eq!(vm.eval::<i64>("let t = { count = 1 }; bump.bindenv(t)(4); t.count")?, 5);
    assert_eq!(
        message(&mut vm, "bump.call([], 1)"),
        "`this` of `bump`: expected a table, found an array"
    );
    Ok(())
}

#[test]
fn a_shared_vm_reads_handles() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("size", |vm: &Vm, list: Array, more: ValueRef| -> Result<usize> {
        Ok(list.len(vm)? + more.len()?)
    })?;
    assert_eq!(vm.eval::<i64>(r#"size([1, 2], "abc")"#)?, 5);
    Ok(())
}

#[test]
fn a_wrong_count_names_the_function() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("none", || {})?;
    vm.register("one", |_: i64| {})?;
    vm.register("some", |_: i64, _: Option<i64>| {})?;
    vm.register("many", |_: &mut Vm, _: i64, _: Rest<Value>| {})?;
    assert_eq!(message(&mut vm, "none(1)"), "`none` takes 0 arguments, but was given 1");
    assert_eq!(message(&mut vm, "one()"), "`one` takes 1 argument, but was given 0");
    assert_eq!(message(&mut vm, "some(1, 2, 3)"), "`some` takes 1 to 2 arguments, but was given 3");
    assert_eq!(caught(&mut vm, "many()"), "`many` takes at least 1 argument, but was given 0");
    Ok(())
}

#[test]
fn a_wrong_type_names_the_function_the_argument_and_the_place_inside_it() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("plot", |_: &mut Vm, _: &str, _: Vec<(i64, i64)>| {})?;
    let error = failure(&mut vm, r#"plot("a", [[1, 2], [3, 4.5]])"#);
    assert_eq!(error.message(), "argument 2 of `plot`: [1][1]: expected an integer, found 4.5");
    assert!(
        matches!(error.kind(), ErrorKind::BadArgument { function, position: 2, .. } if function == "plot")
    );
    Ok(())
}

#[test]
fn closures_serve_as_the_metamethods_of_a_delegate() -> Result<()> {
    let mut vm = strict_vm();
    let delegate = vm.create_table()?;
    delegate.register(&mut vm, "_get", |key: &str| {
        key.strip_prefix("upper_").map(str::to_uppercase).ok_or(Error::throw(Value::Null))
    })?;
    delegate.register(&mut vm, "_set", |vm: &mut Vm, This(t): This<Table>, k: &str, v: i64| {
        t.raw_set(vm, k, v * 2)
    })?;
    delegate.register(&mut vm, "_add", |This(t): This<ValueRef>, n: usize| {
        Ok::<_, Error>(t.len()? + n)
    })?;
    delegate.register(&mut vm, "_call", |_this: Value, n: i64| -n)?;
    delegate.register(&mut vm, "_tostring", || "magic")?;
    let table = vm.create_table()?;
    table.set_delegate(&mut vm, Some(&delegate))?;
    let script: Function = vm.eval(
        r#"return function(t) { t.n = 4; return $"{t.upper_ab} {t?.x} {t.n} {t + 1} {t(3)} {t}" }"#,
    )?;
    assert_eq!(script.call::<String>(&mut vm, (&table,))?, "AB null 8 2 -3 magic");
    Ok(())
}

#[test]
fn a_host_function_can_call_scripts_that_call_it_again() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("apply", |vm: &mut Vm, f: Function, n: i64| f.call::<i64>(vm, (n,)))?;
    let source = "function fact(n) { return n < 2 ? 1 : n * apply(fact, n - 1) } fact(10)";
    assert_eq!(vm.eval::<i64>(source)?, 3_628_800);
    Ok(())
}

#[test]
fn endless_recursion_through_the_host_is_an_error() -> Result<()> {
    let mut vm = Vm::new();
    vm.register("apply", |vm: &mut Vm, f: Function| f.call::<Value>(vm, ()))?;
    vm.register("again", |vm: &mut Vm| vm.eval::<Value>("again()"))?;
    for source in ["function f() { apply(f) } f()", "again()"] {
        let error = failure(&mut vm, source);
        assert!(matches!(error.kind(), ErrorKind::TooDeep { .. } | ErrorKind::Compile { .. }));
        assert_eq!(vm.eval::<i64>("apply(@() 1)")?, 1);
    }
    Ok(())
}

#[test]
fn a_mutable_closure_keeps_its_state_and_refuses_to_be_re_entered() -> Result<()> {
    let mut vm = strict_vm();
    let mut calls = 0;
    vm.register_mut("count", move |vm: &mut Vm, then: Option<Function>| {
        calls += 1;
        then.map_or(Ok(()), |then| then.call(vm, ())).map(|()| calls)
    })?;
    assert_eq!(vm.eval::<i64>("count(); count()")?, 2);
    assert_eq!(
        caught(&mut vm, "count(@() count())"),
        "`count` is in use by a call that has not returned"
    );
    assert_eq!(vm.eval::<i64>("count()")?, 4);
    Ok(())
}

#[test]
fn a_host_function_is_a_callback_like_any_other() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("double", |n: i64| n * 2)?;
    vm.register("descending", |a: i64, b: i64| b - a)?;
    assert_eq!(vm.eval::<Vec<i64>>("[1, 3, 2].map(double).sort(descending)")?, [6, 4, 2]);
    vm.register("plus_index", |n: i64, index: Option<i64>| n + index.unwrap_or(0))?;
    assert_eq!(vm.eval::<Vec<i64>>("[10, 10].map(plus_index)")?, [10, 11]);
    Ok(())
}

#[test]
fn a_name_that_scripts_cannot_spell_is_refused() {
    for name in ["", "two words", "1st", "class", "é"] {
        let error = Vm::new().register(name, || {}).unwrap_err();
        assert!(error.message().starts_with("scripts cannot use"), "{error}");
    }
}

#[test]
fn a_native_module_is_imported_and_frozen() -> Result<()> {
    let mut vm = strict_vm();
    let units = vm.create_table_from([("INCH", 2.54)])?;
    units.register(&mut vm, "twice", |n: f64| n * 2.0)?;
    let mut serials = 1..;
    units.register_mut(&mut vm, "serial", move || serials.next())?;
    vm.register_module("units", units)?;
    assert_eq!(vm.eval::<i64>("import \"units\" as u\nu.serial() + u.serial()")?, 3);
    assert_eq!(vm.eval::<f64>("from \"units\" import twice, INCH\ntwice(INCH)")?, 5.08);
    assert_eq!(vm.eval::<f64>("import \"units\" as u\nu.twice(1)")?, 2.0);
    let error = failure(&mut vm, r#"require("units").INCH = 1"#);
    assert!(matches!(error.kind(), ErrorKind::Frozen { .. }));
    Ok(())
}

struct Hits(u32);

#[test]
fn functions_share_state_that_scripts_cannot_reach() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("hit", |State(hits): State<Hits>, by: u32| hits.0 += by)?;
    vm.register("hits", |hits: State<Hits>| (*hits).0)?;
    vm.register("reset", |vm: &mut Vm| vm.registry().state_mut::<Hits>(vm).map(|it| it.0 = 0))?;
    assert!(
        matches!(failure(&mut vm, "hit(1)").kind(), ErrorKind::Absent { name } if name == "Hits")
    );

    vm.registry().set_state(&mut vm, Hits(100))?;
    assert_eq!(vm.eval::<u32>("reset(); hit(2); try { hit(-1) } catch (_) {} hit(3); hits()")?, 5);
    assert_eq!(vm.registry().take_state::<Hits>(&mut vm)?.0, 5);
    Ok(())
}

#[test]
fn wrappers_are_used_as_what_they_wrap() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("tally", |terms: Rest<i64>| {
        terms.len() as i64 * 100 + terms.into_iter().sum::<i64>()
    })?;
    vm.register("size", |vm: &Vm, this: This<Table>| this.len(vm))?;
    let tally: Function = vm.eval("tally")?;
    assert_eq!(tally.call::<i64>(&mut vm, (1..=3).collect::<Rest<i64>>())?, 306);
    assert_eq!(vm.eval::<i64>("let t = { size, other = 1 }; t.size()")?, 2);
    Ok(())
}
