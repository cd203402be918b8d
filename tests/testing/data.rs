//! Values print as source that gives them back, and cross into a VM unchanged.

use proptest::prelude::*;
use quirrel::Vm;
use quirrel::testing::{Data, any_data, any_float, any_frozen, any_table};

fn pasted(data: &Data) -> Data {
    Vm::new().eval(format!("let pasted = {data}\nreturn pasted")).unwrap()
}

#[test]
fn edges_paste_into_a_script() {
    for (data, source) in [
        (Data::Integer(i64::MIN), "(-9223372036854775807 - 1)"),
        (Data::Float(-0.0), "-0.0"),
        (Data::Float(f64::NAN), r#""nan".tofloat()"#),
        (Data::Float(f64::NEG_INFINITY), "(-1e308 * 10)"),
        (Data::Float(f64::MAX), "1.7976931348623157e308"),
        (Data::Float(5e-324), "5e-324"),
        (Data::String(b"\xffa\xe2\x82".into()), r#""\xffa\xe2\x82""#),
        ("\0a\"\\\né\u{feff}🦀".into(), r#""\u0000a\"\\\né\ufeff\U0001f980""#),
        (Data::Frozen(Data::Integer(1).into()), "1"),
    ] {
        assert_eq!(data.to_string(), source);
        assert_eq!(pasted(&data), data);
    }
}

#[test]
fn look_alike_keys_stay_apart() {
    let source = r#"{ [true] = 0, [1] = 1, [-0.0] = 2, [0.0] = 3, [1.0] = 4, ["1"] = 5 }"#;
    let data: Data = Vm::new().eval(format!("return {source}")).unwrap();
    assert_eq!(format!("{data:?}"), source);
}

#[test]
fn equality_is_about_contents() {
    assert_eq!(Data::Float(f64::NAN), Data::Float(-f64::NAN));
    assert_eq!(Data::Frozen(Data::Array(Vec::new()).into()), Data::Array(Vec::new()));
    assert_ne!(Data::Float(0.0), Data::Float(-0.0));
    assert_ne!(Data::Float(1.0), Data::Integer(1));
}

#[test]
fn what_cannot_be_copied_is_refused() {
    let message = |source| Vm::new().eval::<Data>(source).unwrap_err().message();
    assert_eq!(message("[@() 1]"), "[0]: expected plain data, found a function");
    assert_eq!(message("let a = []; a.append(a); a"), "[0]: the array contains itself");
}

#[test]
fn a_repeated_string_is_not_copied_without_bound() {
    let mut vm = Vm::new();
    vm.set_memory_limit(1 << 20);
    vm.expose_value("binary", Data::String(vec![0xff; 100_000])).unwrap();
    assert!(vm.eval::<Data>("array(1000, binary)").unwrap_err().kind().is_limit());
}

#[test]
fn an_expression_runs_as_it_enters() {
    let mut vm = Vm::new();
    vm.expose_value("list", Data::Array(vec![Data::Expression("@(n) n + 1".into())])).unwrap();
    assert_eq!(vm.eval::<i64>("list[0](1)").unwrap(), 2);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn pasted_source_gives_what_conversion_does(data in prop_oneof![any_data(), any_table()]) {
        let mut vm = Vm::new();
        vm.set_collect_always(true);
        let converted: Data = vm.create_array_from([&data])?.get(&vm, 0)?;
        prop_assert_eq!(&converted, &data);
        // The text also shows what is frozen, and the sign of a NaN.
        prop_assert_eq!(pasted(&data).to_string(), converted.to_string());
    }

    #[test]
    fn a_pasted_float_has_the_same_bits(float in any_float()) {
        let back: f64 = Vm::new().eval(Data::Float(float).to_string())?;
        prop_assert_eq!(back.to_bits(), float.to_bits());
    }

    #[test]
    fn frozen_data_refuses_writes(data in any_frozen()) {
        let mut vm = Vm::new();
        let clear: quirrel::Function = vm.eval("@(it) it.clear()")?;
        let error = clear.call::<()>(&mut vm, (data,)).unwrap_err();
        prop_assert!(matches!(error.kind(), quirrel::ErrorKind::Frozen { .. }), "{}", error);
    }
}
