//! Wherever a limit stops a script, the VM works, its data is whole and its byte count is right.

use quirrel::{Function, Result, Table, Vm};

use crate::{MIB, cases, new_vm};

struct Subject {
    vm: Vm,
    script: Function,
    state: Table,
}

impl Subject {
    fn new(source: &str) -> Result<Self> {
        let mut vm = new_vm();
        let script = vm.compile("subject", format!("let [state] = vargv; {source}"))?;
        let state = vm.eval("return { list = array(40).map(@(_, i) i * 7 % 40) }")?;
        Ok(Self { vm, script, state })
    }

    fn run(&mut self) -> Result<()> {
        self.script.call::<()>(&mut self.vm, (&self.state,)).and_then(|()| self.vm.run_tasks())
    }

    /// Runs the script to its end, and gives its result and the bytes that are then live.
    fn finish(&mut self) -> Result<(String, usize)> {
        self.vm.set_fuel(None);
        self.vm.set_memory_limit(64 * MIB);
        self.vm.discard_ready_tasks();
        let mut list: Vec<i64> = self.state.raw_get(&self.vm, "list")?;
        list.sort_unstable();
        assert!(list.into_iter().eq(0..40));
        self.run()?;
        self.vm.collect_garbage();
        Ok((
            self.state.raw_get::<quirrel::ValueRef<'_>>(&self.vm, "result")?.to_string(),
            self.vm.memory_used(),
        ))
    }
}

/// Raises the allowance in steps of `step` from nothing, until the script gets to its end.
fn stop_everywhere(step: usize, limit: fn(&mut Vm, usize)) -> Result<()> {
    for (name, source) in cases(include_str!("cases/interrupted.nut"), 0) {
        let (result, bytes) = Subject::new(&source)?.finish()?;
        let mut subject = Subject::new(&source)?;
        for allowance in (0..).step_by(step) {
            limit(&mut subject.vm, allowance);
            let outcome = subject.run();
            assert!(
                outcome.as_ref().err().is_none_or(|it| it.kind().is_limit()),
                "{name} at {allowance}: {outcome:?}"
            );
            if outcome.is_ok() {
                assert!(allowance > 0, "{name} was never stopped");
                break;
            }
            drop(outcome);
            let after = subject.finish()?;
            assert_eq!(after.0, result, "{name} at {allowance}");
            // Only the capacity of the stack and of the task queues may differ.
            assert!(
                after.1.abs_diff(bytes) <= 512,
                "{name} at {allowance}: {} bytes, not {bytes}",
                after.1
            );
        }
    }
    Ok(())
}

#[test]
fn a_script_can_run_out_of_fuel_anywhere() -> Result<()> {
    stop_everywhere(1, |vm, fuel| vm.set_fuel(fuel as u64))
}

#[test]
fn a_script_can_run_out_of_memory_anywhere() -> Result<()> {
    stop_everywhere(64, |vm, bytes| vm.set_memory_limit(bytes))
}
