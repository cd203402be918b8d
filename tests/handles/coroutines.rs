use quirrel::{Function, Generator, Result, Thread};

use crate::{assert_fails, eager_vm};

#[test]
fn a_generator_is_stepped_to_its_end() -> Result<()> {
    let mut vm = eager_vm();
    let pages: Function = vm
        .eval(r#"return function(n) { let kept = [n]; yield "first"; yield null; return kept }"#)?;
    let (stepped, resumed): (Generator, Generator) =
        (pages.call(&mut vm, (1,))?, pages.call(&mut vm, (2,))?);
    assert_eq!(stepped.next(&mut vm)?, Some("first"));
    assert_eq!(stepped.next::<Option<i64>>(&mut vm)?, Some(None));
    assert!(!stepped.is_finished(&vm)?);
    assert_eq!((stepped.next::<()>(&mut vm)?, stepped.next::<()>(&mut vm)?), (None, None));

    (0..2).try_for_each(|_| resumed.resume::<()>(&mut vm))?;
    assert_eq!(resumed.resume::<[i64; 1]>(&mut vm)?, [2]);
    assert_fails!(resumed.resume::<()>(&mut vm), Runtime { .. });
    Ok(())
}

#[test]
fn a_generator_that_fails_has_ended() -> Result<()> {
    let mut vm = eager_vm();
    let failing: Generator = vm.eval(r#"(function() { throw "broken"; yield 1 })()"#)?;
    assert_eq!(assert_fails!(failing.next::<()>(&mut vm), Thrown { .. }).message(), "broken");
    assert!(failing.is_finished(&vm)?);

    let endless: Generator = vm.eval("(function() { while (true) {}; yield 1 })()")?;
    vm.set_fuel(100);
    assert_fails!(endless.next::<()>(&mut vm), OutOfFuel);
    assert!(endless.is_finished(&vm)?);
    Ok(())
}

#[test]
fn a_thread_suspends_at_any_depth_and_can_start_again() -> Result<()> {
    let mut vm = eager_vm();
    let ask: Function = vm.eval(
        r#"let deep = @(question) suspend([question])
        return function(a, b) { try { return a + deep(b) } catch (e) { return $"caught {e}" } }"#,
    )?;
    let thread = vm.create_thread(&ask)?;
    drop(ask);
    assert_fails!(thread.wake::<()>(&mut vm, 0), Runtime { .. });
    assert_eq!(thread.start::<[String; 1]>(&mut vm, ("dear ", "who?"))?, ["who?"]);
    assert_fails!(thread.start::<()>(&mut vm, (0, 0)), Runtime { .. });
    assert!(thread.is_suspended(&vm)?);
    assert_eq!(thread.wake::<&str>(&mut vm, "reader")?, "dear reader");
    assert!(!thread.is_suspended(&vm)?);

    thread.start::<()>(&mut vm, (0, 0))?;
    assert_eq!(thread.throw::<&str>(&mut vm, "a stop")?, "caught a stop");
    Ok(())
}

#[test]
fn a_thread_that_fails_leaves_the_vm_usable() -> Result<()> {
    let mut vm = eager_vm();
    let thread: Thread = vm.eval("let t = newthread(@() 1 / suspend()); t.call(); return t")?;
    assert_eq!(assert_fails!(thread.wake::<()>(&mut vm, 0), Runtime { .. }).stack().len(), 1);
    thread.start::<()>(&mut vm, ())?;
    assert_eq!(thread.wake::<i64>(&mut vm, 1)?, 1);
    Ok(())
}
