use quirrel::{Result, Table, Value, Vm};

fn printed(source: &str) -> Result<String> {
    Ok(Vm::new().eval::<quirrel::ValueRef<'_>>(format!("return {source}"))?.to_string())
}

#[test]
fn data_prints_as_the_source_that_makes_it() -> Result<()> {
    for source in [
        "null",
        "[true, -7, 1.0, -0.5, 1e300, [], {}]",
        r#""quote \" slash \\ line\n é \u0001 \xff""#,
        r#"{ [null] = 0, [-2] = 1, [10] = 2, [-2.5] = 3, [-1.5] = 4, a = { b = [1] }, ["if"] = 5, ["x y"] = 6 }"#,
    ] {
        assert_eq!(printed(source)?, source);
    }
    assert_eq!(printed("class { x = 1; function f() {} }()")?, "instance { x = 1 }");
    Ok(())
}

#[test]
fn the_alternate_form_gives_each_entry_a_line() -> Result<()> {
    let mut vm = Vm::new();
    let table: Table = vm.eval("return { a = [1, 2], b = {} }")?;
    assert_eq!(format!("{:#}", table.view(&vm)?), "{\n  a = [\n    1,\n    2\n  ],\n  b = {}\n}");
    Ok(())
}

#[test]
fn cyclic_and_very_deep_data_is_cut_short() -> Result<()> {
    let cyclic =
        "(function() { let shared = [], t = { a = shared, b = shared }; t.own <- t; return t })()";
    assert_eq!(printed(cyclic)?, "{ a = [], b = [], own = <cycle> }");
    let deep = printed("array(5000).reduce(@(inner, _) [inner], [])")?;
    assert!(deep.len() < 200 && deep.contains('…'), "{deep}");
    Ok(())
}

#[test]
fn a_message_shows_the_start_of_a_large_value() {
    let source = "let t = {}; for (local n = 0; n < 2000; n++) t[n] <- n; throw t";
    let message = Vm::new().eval::<()>(source).unwrap_err().message();
    assert!(message.starts_with("the script threw { [0] = 0, [1] = 1,"), "{message}");
    assert!(message.len() < 500 && message.ends_with("… }"), "{message}");
}

#[test]
fn debug_names_the_kind_the_object_and_the_flag() -> Result<()> {
    let mut vm = Vm::new();
    let (table, other) = (vm.create_table()?, vm.create_table()?);
    let shown = format!("{table:?}");
    assert!(shown.starts_with("Table(#") && shown != format!("{other:?}"), "{shown}");
    assert_eq!(format!("{:?}", table.freeze()), shown.replace(')', ", frozen)"));
    assert_eq!(format!("{:?}", table.cursor()), shown.replace("Table", "Cursor"));
    assert_eq!(format!("{:?}", Value::Integer(1)), "Integer(1)");
    assert!(format!("{vm:?}").contains(&vm.seed().to_string()));
    Ok(())
}
