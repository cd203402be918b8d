//! The `quirrel` command, run as a user runs it.
#![cfg(feature = "cli")]

use std::io::Read;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// A folder of scripts in which the command runs.
struct Project(TempDir);

#[derive(Debug, PartialEq)]
struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quirrel"));
        command.args(words.split_whitespace()).current_dir(&self.0).stdin(Stdio::null());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    fn quirrel(&self, words: &str) -> Outcome {
        outcome(&mut self.command(words))
    }
}

fn outcome(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).into());
    Outcome { status: output.status.code().unwrap(), stdout, stderr }
}

/// Runs `source` as `main.nut`.
fn run(options: &str, source: &str) -> Outcome {
    Project::new(&[("main.nut", source)]).quirrel(&format!("run {options} main.nut"))
}

impl Outcome {
    #[track_caller]
    fn prints(&self, stdout: &str) {
        assert_eq!(*self, Self { status: 0, stdout: stdout.into(), stderr: String::new() });
    }

    #[track_caller]
    fn fails(&self, status: i32, message: &str) {
        assert!(self.status == status && self.stderr.contains(message), "{self:#?}");
    }
}

#[test]
fn it_describes_itself() {
    let project = Project::new(&[]);
    project.quirrel("--version").prints(concat!("quirrel ", env!("CARGO_PKG_VERSION"), "\n"));
    for (words, mentioned) in
        [("--help", "check"), ("run --help", "--sandbox"), ("check -h", "--global")]
    {
        let help = project.quirrel(words);
        assert!(help.status == 0 && help.stdout.contains(mentioned), "{help:#?}");
    }
}

#[test]
fn a_wrong_command_line_has_status_2() {
    let project = Project::new(&[]);
    project.quirrel("").fails(2, "Usage");
    project.quirrel("run").fails(2, "<FILE>");
    project.quirrel("run --sed 1 a.nut").fails(2, "--seed");
    project.quirrel("run --fuel lots a.nut").fails(2, "--fuel");
    project.quirrel("run --timeout=-1 a.nut").fails(2, "a number of seconds");
    project.quirrel("run --memory 99999999999999G a.nut").fails(2, "a number of bytes");
}

#[test]
fn everything_after_the_file_is_for_the_script() {
    let project = Project::new(&[("main.nut", r#"print("|".join(::__argv))"#)]);
    project.quirrel("run main.nut").prints("quirrel|main.nut");
    project.quirrel("run main.nut --help -x").prints("quirrel|main.nut|--help|-x");
    project.quirrel("run main.nut a --seed 1").prints("quirrel|main.nut|a|--seed|1");
    project.quirrel("run main.nut -- a").prints("quirrel|main.nut|--|a");
    outcome(project.command("run main.nut").arg("\"); x é")).prints("quirrel|main.nut|\"); x é");
}

#[test]
fn an_error_shows_its_place_line_stack_and_seed() {
    let source = "println(\"before\")\nfunction half(n) {\n  return 1 + n / 0\n}\nhalf(4)\nprintln(\"after\")";
    let stderr = "\
main.nut:3:16: integer division by zero
  3 |   return 1 + n / 0
    |                ^
  in half (main.nut:3:16)
  in __main__ (main.nut:5:5)
  replay with --seed 7
";
    assert_eq!(
        run("--seed 7", source),
        Outcome { status: 1, stdout: "before\n".into(), stderr: stderr.into() }
    );
}

#[test]
fn the_reported_seed_replays_the_order_of_tables() {
    let source = r#"print(",".join(array(40).map(@(_, i) i).totable().keys())); throw "stop""#;
    let first = run("", source);
    let seed = first.stderr.split_whitespace().last().unwrap();
    assert_eq!(run(&format!("--seed {seed}"), source), first);
    assert!((0..5).any(|_| run("", source).stdout != first.stdout));
}

#[test]
fn a_compile_error_runs_nothing_and_has_no_seed() {
    let refused = run("", "println(\"ran\")\nprintln(123456789012345678901234567890)");
    refused.fails(1, "main.nut:2:9: ");
    assert!(refused.stdout.is_empty() && !refused.stderr.contains("--seed"), "{refused:#?}");
}

#[test]
fn colour_is_off_in_a_pipe_unless_it_is_forced() {
    let project = Project::new(&[("main.nut", "throw 1")]);
    assert!(!project.quirrel("run main.nut").stderr.contains('\x1b'));
    outcome(project.command("run main.nut").env("CLICOLOR_FORCE", "1")).fails(1, "\x1b[");
}

#[test]
fn tasks_run_after_the_script_and_unload_callbacks_after_them() {
    let source = r#"
        require("modules").on_module_unload(@(is_closing) print(is_closing))
        ;(async @() print("task "))()
        print("script ")"#;
    run("", source).prints("script task true");
}

#[test]
fn every_unhandled_failure_is_reported() {
    let failed =
        run("", r#"async function fail(why) { throw why + "!" } fail("one"); fail("two")"#);
    failed.fails(1, "one!");
    failed.fails(1, "two!");
}

#[test]
fn each_limit_stops_a_script_and_its_tasks() {
    for source in ["let a = []; while (true) a.append([])", "async function f() { f(); f() } f()"] {
        run("--fuel 1000", source).fails(1, "ran out of fuel");
        run("--memory 200000", source).fails(1, "memory limit");
        run("--memory 256K", source).fails(1, "memory limit");
        run("--timeout 0.05", source).fails(1, "timed out");
    }
    run("--fuel 1000 --memory 1M --timeout 600", "print(1)").prints("1");
}

#[test]
fn the_sandbox_takes_away_every_capability() {
    let project = Project::new(&[("lib.nut", "")]);
    for name in ["io", "system", "datetime", "debug", "lib.nut"] {
        std::fs::write(project.0.path().join("main.nut"), format!("require(\"{name}\")")).unwrap();
        project.quirrel("run main.nut").prints("");
        project.quirrel("run --sandbox main.nut").fails(1, "unless it is given --sandbox");
    }
    run("--sandbox", r#"print(require("math").abs(-1))"#).prints("1");
}

#[test]
fn modules_are_found_beside_the_script_and_then_in_the_current_folder() {
    let project = Project::new(&[
        ("app/main.nut", r#"print(require("a.nut"), require("b.nut"), require("../a.nut"))"#),
        ("app/a.nut", "return 1"),
        ("b.nut", "return 2"),
        ("a.nut", "return 3"),
    ]);
    project.quirrel("run app/main.nut").prints("1 2 3");
    project.quirrel("run ./app/../app/main.nut").prints("1 2 3");
    outcome(project.command("run").arg(project.0.path().join("app/main.nut"))).prints("1 2 3");
}

#[test]
fn check_reports_every_file_and_runs_none() {
    let project = Project::new(&[
        ("good.nut", "print(1)"),
        ("bad.nut", "\nlet = 1"),
        ("worse.nut", "import \"gone\""),
    ]);
    project.quirrel("check good.nut good.nut").prints("");
    let checked = project.quirrel("check bad.nut none.nut good.nut worse.nut");
    for message in ["bad.nut:2:", "cannot read none.nut", "worse.nut:1:"] {
        checked.fails(1, message);
    }
    assert_eq!(checked.stdout, "");
}

#[test]
fn check_takes_the_names_that_a_host_will_supply() {
    let project = Project::new(&[("rule.nut", "return clamp(config.price, 0, 1)")]);
    project.quirrel("check --global clamp rule.nut").fails(1, "config");
    project.quirrel("check --global clamp --global config rule.nut").prints("");
    project.quirrel("check --global 1st rule.nut").fails(1, "--global");
}

#[test]
fn a_closed_pipe_ends_the_script_quietly() {
    let project = Project::new(&[("main.nut", "while (true) try println(\"y\") catch (_) {}")]);
    let mut command = project.command("run main.nut");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 2]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_a_failure() {
    let project = Project::new(&[("main.nut", "print(1)")]);
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    outcome(project.command("run main.nut").stdout(full)).fails(1, "cannot write");
}

#[test]
fn the_two_streams_keep_their_order() {
    let project = Project::new(&[("main.nut", "print(1); error(2); print(3); throw 4")]);
    let (mut reader, writer) = std::io::pipe().unwrap();
    project
        .command("run main.nut")
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .status()
        .unwrap();
    let mut text = String::new();
    reader.read_to_string(&mut text).unwrap();
    assert!(text.starts_with("123main.nut:1:"), "{text}");
}

#[test]
fn files_run_as_editors_save_them() {
    run("", "").prints("");
    run("", "\u{feff}print(\"é\")\r\nprint(2) // no final newline").prints("é2");
    run("", "\u{feff}let a = 1\r\nprint(\"é\", b)\r\n").fails(1, "main.nut:2:12: ");
    let project = Project::new(&[
        ("mes règles/-a.nut", "print(require(\"é.nut\"))"),
        ("mes règles/é.nut", "return 1"),
    ]);
    outcome(project.command("run").arg("mes règles/-a.nut")).prints("1");
}

#[test]
fn what_is_no_script_is_named_with_its_cause() {
    let project = Project::new(&[("folder/a.nut", "")]);
    project.quirrel("run none.nut").fails(1, "cannot read none.nut");
    project.quirrel("run folder").fails(1, "cannot read folder");
    let wide: Vec<u8> = "\u{feff}print(1)".encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(project.0.path().join("wide.nut"), wide).unwrap();
    project.quirrel("run wide.nut").fails(1, "UTF-16");
}

#[test]
#[cfg(target_os = "linux")]
fn paths_and_arguments_need_not_be_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let latin1 = std::ffi::OsStr::from_bytes(b"caf\xe9");
    let project = Project::new(&[
        ("app/main.nut", "print(require(\"a.nut\"), ::__argv[2].len())"),
        ("app/a.nut", "return 1"),
    ]);
    let folder = project.0.path().join(latin1);
    std::fs::rename(project.0.path().join("app"), &folder).unwrap();
    outcome(project.command("run").arg(folder.join("main.nut")).arg(latin1)).prints("1 4");
}
