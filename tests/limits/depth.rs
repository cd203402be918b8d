//! No depth of anything overflows a stack of 2 MiB, in a debug build either.

use quirrel::{ErrorKind, Function, Result, Table, Vm};

use crate::{assert_works, cases, new_vm, on_small_stack, run};

/// What comes before the innermost part, that part, and what comes after it.
const NESTINGS: &[[&str; 3]] = &[
    ["(", "1", ")"],
    ["[", "", "]"],
    ["{", "", "}"],
    ["type({ a = ", "1", " })"],
    ["type({ [", "1", "] = 1 })"],
    ["- ", "vargv", ""],
    ["!", "vargv", ""],
    ["clone ", "vargv", ""],
    ["static ", "1", ""],
    ["@() ", "1", ""],
    ["@(a = ", "1", ") a"],
    ["type(function() { ", "", " })"],
    ["type(class { function f() { ", "", " } })"],
    ["type(class (", "vargv", ") {})"],
    ["$\"{", "1", "}\""],
    ["vargv ? 1 : ", "1", ""],
    ["vargv ?? ", "1", ""],
    ["this = ", "1", ""],
    ["", "vargv", " + vargv"],
    ["", "1", " + 1"],
    ["", "vargv", " && vargv"],
    ["", "vargv", "?.a"],
    ["", "vargv", "?[0]"],
    ["", "callee", "?()"],
    ["if (vargv) ", ";", ""],
    ["if (!vargv) {} else ", "{}", ""],
    ["while (!vargv) ", ";", ""],
    ["foreach (_ in vargv) ", ";", ""],
    ["try ", "{}", " catch (_) {}"],
    ["/*", "", "*/"],
];

/// Leaves the bytes of stack as the only bound.
fn lift_counts(vm: &mut Vm) {
    let mut depths = vm.depths();
    (depths.callbacks, depths.source, depths.data) = (usize::MAX, usize::MAX, usize::MAX);
    vm.set_depths(depths);
}

fn assert_survives(name: &str, source: &str, may_not_compile: bool) {
    for is_lifted in [false, true] {
        let mut vm = new_vm();
        let mut depths = vm.depths();
        depths.calls = 3000;
        vm.set_depths(depths);
        if is_lifted {
            lift_counts(&mut vm);
        }
        if let Err(error) = run(&mut vm, source) {
            assert!(!error.kind().is_limit(), "{name}: {error}");
            assert!(
                may_not_compile
                    || !error.to_string().starts_with("<eval>")
                    || !matches!(error.kind(), ErrorKind::Compile { .. }),
                "{name}: {error}"
            );
        }
        assert_works(&mut vm, name);
    }
}

#[test]
fn calls_callbacks_and_data_nest_to_any_depth() {
    on_small_stack(|| {
        for (name, source) in cases(include_str!("cases/deep.nut"), 5000) {
            assert_survives(name, &source, false);
        }
    });
}

#[test]
fn source_nests_to_any_depth() {
    on_small_stack(|| {
        for [before, core, after] in NESTINGS {
            for depth in [150, 500, 5000] {
                let source = format!("{}{core}{}", before.repeat(depth), after.repeat(depth));
                assert_survives(before, &source, true);
                assert_survives(before, &format!("const C = {source}"), true);
            }
        }
    });
}

#[test]
fn the_defaults_allow_what_real_programs_need() {
    on_small_stack(|| {
        let scripts = [
            "function dive(n) { return n && 1 + dive(n - 1) } dive(100_000)".to_owned(),
            "function dive(n) { if (n) [n - 1].each(dive) } dive(100)".to_owned(),
            format!("return {}{}", "[{ a = ".repeat(40), "1 }]".to_owned() + &" }]".repeat(39)),
        ];
        scripts.iter().for_each(|script| run(&mut Vm::new(), script).unwrap());
    });
}

#[test]
fn each_depth_can_be_set_and_a_script_can_catch_it() -> Result<()> {
    let mut vm = new_vm();
    let mut depths = vm.depths();
    (depths.calls, depths.callbacks, depths.source, depths.data) = (50, 10, 20, 5);
    vm.set_depths(depths);
    let attempts = [
        (40, 60, "function dive(n) { return n && 1 + dive(n - 1) } dive(N)"),
        (8, 12, "function dive(n) { if (n) [n - 1].each(dive) } dive(N)"),
        (5, 30, r#"compilestring("".join(array(N, "{")) + "".join(array(N, "}")))"#),
        (3, 7, r#"require("iostream").blob().writeobject(array(N).reduce(@(nest, _) [nest], 0))"#),
    ];
    for (fits, too_deep, attempt) in attempts {
        let script = vm.compile(
            "attempt",
            format!("let [N] = vargv; try {{ {attempt} }} catch (_) {{ return false }} true"),
        )?;
        assert!(script.call::<bool>(&mut vm, (fits,))?, "{attempt}");
        assert!(!script.call::<bool>(&mut vm, (too_deep,))?, "{attempt}");
    }
    Ok(())
}

#[test]
fn host_functions_and_modules_nest_to_any_depth() {
    on_small_stack(|| {
        let mut vm = new_vm();
        lift_counts(&mut vm);
        vm.register("back", |vm: &mut Vm, function: Function| function.call::<()>(vm, ())).unwrap();
        vm.register("evaluate", |vm: &mut Vm| vm.eval::<()>("evaluate()")).unwrap();
        vm.set_loader(|path: &str| Ok(format!("import \"{path}x\" as next").into_bytes()));
        for script in ["function dive() { back(dive) } dive()", "evaluate()", r#"require("x")"#] {
            let error = run(&mut vm, script).unwrap_err();
            assert!(
                matches!(error.kind(), ErrorKind::TooDeep { .. } | ErrorKind::Compile { .. }),
                "{error}"
            );
        }
    });
}

#[test]
fn a_chain_of_delegates_can_have_any_length() {
    let check = || -> Result<()> {
        let mut vm = new_vm();
        let mut last: Table = vm.eval("return { far = 1 }")?;
        for _ in 0..100_000 {
            let next = vm.create_table()?;
            next.set_delegate(&mut vm, Some(&last))?;
            last = next;
        }
        let script = vm.compile("chain", "let [it] = vargv; it.far++; it?.absent ?? it.far")?;
        assert_eq!(script.call::<i64>(&mut vm, (&last,))?, 2);
        last.deep_freeze(&mut vm)?;
        drop(last);
        assert!(vm.collect_garbage() > 100_000);
        Ok(())
    };
    on_small_stack(move || check().unwrap());
}

#[cfg(feature = "serde")]
#[test]
fn serde_input_and_output_nest_to_any_depth() {
    /// Serializes as sequences inside each other, without end.
    struct Bottomless;

    impl serde::Serialize for Bottomless {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq([Self])
        }
    }

    on_small_stack(|| {
        let mut vm = new_vm();
        lift_counts(&mut vm);
        let written = vm.expose("nest", &Bottomless).unwrap_err();
        let nest: quirrel::ValueRef<'_> =
            vm.eval("array(20_000).reduce(@(nest, _) [nest], 0)").unwrap();
        assert!(format!("{nest}").ends_with(']'));
        for error in [written, nest.deserialize::<serde_json::Value>().unwrap_err()] {
            assert!(matches!(error.kind(), ErrorKind::TooDeep { .. }), "{error}");
        }
    });
}
