//! What a script writes to a file is there for whoever looks next, or the failure is reported.

use std::fs;

use quirrel::{Capability, FolderLoader, Vm};
use tempfile::TempDir;

/// A VM whose scripts have `file`, and the `path` of one that is still to be made.
fn vm_with_folder() -> (Vm, TempDir) {
    let (mut vm, folder) = (Vm::new(), tempfile::tempdir().unwrap());
    Capability::ALL.iter().for_each(|&capability| vm.grant(capability));
    let file: quirrel::Value = vm.eval(r#"require("io").file"#).unwrap();
    vm.expose_value("file", file).unwrap();
    vm.expose_value("path", folder.path().join("made.nut").to_str().unwrap()).unwrap();
    (vm, folder)
}

#[test]
fn a_host_function_sees_a_file_that_the_script_let_go_of() {
    let (mut vm, _folder) = vm_with_folder();
    vm.register("contents", |path: &str| fs::read_to_string(path).unwrap()).unwrap();
    let seen = vm.eval::<&str>(r#"file(path, "w").writestring("all"); contents(path)"#);
    assert_eq!(seen.unwrap(), "all");
}

#[test]
fn a_script_that_fails_loses_no_write() {
    let (mut vm, folder) = vm_with_folder();
    vm.set_fuel(Some(100_000));
    vm.eval::<()>(r#"let log = file(path, "w"); log.writen('a', 'b'); while (true) {}"#)
        .unwrap_err();
    assert_eq!(fs::read(folder.path().join("made.nut")).unwrap(), b"a");
}

#[test]
fn a_collection_loses_no_write() {
    let (mut vm, _folder) = vm_with_folder();
    let script = r#"
        let reader = file(path, "w+")
        file(path, "a").writestring("all")
        require("debug").collectgarbage()
        reader.readblob(9).as_string()"#;
    assert_eq!(vm.eval::<&str>(script).unwrap(), "all");
}

#[test]
fn a_script_can_require_what_it_has_just_written() {
    let (mut vm, folder) = vm_with_folder();
    vm.set_loader(FolderLoader::new(&folder).unwrap());
    let script = r#"file(path, "w").writestring("return 7"); require("made.nut")"#;
    assert_eq!(vm.eval::<i64>(script).unwrap(), 7);
}

#[test]
fn many_small_writes_and_reads_keep_their_order() {
    let (mut vm, folder) = vm_with_folder();
    let script = r#"
        let data = file(path, "w+")
        for (local n = 0; n < 10000; n++) data.writen(n, 'w')
        data.seek(0)
        for (local n = 0; n < 50; n++) { data.readn('w'); data.writen(0, 'w') }
        data.tell()"#;
    assert_eq!(vm.eval::<i64>(script).unwrap(), 200);
    let numbers = (0..10_000_u16).map(|n| if n < 100 && n % 2 == 1 { 0 } else { n });
    let expected: Vec<u8> = numbers.flat_map(u16::to_le_bytes).collect();
    assert_eq!(fs::read(folder.path().join("made.nut")).unwrap(), expected);
}

#[cfg(unix)]
#[test]
fn a_command_sees_a_file_that_is_still_open() {
    let (mut vm, _folder) = vm_with_folder();
    let script = r#"
        let { setenv, system } = require("system")
        let log = file(path, "w")
        log.writestring("all")
        setenv("LOG", path)
        system(@"test -s ""$LOG""")"#;
    assert_eq!(vm.eval::<i64>(script).unwrap(), 0);
}

#[cfg(target_os = "linux")]
mod on_a_full_disk {
    const WRITE: &str = r#"let full = file("/dev/full", "w"); full.writestring("lost");"#;

    #[test]
    fn the_next_use_of_the_file_throws() {
        for next in ["close()", "flush()", "seek(0)", r#"writestring("".join(array(9000, "x")))"#] {
            let (mut vm, _folder) = super::vm_with_folder();
            let script = format!("{WRITE} try {{ full.{next} }} catch (error) {{ return error }}");
            assert_eq!(vm.eval::<&str>(script).unwrap(), "io error", "{next}");
        }
    }

    #[test]
    fn the_host_hears_of_a_failure_that_the_script_never_asked_about() {
        for rest in ["", r#"try { file(path, "w") } catch (error) {}"#] {
            let (mut vm, _folder) = super::vm_with_folder();
            let error = vm.eval::<()>(format!("{WRITE} {rest}")).unwrap_err();
            assert!(matches!(error.kind(), quirrel::ErrorKind::Output(_)), "{error}");
            assert_eq!(vm.eval::<i64>("1").unwrap(), 1);
        }
    }
}
