use quirrel::{Capability, ErrorKind, Result, Vm};

use crate::vm_with;

fn with_geometry() -> Result<Vm> {
    let mut vm = vm_with([("geometry", "return \"a script\"")]);
    let geometry = vm.create_table()?;
    geometry.register(&mut vm, "hypot", f64::hypot)?;
    geometry.raw_set(&mut vm, "origin", [0, 0])?;
    vm.register_module("geometry", geometry)?;
    Ok(vm)
}

#[test]
fn a_native_module_answers_every_form_of_import() -> Result<()> {
    let mut vm = with_geometry()?;
    for script in [
        "import \"geometry\"\ngeometry.hypot(3, 4)",
        "import \"geometry\" as g\ng.hypot(3, 4)",
        "from \"geometry\" import hypot as h\nh(3, 4)",
        "from \"geometry\" import *\nhypot(3, 4)",
        "require(\"geometry\").hypot(3, 4)",
        "require_optional(\"geometry\").hypot(3, 4)",
    ] {
        assert_eq!(vm.eval::<f64>(script)?, 5.0, "{script}");
    }
    assert!(vm.require::<Vec<String>>("quirrel.native_modules")?.contains(&"geometry".into()));
    Ok(())
}

#[test]
fn no_script_can_patch_a_native_module_for_the_others() -> Result<()> {
    let mut vm = with_geometry()?;
    for script in [
        r#"require("geometry").hypot = @(...) 0"#,
        r#"require("geometry").origin[0] = 1"#,
        r#"require("math").abs <- @(n) n"#,
        r#"require("math").rawdelete("abs")"#,
        r#"require("modules").clear()"#,
        r#"require("types").Array.contains <- @(_) true"#,
        r#"require("types").classof([]).contains <- @(_) true"#,
        r#"require("string").regexp("a").getclass().match <- @(_) true"#,
        r#"require("iostream").blob(1).getclass().len <- @() 0"#,
        r#"require("iostream").blob(1).getclass().getbase().len <- @() 0"#,
        r#"(async @() 1)().getclass().getValue <- @() 2"#,
    ] {
        let error = vm.eval::<()>(script).expect_err(script);
        assert!(matches!(error.kind(), ErrorKind::Frozen { .. }), "{script}: {error}");
    }
    Ok(())
}

#[test]
fn a_native_module_keeps_its_state_in_the_registry() -> Result<()> {
    struct Issued(i64);
    let mut vm = Vm::new();
    vm.registry().set_state(&mut vm, Issued(0))?;
    let tickets = vm.create_table()?;
    tickets.register(&mut vm, "next", |vm: &mut Vm| -> Result<i64> {
        let Issued(count) = vm.registry().state_mut(vm)?;
        *count += 1;
        Ok(*count)
    })?;
    vm.register_module("tickets", tickets)?;
    assert_eq!(vm.eval::<Vec<i64>>("from \"tickets\" import next\n[next(), next()]")?, [1, 2]);
    Ok(())
}

#[test]
fn the_host_can_replace_a_module_that_scripts_may_not_have() -> Result<()> {
    let mut vm = Vm::new();
    let clock = vm.create_table()?;
    clock.register(&mut vm, "time", || 7)?;
    vm.register_module("datetime", clock)?;
    assert_eq!(
        vm.eval::<i64>(r#"require("datetime").time() + require_optional("datetime").time()"#)?,
        14
    );
    Ok(())
}

#[test]
fn a_refused_module_says_how_to_enable_it() -> Result<()> {
    for (name, capability) in [
        ("io", Capability::Files),
        ("datetime", Capability::Clock),
        ("debug", Capability::Debug),
        ("system", Capability::Environment),
    ] {
        let mut vm = Vm::new();
        for script in [format!("import \"{name}\""), format!("require(\"{name}\")")] {
            let message = vm.eval::<()>(script).unwrap_err().message();
            assert!(
                message.contains(name) && message.contains(&format!("{capability:?}")),
                "{message}"
            );
        }
        let is_there = format!(
            r#"[require_optional("{name}") != null, require("quirrel.native_modules").contains("{name}")]"#
        );
        assert_eq!(vm.eval::<Vec<bool>>(&is_there)?, [false, false]);
        vm.grant(capability);
        assert_eq!(vm.eval::<Vec<bool>>(&is_there)?, [true, true]);
    }
    Ok(())
}

#[test]
fn looking_inside_closures_and_threads_needs_the_debug_capability() {
    for script in ["local n = 1; (@() n).getfreevar(0)", "newthread(@() 1).getstackinfos(0)"] {
        let message = Vm::new().eval::<()>(script).unwrap_err().message();
        assert!(message.contains("vm.grant(Capability::Debug)"), "{message}");
    }
}
