//! How values and handles are shown to the host.

use quirrel::{Result, Table, Value, Vm};

fn printed(source: &str) -> Result<String> {
    let mut vm = Vm::new();
    Ok(vm.eval::<Value>(source)?.view(&vm)?.to_string())
}

#[test]
fn a_value_prints_its_nested_contents_and_its_cycles() -> Result<()> {
    let source = r#"let t = { list = [1, "two", null], [3] = true }; t.self <- t; t"#;
    assert_eq!(printed(source)?, r#"{ [3] = true, list = [1, "two", null], self = <cycle> }"#);
    Ok(())
}

#[test]
fn a_float_is_the_shortest_text_that_reads_back() -> Result<()> {
    assert_eq!(printed("[0.1, 0.1 + 0.2, 1.0, 1e300]")?, "[0.1, 0.30000000000000004, 1.0, 1e300]");
    Ok(())
}

#[test]
fn debug_on_a_handle_shows_its_kind_its_id_and_its_frozen_bit() -> Result<()> {
    let mut vm = Vm::new();
    let (first, second): (Table, Table) = vm.eval("[{}, {}]")?;
    let shown = format!("{first:?}");
    assert!(shown.starts_with("Table(#") && shown != format!("{second:?}"), "{shown}");
    assert_eq!(format!("{:?}", first.freeze()), shown.replace(')', ", frozen)"));
    Ok(())
}
