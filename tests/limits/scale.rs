//! Tables and the collector cost no more than their job.
//!
//! Nothing here is timed closely. At this size, a job that was quadratic would take minutes.

use std::time::Duration;

use crate::{cases, new_vm, run};

#[test]
fn large_jobs_finish() {
    for (name, source) in cases(include_str!("cases/linear.nut"), 50_000) {
        let mut vm = new_vm();
        vm.set_fuel(50_000 * 100);
        vm.set_timeout(Duration::from_secs(20));
        run(&mut vm, &source).unwrap_or_else(|error| panic!("{name}: {error}"));
    }
}
