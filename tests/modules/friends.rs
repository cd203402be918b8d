use quirrel::{Friend, Function, Result, Vm};

use crate::{printed, vm_with};

fn request(vm: &mut Vm) -> Result<Friend> {
    let root = vm.create_table()?;
    vm.create_friend_with_root(&root)
}

#[test]
fn friends_share_one_run_of_a_module() -> Result<()> {
    let mut vm = vm_with([("a", "println(\"loading\")")]);
    let (first, second) = (request(&mut vm)?, request(&mut vm)?);
    let both =
        |vm: &mut Vm| [first, second].iter().try_for_each(|it| it.run(vm, |vm| vm.require("a")));
    assert_eq!(printed(&mut vm, both), ["loading"]);
    Ok(())
}

#[test]
fn the_friend_that_asks_first_leaves_no_mark_on_a_module() -> Result<()> {
    let mut vm = vm_with([("a", "return [RATE, ::owner, { n = 1 }.is_frozen()]")]);
    vm.eval::<()>("global const RATE = 20; ::owner <- 0")?;
    let tamper =
        "#default:allow-auto-freeze\ngetconsttable().RATE <- 0; ::owner <- 1; require(\"a\")";
    request(&mut vm)?.run(&mut vm, |vm| vm.eval::<()>(tamper))?;
    assert_eq!(vm.require::<(i64, i64, bool)>("a")?, (20, 0, false));
    Ok(())
}

#[test]
fn the_global_constants_of_a_module_reach_every_friend() -> Result<()> {
    let mut vm = vm_with([("a", "global const RATE = 20")]);
    for _ in 0..2 {
        assert_eq!(request(&mut vm)?.run(&mut vm, |vm| vm.eval::<i64>("import \"a\"\nRATE"))?, 20);
    }
    Ok(())
}

#[test]
fn a_function_of_a_module_uses_the_root_of_its_caller() -> Result<()> {
    let mut vm = vm_with([("a", "return @() ::owner")]);
    for owner in [1, 2] {
        let script = format!("::owner <- {owner}; require(\"a\")()");
        assert_eq!(request(&mut vm)?.run(&mut vm, |vm| vm.eval::<i64>(script))?, owner);
    }
    Ok(())
}

#[test]
fn what_a_friend_keeps_is_its_own_and_goes_with_it() -> Result<()> {
    let mut vm = Vm::new();
    let script: Function = vm.compile(
        "request.nut",
        r#"let data = keepref(array(1000))
           require("modules").on_module_unload(@() println(data.len()))
           persist("visits", @() []).append(data).len()"#,
    )?;
    let mut objects_after_request = || {
        let friend = request(&mut vm)?;
        for visits in [1, 2] {
            assert_eq!(friend.run(&mut vm, |vm| script.call::<i64>(vm, ()))?, visits);
        }
        drop(friend);
        assert_eq!(printed(&mut vm, Vm::reload_modules), [""; 0]);
        vm.collect_garbage();
        Ok::<_, quirrel::Error>(vm.object_count())
    };
    assert_eq!(objects_after_request()?, objects_after_request()?);
    Ok(())
}

#[test]
fn an_unload_callback_runs_in_the_friend_that_gave_it() -> Result<()> {
    let mut vm = vm_with([]);
    let listen = r#"require("modules").on_module_unload(@() println(::owner))"#;
    vm.eval::<()>(format!("::owner <- \"main\"; {listen}"))?;
    let friend = request(&mut vm)?;
    friend.run(&mut vm, |vm| vm.eval::<()>(format!("::owner <- \"friend\"; {listen}")))?;
    assert_eq!(printed(&mut vm, Vm::reload_modules), ["main", "friend"]);
    Ok(())
}
