use std::panic::{AssertUnwindSafe, catch_unwind};

use quirrel::{Friend, Function, Result, Vm};

use crate::{assert_fails, eager_vm};

fn with_own_root(vm: &mut Vm) -> Result<Friend> {
    let root = vm.create_table()?;
    vm.create_friend_with_root(&root)
}

#[test]
fn a_plain_friend_shares_the_root_table_and_the_constants() -> Result<()> {
    let mut vm = eager_vm();
    let friend = vm.create_friend()?;
    friend.run(&mut vm, |vm| vm.eval::<()>("::a <- 1; global const A = 2"))?;
    vm.eval::<()>("::b <- ::a; global const B = A")?;
    assert_eq!(friend.run(&mut vm, |vm| vm.eval::<i64>("::b + B"))?, 3);
    assert_eq!(friend.run(&mut vm, Vm::root)?, vm.root()?);
    Ok(())
}

#[test]
fn a_friend_with_a_root_keeps_its_globals_constants_and_flags_to_itself() -> Result<()> {
    let mut vm = eager_vm();
    vm.eval::<()>("::main <- 1; global const SHARED = 10")?;
    vm.expose_value("exposed", 100)?;
    let (friend, neighbour) = (with_own_root(&mut vm)?, with_own_root(&mut vm)?);
    let setup = "#default:allow-delete-operator\n::own <- 1; global const OWN = 1000";
    friend.run(&mut vm, |vm| vm.eval::<()>(setup))?;

    let sum = "let t = { n = OWN }; return ::own + SHARED + exposed + delete t.n";
    assert_eq!(friend.run(&mut vm, |vm| vm.eval::<i64>(sum))?, 1111);
    assert_fails!(friend.run(&mut vm, |vm| vm.eval::<()>("::main")), MissingKey { .. });
    for outsider in [neighbour, vm.create_friend()?] {
        outsider.run(&mut vm, |vm| {
            assert_fails!(vm.eval::<()>("::own"), MissingKey { .. });
            assert_fails!(vm.eval::<()>("OWN"), Compile { .. });
            assert_fails!(vm.eval::<()>("let t = { n = 1 }; delete t.n"), Compile { .. });
            Ok(())
        })?;
    }
    Ok(())
}

#[test]
fn a_function_uses_the_root_table_of_whoever_calls_it() -> Result<()> {
    let mut vm = eager_vm();
    let name: Function = vm.eval(r#"::name <- "main"; return @() ::name"#)?;
    let root = vm.create_table_from([("name", "friend")])?;
    let friend = vm.create_friend_with_root(&root)?;
    drop(root);
    assert_eq!(friend.run(&mut vm, |vm| name.call::<String>(vm, ()))?, "friend");
    assert_eq!(name.call::<&str>(&mut vm, ())?, "main");
    Ok(())
}

#[test]
fn a_friend_entered_again_from_inside_another_is_as_it_was_left() -> Result<()> {
    let mut vm = eager_vm();
    let (outer, inner) = (with_own_root(&mut vm)?, with_own_root(&mut vm)?);
    let main = vm.create_friend()?;
    outer.run(&mut vm, |vm| {
        vm.eval::<()>("global const FIRST = 1")?;
        inner.run(vm, |vm| {
            main.run(vm, |vm| vm.eval::<()>("::reached <- true"))?;
            outer.run(vm, |vm| vm.eval::<()>("global const SECOND = FIRST + 1"))
        })?;
        assert_eq!(vm.eval::<i64>("SECOND")?, 2);
        Ok(())
    })?;
    assert!(vm.eval::<bool>("::reached")?);
    Ok(())
}

#[test]
fn a_host_function_can_run_one_in_the_middle_of_a_script() -> Result<()> {
    let mut vm = eager_vm();
    vm.register("isolated", |vm: &mut Vm, work: Function| {
        with_own_root(vm)?.run(vm, |vm| work.call::<i64>(vm, ()))
    })?;
    assert_eq!(vm.eval::<i64>("::n <- 1; return isolated(@() ::n <- 20) + ::n")?, 21);
    Ok(())
}

#[test]
fn a_failure_or_a_panic_leaves_the_friend() -> Result<()> {
    let mut vm = Vm::new();
    let (root, friend) = (vm.root()?, with_own_root(&mut vm)?);
    assert_fails!(friend.run(&mut vm, |vm| vm.eval::<()>("throw 1")), Thrown { .. });
    let panicking = AssertUnwindSafe(|| friend.run::<()>(&mut vm, |_| panic!("in the friend")));
    assert!(catch_unwind(panicking).is_err());
    assert_eq!(vm.root()?, root);
    Ok(())
}

#[test]
fn a_dropped_friend_is_freed_with_its_globals() -> Result<()> {
    let mut vm = Vm::new();
    let weak = with_own_root(&mut vm)?.run(&mut vm, |vm| {
        let data: quirrel::Table = vm.eval("::data <- {}")?;
        vm.create_weak_ref(data)
    })?;
    vm.collect_garbage();
    assert_eq!(weak.upgrade::<()>(&vm)?, None);
    Ok(())
}
