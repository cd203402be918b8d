//! The whole process stays within twice the memory limit plus 32 MiB.

use std::process::Command;

use crate::{MIB, cases, new_vm, run};

const LIMIT: usize = 16 * MIB;
/// Names the case that this test is to run, when it has started itself for a process of its own.
const CASE: &str = "QUIRREL_GROWTH_CASE";
/// Those that hold memory outside the heap. The others take too long in a debug build.
const CASES: [&str; 8] = [
    "a string that grows by half",
    "threads with deep stacks",
    "compiled functions with long names",
    "constants that double",
    "compilations inside each other",
    "one long constant, read many times",
    "failed tasks that quote a long source",
    "small objects, and then large ones",
];

fn peak_bytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.trim().trim_end_matches(" kB").parse::<usize>().unwrap() * 1024
}

#[test]
fn peak_memory_is_bounded() {
    if let Ok(wanted) = std::env::var(CASE) {
        let mut cases = cases(include_str!("cases/growth.nut"), 50_000).into_iter();
        let (_, source) = cases.find(|(name, _)| *name == wanted).unwrap();
        let mut vm = new_vm();
        vm.set_memory_limit(LIMIT);
        assert!(run(&mut vm, &source).is_err_and(|error| error.kind().is_limit()));
        return assert!(peak_bytes() <= 2 * LIMIT + 32 * MIB, "{} MiB", peak_bytes() / MIB);
    }
    for name in CASES {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let output = command
            .args(["--exact", "process::peak_memory_is_bounded"])
            .env(CASE, name)
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("1 passed"), "{name}: {report}");
    }
}
