//! Rust's rules of borrowing hold for each object, and breaking one is an error to catch.

use std::cell::Cell;

use quirrel::{ErrorKind, Function, HostType, Result, Table, This, TypeBuilder, UserData, Vm};

use crate::host_types::Level;
use crate::{caught, failure, strict_vm};

struct Node(i64);

impl HostType for Node {
    const NAME: &str = "Node";

    fn declare(t: &mut TypeBuilder<Self>) {
        t.constructor(|| Node(0))
            .getter("visits", |node| node.0)
            .method("visit", |node: &mut Self, vm: &mut Vm, f: Function| {
                node.0 += 1;
                f.call::<()>(vm, ())
            })
            .method("look", |node: &Self, vm: &mut Vm, f: Function| f.call::<i64>(vm, (node.0,)))
            .method("compare", |a: &Self, _: &mut Vm, b: &Self| a.0 == b.0)
            .method("give", |from: &mut Self, to: &mut Self| to.0 += std::mem::take(&mut from.0));
    }
}

fn with_nodes() -> Result<Vm> {
    let mut vm = strict_vm();
    vm.register_type::<Node>()?;
    vm.register_type::<Level>()?;
    vm.eval::<()>("::a <- Node(); ::b <- Node()")?;
    Ok(vm)
}

#[test]
fn one_object_can_be_read_on_both_sides() -> Result<()> {
    let mut vm = with_nodes()?;
    assert_eq!(vm.eval::<Level>("let d = Level(4); d + d")?, Level(8));
    assert!(vm.eval::<bool>("::a.compare(::a)")?);
    vm.eval::<()>("::a.visit(@() null)")
}

#[test]
fn an_object_that_is_being_changed_cannot_be_passed_again() -> Result<()> {
    let mut vm = with_nodes()?;
    assert_eq!(
        caught(&mut vm, "::d <- Level(4); ::d.absorb(::d)"),
        "argument 1 of `Level.absorb`: `Level` is in use by a call that has not returned"
    );
    assert_eq!(vm.eval::<i64>("::d.absorb(Level(1)); ::d.value")?, 5);
    assert!(
        caught(&mut vm, "::a.give(::a)").starts_with("argument 1 of `Node.give`: `Node` is in use")
    );
    assert_eq!(vm.eval::<i64>("::a.visit(@() null); ::a.give(::b); ::b.visits")?, 1);
    Ok(())
}

#[test]
fn a_mutating_method_can_be_re_entered_on_another_object() -> Result<()> {
    let mut vm = with_nodes()?;
    let source = "::a.visit(@() ::b.visit(@() null)); [::a.visits, ::b.visits]";
    assert_eq!(vm.eval::<[i64; 2]>(source)?, [1, 1]);
    assert!(caught(&mut vm, "::a.visit(@() ::a.visit(@() null))").contains("`Node` is in use"));
    assert_eq!(vm.eval::<i64>("::a.visits")?, 2);
    Ok(())
}

#[test]
fn a_callback_can_read_but_not_change_an_object_that_is_being_read() -> Result<()> {
    let mut vm = with_nodes()?;
    let source = "::a.visit(@() null); ::a.look(@(x) x + ::a.look(@(y) y + ::a.visits))";
    assert_eq!(vm.eval::<i64>(source)?, 3);
    let source = "::a.look(function(_) { ::a.look(@(_) 0); ::a.visit(@() null) })";
    assert!(caught(&mut vm, source).starts_with("`this` of `Node.visit`: `Node` is in use"));
    assert_eq!(vm.eval::<i64>("::a.visit(@() null); freeze(::a).look(@(n) n)")?, 2);
    Ok(())
}

#[test]
fn the_host_cannot_take_a_value_from_under_a_running_method() -> Result<()> {
    let mut vm = with_nodes()?;
    vm.register("take", |vm: &mut Vm, node: UserData| node.take::<Node>(vm).map(|node| node.0))?;
    for source in ["::a.visit(@() take(::a))", "::a.look(@(_) take(::a))"] {
        assert!(matches!(failure(&mut vm, source).kind(), ErrorKind::InUse { .. }), "{source}");
    }
    assert_eq!(vm.eval::<i64>("take(::a)")?, 1);
    Ok(())
}

#[test]
fn a_bad_argument_does_not_lose_the_receiver() -> Result<()> {
    let mut vm = with_nodes()?;
    for source in ["::a.visit(1)", "::a.look(1)", "::a.give(1)", "::a.give(freeze(::b))"] {
        failure(&mut vm, source);
        assert_eq!(vm.eval::<i64>("::a.give(::b); ::a.visits")?, 0, "{source}");
    }
    Ok(())
}

#[test]
fn an_object_can_be_an_optional_argument() -> Result<()> {
    let mut vm = with_nodes()?;
    vm.register("copy", |to: Option<&mut Level>, from: Option<&Level>| {
        to.map(|to| to.0 = from.map_or(-1, |from| from.0)).is_some()
    })?;
    let source = "let l = Level(); [copy(), copy(l), l.value, copy(l, Level(6)), l.value]";
    assert_eq!(vm.eval::<(bool, bool, i64, bool, i64)>(source)?, (false, true, -1, true, 6));
    Ok(())
}

struct Countdown(Cell<i64>);

impl HostType for Countdown {
    const NAME: &str = "Countdown";

    fn declare(t: &mut TypeBuilder<Self>) {
        t.method("tick", |countdown: &mut Self| *countdown.0.get_mut() -= 1);
        t.function("run", |vm: &mut Vm, This(this): This<UserData>, step: Function| {
            while this.borrow::<Self>(vm)?.0.get() > 0 {
                step.call::<()>(vm, (&this,))?;
            }
            Ok::<_, quirrel::Error>("done")
        });
    }
}

#[test]
fn a_type_that_is_not_sync_can_borrow_between_callbacks() -> Result<()> {
    let mut vm = strict_vm();
    let script: Function = vm.eval("@(countdown) countdown.run(@(c) c.tick())")?;
    assert_eq!(script.call::<&str>(&mut vm, (Countdown(Cell::new(3)),))?, "done");
    Ok(())
}

#[test]
fn a_callback_can_change_the_table_that_called_it() -> Result<()> {
    let mut vm = strict_vm();
    vm.register("host_hurt", |vm: &mut Vm, This(hero): This<Table>, n: i64| -> Result<()> {
        let hp: i64 = hero.get(vm, "hp")?;
        hero.set(vm, "hp", hp - n)?;
        hero.get::<Vec<Function>>(vm, "hooks")?.iter().try_for_each(|hook| hook.call(vm, ()))
    })?;
    for hurt in ["host_hurt", "function(n) { this.hp -= n; this.hooks.each(@(h) h()) }"] {
        let source = format!(
            "let hero = {{ hp = 1, hooks = [] }}
             hero.hurt <- {hurt}
             hero.hooks.append(function() {{ if (hero.hp <= 0) hero.hp = 5 }})
             hero.hurt(3)
             hero.hp"
        );
        assert_eq!(vm.eval::<i64>(source)?, 5);
    }
    Ok(())
}
