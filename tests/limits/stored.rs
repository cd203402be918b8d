//! Each file in `scripts` ends as its first line says: in an `error`, `ok`, or in `either`.

use std::path::Path;
use std::time::Duration;

use quirrel::{ErrorKind, Vm};

use crate::{MIB, assert_works, new_vm, on_small_stack, run};

/// The sizes in the scripts that would take seconds in a debug build, and what stands in for each.
const SMALLER: [(&str, &str); 3] =
    [("500_000", "50_000"), ("100_000", "5_000"), ("2_000_000,", "20_000,")];

fn scripts() -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/limits/scripts");
    let stored = folder.read_dir().unwrap().map(|entry| {
        let path = entry.unwrap().path();
        let source = std::fs::read_to_string(&path).unwrap();
        let source =
            SMALLER.iter().fold(source, |source, (full, small)| source.replace(full, small));
        (path.display().to_string(), source)
    });
    let generated = [
        ("parentheses", format!("println({}1{})", "(".repeat(100_000), ")".repeat(100_000))),
        ("a long sum", format!("local x = 1\nprintln(x{})", " + x".repeat(100_000))),
    ];
    let generated =
        generated.map(|(name, source)| (name.into(), format!("// expect: either\n{source}")));
    stored.chain(generated).collect()
}

/// `limit` is told whether the script must get to its end.
fn check_all(limit: fn(&mut Vm, bool)) {
    on_small_stack(move || {
        for (name, source) in scripts() {
            let expected = source.lines().next().unwrap().strip_prefix("// expect: ").unwrap();
            let mut vm = new_vm();
            vm.set_memory_limit(16 * MIB);
            limit(&mut vm, expected == "ok");
            match (expected, run(&mut vm, &source)) {
                ("ok", Ok(())) | ("either", _) => {}
                ("error", Err(error)) if !matches!(error.kind(), ErrorKind::Compile { .. }) => {}
                (_, outcome) => panic!("{name} should end in {expected}: {outcome:?}"),
            }
            assert_works(&mut vm, &name);
        }
    });
}

#[test]
fn every_script_ends_as_it_says_under_fuel() {
    check_all(|vm, must_end| vm.set_fuel(if must_end { 200_000_000 } else { 500_000 }));
}

#[test]
fn every_script_ends_as_it_says_under_a_deadline() {
    check_all(|vm, must_end| {
        vm.set_timeout(Duration::from_millis(if must_end { 600_000 } else { 30 }))
    });
}
