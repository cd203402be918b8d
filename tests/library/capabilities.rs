//! Scripts reach nothing outside the VM until the host grants it, one capability at a time.

use std::io::{self, Write};
use std::path::Path;

use quirrel::{Capability, ErrorKind, Vm};

/// Each use of the outside, with all that it needs.
const USES: &[(&str, &[Capability])] = &[
    (r#"require("io").file(made, "w")"#, &[Capability::Files]),
    (r#"require("system").remove(present)"#, &[Capability::Files]),
    (r#"require("system").rename(present, made)"#, &[Capability::Files]),
    (r#"require("system").getenv("PATH")"#, &[Capability::Environment]),
    (r#"require("system").setenv("QUIRREL_PROBE", "1")"#, &[Capability::Environment]),
    (r#"require("system").system("exit 0")"#, &[Capability::Processes]),
    (r#"require("datetime").clock()"#, &[Capability::Clock]),
    (r#"require("datetime").time()"#, &[Capability::Clock]),
    (r#"require("datetime").date(0, 'u')"#, &[Capability::Clock]),
    (r#"require("datetime").date(0)"#, &[Capability::Clock, Capability::Environment]),
    (r#"require("io").stdout.writestring("")"#, &[Capability::StandardStreams]),
    (r#"require("io").stderr.writeobject(1)"#, &[Capability::StandardStreams]),
    (r#"require("io").stdin.tell()"#, &[Capability::StandardStreams]),
    (r#"require("debug").getbuildinfo()"#, &[Capability::Debug]),
    ("local n = 1; n++; return (@() n).getfreevar(0)", &[Capability::Debug]),
    ("newthread(@() 1).getstackinfos(0)", &[Capability::Debug]),
];

/// A VM that knows the path of a file that is `present`, and of one still to be `made`.
fn vm_in(folder: &Path, granted: impl IntoIterator<Item = Capability>) -> Vm {
    let mut vm = Vm::new();
    vm.set_error_output(io::sink());
    std::fs::write(folder.join("present"), "data").unwrap();
    for name in ["present", "made"] {
        vm.expose_value(name, folder.join(name).to_str().unwrap()).unwrap();
    }
    granted.into_iter().for_each(|capability| vm.grant(capability));
    vm
}

#[test]
fn a_new_vm_refuses_every_use_and_says_how_to_enable_it() {
    for (source, _) in USES {
        let folder = tempfile::tempdir().unwrap();
        let message = vm_in(folder.path(), []).eval::<()>(source).unwrap_err().to_string();
        assert!(message.contains("vm.grant(Capability::"), "{source}: {message}");
    }
}

#[test]
fn no_other_capability_stands_in_for_a_missing_one() {
    for (source, needs) in USES {
        for missing in *needs {
            let folder = tempfile::tempdir().unwrap();
            let others = Capability::ALL.iter().copied().filter(|other| other != missing);
            let message = vm_in(folder.path(), others).eval::<()>(source).unwrap_err().to_string();
            assert!(message.contains(&format!("Capability::{missing:?}")), "{source}: {message}");
            assert!(folder.path().join("present").exists(), "{source}");
            assert!(!folder.path().join("made").exists(), "{source}");
        }
    }
}

#[test]
fn each_use_works_with_only_what_it_needs() {
    for (source, needs) in USES {
        let folder = tempfile::tempdir().unwrap();
        let result = vm_in(folder.path(), needs.iter().copied()).eval::<()>(source);
        assert!(result.is_ok(), "{source}: {result:?}");
    }
}

#[test]
fn the_modules_that_stay_inside_need_nothing() {
    let mut vm = Vm::new();
    for module in ["types", "math", "string", "iostream"] {
        assert!(vm.eval::<i64>(format!("require(\"{module}\").len()")).unwrap() > 0);
    }
}

#[test]
fn a_grant_does_not_reach_another_vm() {
    let source = r#"require("datetime").time()"#;
    let mut trusted = Vm::new();
    trusted.grant(Capability::Clock);
    assert!(trusted.eval::<i64>(source).unwrap() > 0);
    assert!(Vm::new().eval::<i64>(source).is_err());
}

#[test]
fn setenv_changes_only_the_view_of_its_own_vm() {
    let [mut writer, mut other] = [(); 2].map(|()| Vm::new());
    writer.grant(Capability::Environment);
    other.grant(Capability::Environment);
    let path = std::env::var("PATH").unwrap();
    let set = r#"["PATH", "QUIRREL_OWN"].each(@(name) require("system").setenv(name, "mine"))"#;
    writer.eval::<()>(set).unwrap();

    let get = r#"["PATH", "QUIRREL_OWN"].map(@(name) require("system").getenv(name))"#;
    let view = |vm: &mut Vm| vm.eval::<Vec<Option<String>>>(get).unwrap();
    assert_eq!(view(&mut writer), [Some("mine".to_owned()), Some("mine".to_owned())]);
    assert_eq!(view(&mut other), [Some(path.clone()), None]);
    assert_eq!(std::env::var("PATH"), Ok(path));
    assert_eq!(std::env::var_os("QUIRREL_OWN"), None);
}

#[cfg(unix)]
#[test]
fn a_command_sees_what_setenv_set() {
    let mut vm = Vm::new();
    vm.grant(Capability::Environment);
    vm.grant(Capability::Processes);
    let source = r#"
        from "system" import setenv, system
        setenv("QUIRREL_STATUS", "5")
        return system("exit $QUIRREL_STATUS") >> 8"#;
    assert_eq!(vm.eval::<i64>(source).unwrap(), 5);
}

#[cfg(unix)]
#[test]
fn a_deadline_ends_the_wait_for_a_command() {
    let mut vm = Vm::new();
    vm.grant(Capability::Processes);
    vm.set_timeout(std::time::Duration::from_millis(50));
    let error = vm.eval::<()>(r#"require("system").system("exec sleep 60")"#).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::DeadlinePassed), "{error}");
}

#[test]
fn the_host_can_read_a_file_that_a_script_left_open() {
    let folder = tempfile::tempdir().unwrap();
    let mut vm = vm_in(folder.path(), [Capability::Files]);
    vm.eval::<()>(r#"::log <- require("io").file(made, "w"); ::log.writestring("all")"#).unwrap();
    assert_eq!(std::fs::read(folder.path().join("made")).unwrap(), b"all");
}

#[test]
fn the_host_learns_which_file_failed_to_open() {
    let folder = tempfile::tempdir().unwrap();
    let mut vm = vm_in(folder.path(), [Capability::Files]);
    let message = vm.eval::<()>(r#"require("io").file(made, "r")"#).unwrap_err().to_string();
    assert!(message.contains(folder.path().join("made").to_str().unwrap()), "{message}");
}

#[test]
fn output_that_cannot_be_written_stops_the_script() {
    struct Closed;

    impl Write for Closed {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::BrokenPipe.into())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut vm = Vm::new();
    vm.set_output(Closed);
    let error = vm.eval::<()>("try { println(1) } catch (_) {}").unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Output(_)), "{error}");
}
