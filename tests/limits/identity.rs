//! Nothing that a script prints shows a memory address.

use quirrel::{Capability, Result, Vm};

const SCRIPT: &str = r#"
    from "debug" import format_call_stack_string, get_function_decl_string
    from "iostream" import blob
    let Kind = class {}, generator = (function() { yield })()
    let values = [{}, [], @() 0, print, host, Kind, Kind(), generator, newthread(@() 0),
        print.bindenv(Kind), blob(), require("async").Future(), object]
    foreach (value in values) {
        println(value, $"{value}", "{0}".subst(value), "".join([value]), "" + value)
        try { println(require("math").hash(value)) } catch (error) { println(error) }
        try { ({})[value] } catch (error) { println(error) }
        try { value.getfuncinfos().each(@(it) println(it)) } catch (error) { println(error) }
        println(format_call_stack_string())
    }
    println(Kind.weakref())
    assert(values.map(@(it) $"{it}").totable().len() == values.len(), "two objects share an id")
    throw values
"#;

/// Gives the VM too, so that another one cannot take its place in memory.
fn transcript() -> Result<(String, Vm)> {
    let mut vm = Vm::with_seed(1);
    vm.grant(Capability::Debug);
    vm.register("host", || ())?;
    let object = vm.create_userdata(1u8)?;
    vm.expose_value("object", object)?;
    let (outcome, printed) = vm.capture_output(|vm| vm.eval::<()>(SCRIPT));
    let error = outcome.unwrap_err().to_string();
    assert!(error.contains("the script threw [{}"), "{error}");
    Ok((printed + &error, vm))
}

#[test]
fn two_vms_print_their_objects_alike_and_with_small_numbers() -> Result<()> {
    let (first, second) = (transcript()?, transcript()?);
    assert_eq!(first.0, second.0);
    let numbers = first.0.split("0x").skip(1).map(|rest| rest.split(')').next().unwrap());
    // An address of code would be the same in both.
    assert!(
        numbers.map(|digits| u64::from_str_radix(digits, 16).unwrap()).max().unwrap() < 1 << 36
    );
    Ok(())
}
