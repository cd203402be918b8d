use std::fs;
use std::os::unix::fs::symlink;

use quirrel::{ErrorKind, FolderLoader, Function, Vm};
use tempfile::TempDir;

/// A VM on the folder `scripts`, beside which lie a file and a folder with a like name.
fn confined() -> (TempDir, Vm) {
    let top = tempfile::tempdir().unwrap();
    let at = |path: &str| top.path().join(path);
    fs::create_dir_all(at("scripts/lib")).unwrap();
    fs::create_dir(at("scripts-private")).unwrap();
    for outside in ["secret.nut", "scripts-private/secret.nut"] {
        fs::write(at(outside), "return \"secret\"").unwrap();
    }
    fs::write(at("scripts/a.nut"), "return \"a\"").unwrap();
    fs::write(at("scripts/lib/b.nut"), "return require(\"../a.nut\") + \"b\"").unwrap();
    symlink(at("secret.nut"), at("scripts/file_link.nut")).unwrap();
    symlink("../scripts-private", at("scripts/folder_link")).unwrap();
    symlink("lib/../a.nut", at("scripts/inner_link.nut")).unwrap();
    symlink("loop", at("scripts/loop")).unwrap();
    let mut vm = Vm::new();
    vm.set_loader(FolderLoader::new(at("scripts")).unwrap());
    (top, vm)
}

#[test]
fn it_serves_subfolders_and_links_that_stay_inside() -> quirrel::Result<()> {
    let (_top, mut vm) = confined();
    assert_eq!(vm.require::<&str>("lib/b.nut")?, "ab");
    assert_eq!(vm.require::<&str>("inner_link.nut")?, "a");
    Ok(())
}

#[test]
fn scripts_cannot_leave_it() {
    let (top, mut vm) = confined();
    let absolute = top.path().join("secret.nut");
    for name in [
        "../secret.nut",
        "lib/../../secret.nut",
        "..\\secret.nut",
        "../scripts-private/secret.nut",
        absolute.to_str().unwrap(),
        "file_link.nut",
        "folder_link/secret.nut",
    ] {
        let error = vm.require::<()>(name).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::Module { .. }), "{error}");
        assert!(error.message().ends_with("it is outside the module folder"), "{error}");
    }
}

#[test]
fn scripts_cannot_tell_what_exists_outside_it() -> quirrel::Result<()> {
    let (_top, mut vm) = confined();
    let caught: Function = vm.eval(
        r#"return function(name) { try require(name) catch (e) return e.replace(name, "") }"#,
    )?;
    for name in [
        "../secret.nut",
        "../none.nut",
        "folder_link/secret.nut",
        "folder_link/secret.nut/x",
        "folder_link/none.nut",
    ] {
        assert_eq!(caught.call::<&str>(&mut vm, (name,))?, "Script file  () not found");
    }
    Ok(())
}

#[test]
fn what_is_no_file_is_missing() -> quirrel::Result<()> {
    let (_top, mut vm) = confined();
    let optional: Function = vm.eval("require_optional")?;
    for name in ["", ".", "lib", "a.nut/x", "a.nut\0", "loop", &"x".repeat(1000)] {
        assert_eq!(optional.call::<Option<String>>(&mut vm, (name,))?, None, "{name}");
    }
    Ok(())
}

#[test]
fn a_script_named_by_its_full_path_still_finds_modules() -> quirrel::Result<()> {
    let (top, mut vm) = confined();
    let name = top.path().join("scripts/main.nut");
    assert_eq!(vm.eval_named::<&str>(name.to_str().unwrap(), "require(\"a.nut\")")?, "a");
    Ok(())
}

#[test]
fn a_wrong_folder_is_named_at_once() {
    let (top, _) = confined();
    for name in ["none", "secret.nut"] {
        let error = FolderLoader::new(top.path().join(name)).unwrap_err();
        assert!(error.to_string().contains(name), "{error}");
    }
}
